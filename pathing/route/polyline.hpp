#pragma once

#include <optional>
#include <span>

#include "pathing/grid/grid.hpp"

namespace wayfare::pathing {

/// The cost of the straight segments between `points`: the length inside each tile times that
/// tile's cost. Points are first rounded to 1/1024 of a tile. Between two tile centres, a link is
/// used if it is cheaper.
///
/// Returns nothing if there are no points. It also returns nothing if the line, or any part of a
/// wide body on it, enters a wall, leaves the map, goes against an arrow, or passes a corner that
/// the diagonal rule forbids.
std::optional<double> price_polyline(const Grid& grid, std::span<const Location> points);

}  // namespace wayfare::pathing
