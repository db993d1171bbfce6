#pragma once

#include <cstdint>
#include <optional>

#include "pathing/grid/grid.hpp"

namespace wayfare::pathing {

/// `tile` if it is open, or else the nearest that is, on the nearest level that has any; nothing on
/// a map of walls.
std::optional<Point> nearest_open(const Grid& grid, Point tile);

/// One of the open tiles, picked by `lot`: evenly, if that is a random number. With `from`, only
/// the tiles that can be reached from there count. Nothing if there is none.
std::optional<Point> pick_open_tile(const Grid& grid, std::uint64_t lot,
                                    std::optional<Point> from = std::nullopt);

}  // namespace wayfare::pathing
