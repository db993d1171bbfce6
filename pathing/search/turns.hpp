#pragma once

#include <span>

#include "pathing/grid/grid.hpp"

namespace wayfare::pathing::detail {

/// What Movement::turn_cost adds to a walkable path. A link keeps the heading.
Distance cost_of_turns(const Grid& grid, std::span<const Point> path);

/// Takes the zig-zags out of a walkable path, which keeps its ends, its length and the cost of its
/// steps.
///
/// On even ground the steps of a route can come in any order, and a search mixes them as its ties
/// happen to fall. So where a stretch has steps of just two directions, this takes all of one and
/// then all of the other, if the ground there is the same.
void remove_zig_zags(const Grid& grid, std::span<Point> path);

}  // namespace wayfare::pathing::detail
