#pragma once

#include <optional>
#include <span>

#include "pathing/grid/grid.hpp"

namespace wayfare::pathing {

/// The cost of a path on the grid as it is now, or nothing if it is empty or any of its steps is
/// not a legal one or a link. It includes Movement::turn_cost.
std::optional<double> price_steps(const Grid& grid, std::span<const Point> path);

/// The cost of the straight segments between `corners`, or nothing if there are no corners or a
/// segment is not walkable. A link is used instead of a segment if it is cheaper.
std::optional<double> price_segments(const Grid& grid, std::span<const Point> corners);

/// How often a path of steps, or a list of corners, changes direction. A link keeps the heading.
int count_turns(const Grid& grid, std::span<const Point> path);

}  // namespace wayfare::pathing
