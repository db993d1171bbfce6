#pragma once

#include <vector>

#include "pathing/grid/grid.hpp"

namespace wayfare::pathing::detail {

/// The first stretch of a way towards `target`, found with no search: each step is the one that
/// gains most ground for its cost. It ends at a wall, after 128 steps, or about half way.
std::vector<Point> head_start(const Grid& grid, Point from, Point target);

}  // namespace wayfare::pathing::detail
