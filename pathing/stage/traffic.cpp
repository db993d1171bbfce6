#include "pathing/stage/traffic.hpp"

#include <utility>
#include <vector>

#include "pathing/grid/archive.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr int sweep_block_side = 16;
constexpr int top_grade = 8;
// Cooling by an eighth a sweep, heat settles near 500 for each agent a second: the top grade is
// two agents a second.
constexpr int heat_per_grade = 128;
constexpr int heat_margin = 48;

int blocks_along(int side) {
    return (side + sweep_block_side - 1) / sweep_block_side;
}

}  // namespace

float Traffic::busyness(Point tile) const {
    constexpr float half_busy = 256;
    if (!bounds_.contains(on_level(tile, 0)) || marks_[level_of(tile)].empty()) return 0;
    const float heat = mark_at(tile).heat;
    return heat / (heat + half_busy);
}

std::int64_t Traffic::block_count() const {
    return std::int64_t{blocks_along(bounds_.width)} * blocks_along(bounds_.height);
}

/// Calls `visit` with the blocks of these numbers, on each level that has been walked.
template <typename Visit>
void Traffic::for_each_block(std::int64_t first, std::int64_t end, Visit visit) const {
    const int columns = blocks_along(bounds_.width);
    for (int level = 0; level < max_levels; ++level) {
        for (auto number = first; number < end && !marks_[level].empty(); ++number) {
            const Rect whole{static_cast<int>(number % columns * sweep_block_side),
                             static_cast<int>(number / columns * sweep_block_side),
                             sweep_block_side, sweep_block_side};
            visit(on_level(intersection(whole, bounds_), level));
        }
    }
}

void Traffic::cool(std::int64_t tick, double share, std::span<Grid* const> grids) {
    for (int level = grids.front()->extent().levels; level < max_levels; ++level)
        marks_[level] = {};
    const std::int64_t phase = tick % sweep_ticks;
    for_each_block(block_count() * phase / sweep_ticks, block_count() * (phase + 1) / sweep_ticks,
                   [&](Rect block) { cool_block(block, share, grids); });
}

/// A toll is a share of the ground's cost, which may have been edited. So all are laid anew.
void Traffic::cool_block(Rect block, double share, std::span<Grid* const> grids) {
    std::vector<Point> tolled;
    for_each_tile(block, [&](Point tile) {
        if (mark_at(tile).heat == 0 && mark_at(tile).grade == 0) return;
        auto& [heat, grade] = touch(tile);
        const int before = std::exchange(heat, static_cast<std::uint16_t>(heat * 7 / 8));
        const bool rises =
            share > 0 && grade < top_grade && before >= (grade + 1) * heat_per_grade + heat_margin;
        if (rises || grade > 0) tolled.push_back(tile);
        if (rises) {
            ++grade;
        } else if (grade > 0 && before < grade * heat_per_grade - heat_margin) {
            --grade;
        }
    });
    for (Grid* const grid : grids) {
        if (grid != nullptr) lay_block(block, tolled, share, *grid);
    }
}

void Traffic::lay_block(Rect block, std::span<const Point> tiles, double share, Grid& grid) const {
    if (tiles.empty() || level_of(block) >= grid.extent().levels) return;
    Rect area;
    for (const Point tile : tiles) area = enclosing(area, {tile.x, tile.y, 1, 1});
    std::vector<double> tolls;
    for_each_tile(area, [&](Point tile) { tolls.push_back(grid.congestion(tile)); });
    for (const Point tile : tiles) {
        tolls[number_in(area, tile)] = std::min(
            Cost::highest, grid.ground(tile).value() * share * mark_at(tile).grade / top_grade);
    }
    grid.set_congestion(area, tolls);
}

std::vector<Point> Traffic::graded_in(Rect block) const {
    std::vector<Point> graded;
    for_each_tile(block, [&](Point tile) {
        if (mark_at(tile).grade > 0) graded.push_back(tile);
    });
    return graded;
}

void Traffic::lay_on(Grid& grid, double share) const {
    for_each_block(0, block_count(),
                   [&](Rect block) { lay_block(block, graded_in(block), share, grid); });
}

void Traffic::set_share(double share, std::span<Grid* const> grids) {
    for (Grid* const grid : grids) {
        if (grid != nullptr) lay_on(*grid, share);
    }
    if (share > 0) return;
    for_each_block(0, block_count(), [&](Rect block) {
        for (const Point tile : graded_in(block)) touch(tile).grade = 0;
    });
}

bool Traffic::archive(Archive& io) {
    bool is_sound = true;
    for (PagedArray<Mark>& marks : marks_) {
        if (marks.copied(io) || !io.pass(!marks.empty())) continue;
        if (io.loading()) marks = PagedArray<Mark>(bounds_.area());
        io.sparse(
            marks.size(),
            [&](std::size_t tile) { return marks[tile].heat + marks[tile].grade > 0; },
            [&](std::size_t tile) {
                if (io.loading()) marks.touch(tile);
                io(marks[tile].heat, marks[tile].grade);
                is_sound = is_sound && marks[tile].grade <= top_grade;
            });
    }
    return is_sound;
}

}  // namespace wayfare::pathing::detail
