#pragma once

#include <span>
#include <vector>

#include "pathing/route/surveyor.hpp"

namespace wayfare::pathing::detail {

/// A corner of a route, and the cost of the route up to it.
struct Milestone {
    Point tile;
    Distance paid = 0;
};

/// Some of the tiles of `path`, with both ends, such that straight segments between them are
/// walkable and no dearer than the path. Empty if the path is empty or not walkable.
std::vector<Milestone> straighten(Surveyor& surveyor, std::span<const Point> path);

/// All the tiles of `path`. Empty if it is empty or not walkable.
std::vector<Milestone> milestones_of(Surveyor& surveyor, std::span<const Point> path);

}  // namespace wayfare::pathing::detail
