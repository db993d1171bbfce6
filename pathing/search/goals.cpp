#include "pathing/search/goals.hpp"

#include "pathing/grid/regions.hpp"

namespace wayfare::pathing::detail {

Goals goals_in_reach(const Grid& grid, const Query& query) {
    if (!grid.is_open(query.from)) return {.status = Status::start_blocked};
    Goals goals;
    bool any_open = false;
    const auto add_if_in_reach = [&](Point tile) {
        const bool in_reach = grid.connected(query.from, tile);
        if (in_reach) goals.tiles.push_back(tile);
        return in_reach;
    };
    const auto add_goal = [&](Point goal) {
        if (grid.ground(goal).is_wall() && grid.break_cost(goal) == 0) return;
        any_open = true;
        if (add_if_in_reach(goal) || grid.body_width() == 1) return;
        for_each_tile(grid.places_covering({goal.x, goal.y, 1, 1}), add_if_in_reach);
    };
    add_goal(query.to);
    for (const Point goal : query.other_goals) add_goal(goal);

    if (!goals.tiles.empty()) return goals;
    if (!query.nearest) return {.status = any_open ? Status::unreachable : Status::goal_blocked};
    const Regions& regions = grid.regions();
    return {regions.nearest_tiles(regions.reach_of(regions.region_of(query.from)), query.to),
            Status::partial};
}

}  // namespace wayfare::pathing::detail
