#pragma once

#include "pathing/guide/guides.hpp"
#include "pathing/navigate/agents/walker.hpp"

namespace wayfare::pathing::detail {

/// A copy of a grid in which no wall, door, arrow or link ever opens a way. It can change only so
/// many times, so an agent that plans on it is turned back only so many times, and a route that
/// stays open is always on it.
struct SteadyMap {
    SteadyMap(const Grid& live, Time expiry)
        : grid(live), guides(grid, {.landmark_memory = 0}), kept_until(expiry) {}

    Grid grid;
    Guides guides;
    /// It also keeps walls that are gone for good. After this time, it is made anew for an agent
    /// that finds no way on it.
    Time kept_until;
};

}  // namespace wayfare::pathing::detail
