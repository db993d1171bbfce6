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

void drop_matrices(Block& block) {
    block.matrices = {};
    block.memory = 0;
}

}  // namespace

Blocks::Blocks(const Grid& grid, std::size_t memory_limit)
    : grid_(grid),
      layout_(grid.extent()),
      memory_limit_(memory_limit),
      blocks_(layout_.count()),
      waiting_(layout_.count()),
      unbuilt_(layout_.count()),
      version_(grid.version()) {
    std::vector<int> order(blocks_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int block) {
        const Point corner = flattened(layout_.corner_of(block));
        const Point out =
            corner + corner + Point{block_side - grid.width(), block_side - grid.height()};
        return out.x * out.x + out.y * out.y;
    });
    for (const int block : order) waiting_.push(block);
}

Work Blocks::advance(Work budget, Workers& workers) {
    follow_edits();
    WorkMeter meter(budget);
    while (meter.left() && !waiting_.empty()) {
        const Work most = std::min<Work>(largest_block_batch, waiting_.size());
        const auto batch = static_cast<int>(
            std::clamp<Work>((budget - meter.spent()) / usual_block_work, 1, most));
        const bool has_room = memory_ + usual_matrix_memory <= memory_limit_;
        std::vector<Built> built(batch);
        workers.run(batch, [&](int i) { built[i] = build(waiting_[i], has_room); });
        for (Built& one : built) {
            meter.spend(static_cast<double>(one.work));
            keep(waiting_.pop(), std::move(one.block), meter);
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
        for (const int block : std::exchange(edited, {})) waiting_.push(block);
    }
    for (const int block : under_brush_) {
        if (!std::ranges::binary_search(edited, block)) waiting_.push(block);
    }
    under_brush_ = std::move(edited);
}

void Blocks::forget(int block) {
    const Block former = std::exchange(blocks_[block], {});
    memory_ -= former.memory;
    complete_ -= former.complete() ? 1 : 0;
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
    block.even =
        !directed && block.ports.empty() && ground.even() && !tiles.has_breakables_in(area);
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
        block.memory = block.matrices[0]->memory() + (directed ? block.matrices[1]->memory() : 0);
    }
    return {std::move(block), meter.spent()};
}

void Blocks::keep(int number, Block block, WorkMeter& meter) {
    forget(number);
    if (block.even && !even_matrix_ && memory_ + usual_matrix_memory <= memory_limit_) {
        make_even_matrix(meter);
        memory_ += even_matrix_->memory();
    }
    if (block.even) block.matrices.fill(even_matrix_);
    if (memory_ + block.memory > memory_limit_ && !block.even) drop_matrices(block);
    add(number, std::move(block));
}

void Blocks::add(int number, Block block) {
    memory_ += block.memory;
    complete_ += block.complete() ? 1 : 0;
    blocks_[number] = std::move(block);
}

/// It depends on the rules of movement alone. Its scale is 1, so its leads count in each
/// block's own.
void Blocks::make_even_matrix(WorkMeter& meter) {
    const Movement rules = grid_.tiles().movement;
    Grid even(block_side, block_side, Cost::from_hundredths(1));
    even.set_movement({rules.diagonals, rules.diagonal_length, rules.neighbours});
    BlockGround ground;
    ground.load(even.tiles(), even.bounds(), Way::forward);
    even_matrix_ = matrix_of(ground, {}, {}, {}, meter);
}

// No matrix is saved. That of a block which has been edited is never read again, and any other
// follows from the tiles.
void Blocks::archive(Archive& io, const Blocks* former, Workers& workers) {
    io(waiting_);
    io.indices(under_brush_, blocks_.size());
    io.within(unbuilt_, 0, layout_.count());
    io.versions(grid_, version_);
    if (io.copied(blocks_)) {
        io.kept(even_matrix_);
        return io(memory_, complete_);
    }
    if (io.pass(even_matrix_ != nullptr) && io.loading()) {
        WorkMeter unpaid;
        if (former != nullptr) even_matrix_ = former->even_matrix_;
        if (!even_matrix_) make_even_matrix(unpaid);
        memory_ += even_matrix_->memory();
    }

    struct Wanted {
        int number;
        bool complete;
        Block block;
    };
    std::vector<Wanted> wanted;
    std::vector<std::size_t> missing;
    const std::vector<bool> edited = layout_.touched_by(grid_.changes_since(version_));
    for (int number = 0; number < layout_.count() && !io.failed(); ++number) {
        const Block& block = blocks_[number];
        const bool complete = io.pass(block.complete());
        if (edited[number]) {
            std::size_t memory = block.memory;
            io.index(memory, 64 * usual_matrix_memory);
            // It only stands in, for the figures, until the edit is followed.
            if (io.loading()) add(number, {.all_wall = complete, .memory = memory});
        } else if (io.pass(block.scale != 0) && io.loading()) {
            const Block known = former != nullptr ? (*former)[number] : Block{};
            if (known.scale == 0 || (complete && !known.even && !known.complete()))
                missing.push_back(wanted.size());
            wanted.push_back({number, complete, known});
        }
    }
    if (io.failed()) return;
    workers.run(static_cast<int>(missing.size()), [&](int i) {
        Wanted& one = wanted[missing[i]];
        one.block = build(one.number, one.complete).block;
    });
    for (auto& [number, complete, block] : wanted) {
        if (block.even) block.matrices.fill(even_matrix_);
        if (!complete) drop_matrices(block);
        add(number, std::move(block));
    }
}

}  // namespace wayfare::pathing::detail
