#pragma once

#include <span>
#include <vector>

#include <optional>

#include "engine/world/geometry.hpp"
#include "pathing/grid/segment.hpp"

namespace wayfare {

using pathing::Crossing;

/// The line through the centres of `tiles`.
std::vector<Location> line_through(std::span<const Point> tiles);

/// The parts of a line that lie in each tile, in order. Its links have none.
std::vector<Crossing> crossings_of(std::span<const Location> line, const pathing::Grid& grid);

/// The tile whose centre a place is, if any.
std::optional<Point> centred_on(Location place);

/// What a piece of a line costs, if it is a link.
std::optional<double> link_cost(const pathing::Grid& grid, Location from, Location to);

}  // namespace wayfare
