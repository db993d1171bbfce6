#pragma once

#include <limits>
#include <span>
#include <vector>

#include "pathing/grid/grid.hpp"

/// The rules of movement and Dijkstra's search, written plainly in floating point. They read
/// only a grid's tile costs, arrows, links and rules, so they share no fault with the library.
namespace wayfare::support {

inline constexpr double no_route = std::numeric_limits<double>::infinity();

/// The cost of a step or a link, or no_route if it is not a legal one.
double reference_step(const pathing::Grid& grid, pathing::Point from, pathing::Point to);

/// The cost of a path of steps with its turns, or no_route if it is not walkable.
double reference_price(const pathing::Grid& grid, std::span<const pathing::Point> path);

/// The best cost from `from` to every tile, by Extent::number_of().
std::vector<double> reference_costs(const pathing::Grid& grid, pathing::Point from);

double reference_cost(const pathing::Grid& grid, pathing::Point from, pathing::Point to);

}  // namespace wayfare::support
