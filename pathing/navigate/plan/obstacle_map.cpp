#include "pathing/navigate/plan/obstacle_map.hpp"

#include <vector>

namespace wayfare::pathing::detail {

void ObstacleMap::follow_edits(const Grid& live, Version since, const Obstacles& obstacles) {
    grid.set_movement(live.movement());
    grid.set_doors(live.doors());
    if (grid.links() != live.links()) grid.set_links(live.links());
    const auto copy = [&](Rect area) {
        std::vector<Cost> costs;
        std::vector<double> tolls;
        for_each_tile(area, [&](Point tile) {
            costs.push_back(obstacles.covers(tile) ? Cost::wall() : live.ground(tile));
            tolls.push_back(live.toll(tile));
            if (grid.one_way(tile) != live.one_way(tile))
                grid.set_one_way({tile.x, tile.y, 1, 1}, live.one_way(tile));
        });
        grid.assign(area, costs);
        if (live.has_tolls() || grid.has_tolls()) grid.set_tolls(area, tolls);
    };
    for (const Change& change : live.changes_since(since))
        grid.extent().for_each_part(change.area.grown(grid.body_width() / 2), copy);
}

void ObstacleMap::follow_obstacles(const Grid& live, std::span<const Point> changed,
                                   const Obstacles& obstacles) {
    for (const Point tile : changed)
        grid.set(tile, obstacles.covers(tile) ? Cost::wall() : live.ground(tile));
}

}  // namespace wayfare::pathing::detail
