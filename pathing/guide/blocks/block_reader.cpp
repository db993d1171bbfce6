#include "pathing/guide/blocks/block_reader.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace wayfare::pathing::detail {

void BlockReader::look_at(const Blocks* blocks) {
    layout_ = BlockLayout(grid_.extent());
    blocks_ = blocks;
    if (blocks == nullptr || blocks->version() == blocks->grid().version()) return edited_.clear();
    // Borrowed blocks count the edits of their own grid, which are the same as this one's.
    const Grid& grid = blocks->grid();
    if (std::exchange(edited_grid_, &grid) != &grid) edited_.clear();
    // The answer must not depend on whether it looked before the log forgot them.
    const bool are_forgotten =
        grid.changes_since(blocks->version()).size() < grid.version() - blocks->version();
    if (edited_.empty() || edited_since_ != blocks->version() || are_forgotten) {
        edited_.assign(layout_.count(), false);
        edited_since_ = edited_until_ = blocks->version();
    }
    for (const Change& change : grid.changes_since(edited_until_)) {
        layout_.for_each(change.area, [this](int block) { edited_[block] = true; });
    }
    edited_until_ = grid.version();
}

const BlockGround& BlockReader::load(int block, Way way, WorkMeter& meter) {
    const int scale = current(block).scale;
    meter.spend((scale == 0 ? 3 : 1) * BlockGround::price);
    corner_ = layout_.corner_of(block);
    ground_.load(grid_.tiles(), layout_.area_of(block), way, scale);
    return ground_;
}

TripEnd BlockReader::end_at(int block, std::span<const Point> tiles, Way way, WorkMeter& meter) {
    load(block, way, meter);
    const auto solve = [&](auto& field) {
        field.clear();
        for (const Point tile : tiles) field.seed(tile - corner_, 0);
        field.solve(meter);
        return field.held();
    };
    end_is_wide_ = ground_.dearest_step() >= far_in<Narrow> || !solve(narrow_);
    if (end_is_wide_) solve(wide_);
    TripEnd end;
    end.block = block;
    const auto read_sides = [&](const auto& field) {
        const Wide scale = ground_.scale();
        for (int along = 0; along < block_side; ++along) {
#pragma GCC unroll 4
            for (int first = 0; first < block_nodes; first += block_side) {
                const int across = first < 2 * block_side ? 0 : block_side - 1;
                const auto cost = field.at(first % (2 * block_side) == 0 ? Point{along, across}
                                                                         : Point{across, along});
                end.costs[first + along] = cost < field.far ? cost * scale : far_in<Wide>;
            }
        }
    };
    end_is_wide_ ? read_sides(wide_) : read_sides(narrow_);
    for (const Point port : layout_.ports_of(grid_.tiles().hops, block)) {
        if (cost_at(port) < far_in<Wide>) end.ports.push_back({port, cost_at(port)});
    }
    return end;
}

Wide BlockReader::cost_at(Point tile) const {
    const Wide cost = end_is_wide_ ? wide_.at(tile - corner_) : narrow_.at(tile - corner_);
    const Wide far = end_is_wide_ ? far_in<Wide> : far_in<Narrow>;
    return cost < far ? cost * ground_.scale() : far_in<Wide>;
}

bool BlockReader::append_leg(int block, Point to, Wide expected, std::vector<Point>& path,
                             WorkMeter& meter) {
    constexpr double work_to_try_plain_legs = 4;
    const Point from = path.back();
    if (from == to) return true;
    if (const Rect area = layout_.area_of(block); !area.contains(from) || !area.contains(to))
        return false;
    meter.spend(work_to_try_plain_legs);
    if (append_plain_leg(to, expected, path)) return true;

    // Costs are measured to the leg's end, so that tracing back lists its tiles in order.
    load(block, Way::backward, meter);
    const Wide enough = expected / ground_.scale();
    const auto solve = [&](auto& field) {
        field.clear();
        field.seed(to - corner_, 0);
        field.solve_until(from - corner_, enough, meter);
        if (field.at(from - corner_) == field.far) return false;
        field.trace_back(from - corner_, corner_, path);
        return true;
    };
    const bool narrow =
        std::max<Wide>(enough, static_cast<Wide>(ground_.dearest_step())) < far_in<Narrow>;
    return narrow ? solve(narrow_) : solve(wide_);
}

/// On even ground a best way is one straight run and one diagonal run, in either order.
bool BlockReader::append_plain_leg(Point to, Wide expected, std::vector<Point>& path) const {
    struct Run {
        int direction;
        int length;
    };
    const Tiles& tiles = grid_.tiles();
    const Point from = path.back();
    const int across = std::abs(to.x - from.x);
    const int down = std::abs(to.y - from.y);
    const Point sense{to.x < from.x ? -1 : 1, to.y < from.y ? -1 : 1};
    const Run diagonal{direction_of(sense), std::min(across, down)};
    const Run straight{direction_of(across > down ? Point{sense.x, 0} : Point{0, sense.y}),
                       std::abs(across - down)};

    const auto is_best = [&](const std::array<Run, 2>& runs) {
        Index index = tiles.index_of(from);
        Distance cost = 0;
        unsigned legal = 1;
        for (const auto [direction, length] : runs) {
            for (int i = 0; i < length; ++i, index += tiles.offsets[direction]) {
                legal &= tiles.moves[index] >> direction;
                cost += tiles.step_cost(index, direction);
            }
        }
        return legal != 0 && static_cast<Wide>(cost) <= expected;
    };
    // It goes on the way that it came, if it can.
    std::array runs{straight, diagonal};
    if (path.size() > 1 && from - path[path.size() - 2] == sense) std::swap(runs[0], runs[1]);
    if (!is_best(runs)) {
        std::swap(runs[0], runs[1]);
        if (!is_best(runs)) return false;
    }
    Point tile = from;
    for (const auto [direction, length] : runs) {
        for (int i = 0; i < length; ++i) path.push_back(tile = tile + steps[direction]);
    }
    return true;
}

}  // namespace wayfare::pathing::detail
