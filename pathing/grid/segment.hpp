#pragma once

#include <optional>
#include <vector>

#include "pathing/grid/grid.hpp"

namespace wayfare::pathing {

/// The cost of going straight between two tile centres: the length inside each tile times that
/// tile's cost. For a legal step, it equals Grid::step_cost(), except that it never uses a link.
///
/// Returns nothing if the line, or any part of a wide body on it, enters a wall or goes against an
/// arrow. It also returns nothing if the line changes level, or passes a corner that the diagonal
/// rule forbids.
std::optional<Distance> segment_cost(const Grid& grid, Point from, Point to);

/// The part of a straight segment that lies in one tile.
struct Crossing {
    Point tile;     ///< The tile.
    Location end;   ///< Where the segment leaves the tile, or stops in it.
    double length;  ///< How much of the segment is in it.
};

/// Appends the crossings of a segment between any two positions, in order. A segment through a
/// corner goes straight to the diagonally opposite tile. Both positions are first rounded to 1/1024
/// of a tile.
void append_crossings(Location from, Location to, std::vector<Crossing>& crossings);

namespace detail {

// These are about the grid's body as it goes straight between two places, which are rounded as
// above.

/// Whether the walls leave it room.
bool body_fits_along(const Grid& grid, Location from, Location to);
/// Whether no part of it moves against the arrow of a tile that it is in.
bool keeps_to_arrows(const Grid& grid, Location from, Location to);
/// Whether no part of it is ever in a door with a timetable.
bool keeps_out_of_timed_doors(const Grid& grid, Location from, Location to);

}  // namespace detail
}  // namespace wayfare::pathing
