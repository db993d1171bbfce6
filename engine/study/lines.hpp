#pragma once

#include <span>
#include <vector>

#include "engine/world/geometry.hpp"
#include "pathing/grid/segment.hpp"

namespace wayfare {

using pathing::Crossing;

/// The line through the centres of `tiles`.
std::vector<Location> line_through(std::span<const Point> tiles);

/// The parts of a line that lie in each tile, in order.
std::vector<Crossing> crossings_of(std::span<const Location> line);

}  // namespace wayfare
