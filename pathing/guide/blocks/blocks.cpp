#include "pathing/guide/blocks/blocks.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "pathing/grid/archive.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr Work usual_block_work = 3000;
constexpr int largest_block_batch = 64;

std::shared_ptr<const BlockMatrix> matrix_of(const BlockGround& ground, std::array<int, 4> sides,
                                             std::span<const Point> ports, Point corner,
                                             WorkMeter& meter) {
    std::vector<int> nodes(block_nodes);
    for (int place = 0; place < block_nodes; ++place) {
        nodes[place] = sides[place / block_side] == BlockLayout::no_side
                           ? BlockMatrix::no_cell
                           : BlockGround::cell_of(offset_of_place(place));
    }
    for (const Point port : ports) nodes.push_back(BlockGround::cell_of(port - corner));
    return std::make_shared<BlockMatrix>(ground, nodes, meter);
}

}  // namespace

Blocks::Blocks(const Grid& grid, std::size_t memory_limit)
    : grid_(grid),
      layout_(grid.extent()),
      memory_limit_(memory_limit),
      blocks_(layout_.count()),
      waits_(blocks_.size(), true),
      waiting_(blocks_.size()),
      unbuilt_(layout_.count()),
      version_(grid.version()) {
    std::iota(waiting_.begin(), waiting_.end(), 0);
    std::ranges::stable_sort(waiting_, {}, [&](int block) {
        const Point corner = flattened(layout_.corner_of(block));
        const Point out =
            corner + corner + Point{block_side - grid.width(), block_side - grid.height()};
        return out.x * out.x + out.y * out.y;
    });
}

Work Blocks::advance(Work budget, Workers& workers) {
    follow_edits();
    WorkMeter meter(budget);
    while (meter.left() && !waiting_.empty()) {
        const Work most = std::min<Work>(largest_block_batch, std::ssize(waiting_));
        const auto batch = static_cast<int>(
            std::clamp<Work>((budget - meter.spent()) / usual_block_work, 1, most));
        const bool has_room = memory_limit_ - memory_ >= usual_matrix_memory;
        std::vector<Built> built(batch);
        workers.run(batch, [&](int i) { built[i] = build(waiting_[i], has_room); });
        for (Built& one : built) {
            meter.spend(static_cast<double>(one.work));
            keep(waiting_.front(), std::move(one.block), meter);
            waits_[waiting_.front()] = false;
            waiting_.pop_front();
        }
        // The first builds are at the front of the queue, ahead of any repair.
        unbuilt_ = std::max(0, unbuilt_ - batch);
    }
    return meter.spent();
}

void Blocks::follow_edits() {
    std::vector<int> edited;
    for (const Change& change : grid_.changes_since(version_)) {
        layout_.for_each(change.area, [&](int block) { edited.push_back(block); });
    }
    version_ = grid_.version();
    std::ranges::sort(edited);
    edited.erase(std::unique(edited.begin(), edited.end()), edited.end());
    for (const int block : edited) forget(block);

    constexpr std::size_t most_under_a_brush = 4;
    if (edited.size() > most_under_a_brush) {
        for (const int block : std::exchange(edited, {})) queue(block);
    }
    for (const int block : under_brush_) {
        if (!std::ranges::binary_search(edited, block)) queue(block);
    }
    under_brush_ = std::move(edited);
}

void Blocks::forget(int block) {
    const Block former = std::exchange(blocks_[block], {});
    memory_ -= own_memory(former);
    complete_ -= former.complete() ? 1 : 0;
}

void Blocks::queue(int block) {
    if (waits_[block]) return;
    waits_[block] = true;
    waiting_.push_back(block);
}

Blocks::Built Blocks::build(int number, bool has_room) const {
    const Tiles& tiles = grid_.tiles();
    WorkMeter meter;
    BlockGround ground;
    const Rect area = layout_.area_of(number);
    if (intersection(area, tiles.used[level_of(area)]).empty())
        return {{.scale = 1, .all_wall = true}, 1};
    ground.load(tiles, area, Way::forward);
    meter.spend(3 * BlockGround::price);
    const bool directed = tiles.has_arrows_in(area);
    Block block{.ports = layout_.ports_of(tiles.hops, number),
                .scale = ground.scale(),
                .all_wall = ground.dearest_step() == 0};
    block.even = !directed && block.ports.empty() && ground.even();
    // With very many ports, sweeps are the lesser evil.
    if (has_room && !block.even && !block.all_wall && block.ports.size() <= block_nodes) {
        const auto matrix = [&] {
            return matrix_of(ground, layout_.sides_of(number), block.ports, {area.x, area.y},
                             meter);
        };
        block.matrices.fill(matrix());
        if (directed) {
            ground.load(tiles, area, Way::backward, block.scale);
            block.matrices[1] = matrix();
        }
    }
    return {std::move(block), meter.spent()};
}

void Blocks::keep(int number, Block block, WorkMeter& meter) {
    forget(number);
    if (block.even && !even_matrix_ && memory_limit_ - memory_ >= usual_matrix_memory) {
        BlockGround ground;
        ground.load(grid_.tiles(), layout_.area_of(number), Way::forward);
        even_matrix_ = matrix_of(ground, {}, {}, {}, meter);
        memory_ += even_matrix_->memory();
    }
    if (block.even) block.matrices.fill(even_matrix_);
    if (own_memory(block) > memory_limit_ - memory_) block.matrices = {};
    memory_ += own_memory(block);
    complete_ += block.complete() ? 1 : 0;
    blocks_[number] = std::move(block);
}

std::size_t Blocks::own_memory(const Block& block) {
    const auto& [forward, backward] = block.matrices;
    if (block.even || !forward) return 0;
    return forward->memory() + (backward != forward ? backward->memory() : 0);
}

void Blocks::archive(Archive& io, const Blocks* former, Workers& workers) {
    io(memory_, waits_, waiting_, under_brush_, unbuilt_, complete_);
    io.versions(grid_.origin(), version_);
    const auto blank = [] { return std::make_shared<BlockMatrix>(); };
    io.shared(even_matrix_, blank);
    const std::vector<bool> edited = layout_.touched_by(grid_.changes_since(version_));
    std::vector<int> missing;
    for (int number = 0; number < layout_.count(); ++number) {
        Block& block = blocks_[number];
        io(block.ports, block.scale, block.even, block.all_wall);
        if (io.pass(edited[number] || own_memory(block) == 0)) {
            for (auto& matrix : block.matrices) io.shared(matrix, blank);
        } else if (io.loading()) {
            if (former != nullptr) block.matrices = (*former)[number].matrices;
            if (!block.matrices[0]) missing.push_back(number);
        }
    }
    workers.run(static_cast<int>(missing.size()), [&](int i) {
        blocks_[missing[i]].matrices = build(missing[i], true).block.matrices;
    });
}

}  // namespace wayfare::pathing::detail
