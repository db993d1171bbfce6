#include "pathing/guide/landmark_plan.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "pathing/grid/archive.hpp"
#include "pathing/grid/regions.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr int samples_per_side = 32;
// A region with fewer samples is small enough to search unguided.
constexpr std::size_t fewest_region_samples = 4;

// An open tile at or beside each point of a lattice, which might else fall on a maze's walls.
std::vector<Point> open_samples(const Grid& grid, int level) {
    std::vector<Point> samples;
    for (int row = 0; row < samples_per_side; ++row) {
        for (int column = 0; column < samples_per_side; ++column) {
            const Point point = Place{column * (grid.width() - 1) / (samples_per_side - 1),
                                      row * (grid.height() - 1) / (samples_per_side - 1), level};
            for (const Point aside : std::to_array<Point>({{0, 0}, {1, 1}, {-1, -1}, {1, 0}})) {
                if (!grid.is_open(point + aside)) continue;
                samples.push_back(point + aside);
                break;
            }
        }
    }
    return samples;
}

// The place `turn` / `turns` of the way round a block, from its top left corner.
Point on_rim(Rect block, int turn, int turns) {
    const int along = 4 * turn % turns;
    const int across = (block.width - 1) * along / turns;
    const int down = (block.height - 1) * along / turns;
    const int right = block.right() - 1;
    const int bottom = block.bottom() - 1;
    const std::array<Point, 4> on_side{{{block.x + across, block.y},
                                        {right, block.y + down},
                                        {right - across, bottom},
                                        {block.x, bottom - down}}};
    return on_side[4 * turn / turns];
}

void place_in_region(std::vector<Point>& samples, LandmarkPlan& plan) {
    std::vector<Rect> blocks;  // One for each level, which take turns.
    for (const Point tile : samples) {
        if (blocks.empty() || level_of(blocks.back()) != level_of(tile)) blocks.emplace_back();
        blocks.back() = enclosing(blocks.back(), {tile.x, tile.y, 1, 1});
    }
    const int columns = static_cast<int>(plan.size());
    for (int column = 0; column < columns && !samples.empty(); ++column) {
        const Point anchor = on_rim(blocks[column % blocks.size()], column, columns);
        const auto nearest = std::ranges::min_element(samples, {}, [anchor](Point tile) {
            const Point apart = tile - anchor;
            return std::int64_t{apart.x} * apart.x + std::int64_t{apart.y} * apart.y;
        });
        plan[column].push_back(*nearest);
        samples.erase(nearest);
    }
}

}  // namespace

LandmarkPlan plan_landmarks(const Grid& grid, int columns) {
    LandmarkPlan plan(columns);
    const Regions& regions = grid.regions();
    std::map<Regions::Id, std::vector<Point>> by_region;
    for (int level = 0; level < grid.extent().levels; ++level) {
        for (const Point tile : open_samples(grid, level))
            by_region[regions.region_of(tile)].push_back(tile);
    }
    for (auto& [region, tiles] : by_region) {
        if (tiles.size() >= fewest_region_samples) place_in_region(tiles, plan);
    }
    for (std::vector<Point>& tiles : plan) std::ranges::sort(tiles);
    return plan;
}

void archive_plan(Archive& io, LandmarkPlan& plan, Extent map, std::size_t columns) {
    io.each(plan, [&](std::vector<Point>& tiles) { io.tiles(tiles, map); });
    io.require(plan.empty() || plan.size() == columns);
}

}  // namespace wayfare::pathing::detail
