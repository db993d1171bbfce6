#pragma once

#include <span>
#include <vector>

#include "pathing/grid/grid.hpp"

namespace wayfare::pathing {

/// Which places would a new wall cut off? Returns each place in `from` that can reach some place in
/// `to` now, but could reach none if the tiles of `wall` were walls. They keep their order. If the
/// list is empty, the wall shuts nobody out.
///
/// A place that the wall would cover, or leave too narrow for the grid's body, can then neither be
/// left nor reached. A place that has no route even now is not listed. Any part of the wall that
/// lies off the map is ignored. The grid is not changed, and the call is quick enough to make at
/// every move of the mouse.
std::vector<Point> places_cut_off(const Grid& grid, Rect wall, std::span<const Point> from,
                                  std::span<const Point> to);

/// The same for a wall of several rectangles, which may overlap and lie on different levels.
std::vector<Point> places_cut_off(const Grid& grid, std::span<const Rect> wall,
                                  std::span<const Point> from, std::span<const Point> to);

/// The same for a wall of single tiles.
std::vector<Point> places_cut_off(const Grid& grid, std::span<const Point> wall,
                                  std::span<const Point> from, std::span<const Point> to);

}  // namespace wayfare::pathing
