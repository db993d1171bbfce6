#pragma once

#include <cstdint>
#include <optional>

#include "pathing/grid/grid.hpp"

namespace wayfare::pathing {

/// Returns `tile` if it is open, or else the nearest open tile, on the nearest level that has one.
/// Returns nothing if the whole map is wall.
std::optional<Point> nearest_open(const Grid& grid, Point tile);

/// Picks an open tile. Pass a random number as `lot`, and every open tile is equally likely. With
/// `from`, it picks only among tiles that can be reached from there. Returns nothing if there is
/// none.
std::optional<Point> pick_open_tile(const Grid& grid, std::uint64_t lot,
                                    std::optional<Point> from = std::nullopt);

}  // namespace wayfare::pathing
