#pragma once

// An agent keeps walking while its next route is planned. So the search starts where it will be
// by then, and the answer is joined to where it really is.

#include <optional>
#include <span>
#include <vector>

#include "pathing/navigate/agents/walker.hpp"
#include "pathing/route/smoothing.hpp"

namespace wayfare::pathing::detail {

/// The waypoint of its route whose tile a walker will be in after spending `lead`, stopping at any
/// wall. It is the one before the cursor if the walker will barely have left that.
int waypoint_after(const Grid& grid, const Walker& walker, Distance lead);

/// A way for a walker to go on: what is left of a leg, and then a path from the leg's last tile.
struct Joined {
    Leg leg;
    std::vector<Point> path;
};

/// Joins `fresh`, which starts in the tile of waypoint `origin` of the walker's route, or where its
/// leg ends if it has no route. Nothing if it has gone too far past that, or a wall is in between.
/// One that finds its own way on to a route gets `fresh` from where that passes nearest.
std::optional<Joined> join(const Grid& grid, const Walker& walker, int origin,
                           std::span<const Point> fresh);

/// A walkable path as a route in the shape that is asked for, from `start`, which is in its first
/// tile and is reached with `heading`. Adds the work that this takes. With smoothing, the path may
/// be a list of corners.
Route shape(const Grid& grid, const Waypoint& start, int heading, std::span<const Point> path,
            Smoothing smoothing, Work& work);

}  // namespace wayfare::pathing::detail
