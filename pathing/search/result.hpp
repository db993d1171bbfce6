#pragma once

#include <cstdint>
#include <vector>

#include "pathing/grid/change_log.hpp"
#include "pathing/grid/point.hpp"
#include "pathing/search/options.hpp"

namespace wayfare::pathing {

/// How a search ended.
enum class Status {
    found,          ///< The path leads to a goal.
    partial,        ///< The path leads as near as it can; only with Query::nearest.
    unreachable,    ///< No route joins the start and a goal.
    start_blocked,  ///< The start is a wall or off the map.
    goal_blocked,   ///< Every goal is a wall or off the map.
    limit_reached,  ///< The search gave up first.
    cancelled,      ///< The search was cancelled, or never started.
};

/// The answer to a Query.
struct Result {
    Status status = Status::cancelled;  ///< How it ended.
    /// Both ends and every step between them; for an any-angle route, its corners.
    std::vector<Point> path;
    double cost = 0;            ///< The cost of the path.
    std::int64_t expanded = 0;  ///< How many nodes were expanded.
    Work work = 0;              ///< The work spent.
    /// The algorithm that really ran. It differs from the one asked for if that was `automatic`, or
    /// handed the trip to another.
    Algorithm algorithm = Algorithm::astar;
    /// The grid's version when the search began. The search's Promise holds if the grid has not
    /// been edited since.
    Version version = 0;
};

}  // namespace wayfare::pathing
