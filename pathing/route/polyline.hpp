#pragma once

#include <optional>
#include <span>

#include "pathing/grid/grid.hpp"

namespace wayfare::pathing {

/// The cost of the straight segments between any places, which are first rounded to 1/1024 of a
/// tile: the length inside each tile times that tile's cost. Nothing if there are no places, or if
/// the line, or any part of a wide body on it, enters a wall, leaves the map or passes a corner
/// that the diagonal rule forbids, or goes against an arrow. Between two tiles' centres, a link
/// stands in where it is cheaper.
std::optional<double> price_polyline(const Grid& grid, std::span<const Location> points);

}  // namespace wayfare::pathing
