#pragma once

#include <optional>
#include <vector>

#include "pathing/grid/grid.hpp"

namespace wayfare::pathing {

/// The cost of going straight between two tile centres: the length inside each tile times that
/// tile's cost. Nothing if the line enters a wall, or passes a corner that the diagonal rule
/// forbids. A legal step costs just what Grid::step_cost() says.
std::optional<Distance> segment_cost(const Grid& grid, Point from, Point to);

namespace detail {

/// The part of a straight segment that lies in one tile.
struct Crossing {
    Point tile;
    Location end;  ///< Where the segment leaves the tile, or stops in it.
    double length;
};

/// Appends the crossings of a segment between any two places, in order. A segment through a
/// corner goes straight to the tile across it. Both places are first rounded to 1/1024 of a tile.
void append_crossings(Location from, Location to, std::vector<Crossing>& crossings);

}  // namespace detail
}  // namespace wayfare::pathing
