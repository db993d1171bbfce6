#pragma once

#include <span>

#include "pathing/grid/grid.hpp"

namespace wayfare::pathing::detail {

/// How an agent sets out. Only A* and its kin heed it, and the check of a route over portals.
struct Departure {
    int heading = -1;     ///< The direction of its last step, if any.
    double speed = 0;     ///< In cost units a second; 0 to pay no heed to timetables.
    double seconds = 0;   ///< The time on the doors' clock.
    Distance walked = 0;  ///< What its trip has cost so far.
    Point origin{};       ///< Where the trip began, if it has cost anything.

    void archive(auto& io) {
        io.within(heading, -1, 15);
        io.within(speed, 0, 0x1p40);
        io.within(seconds, 0, 0x1p60);
        io.amounts(walked);
        io.points(origin);
    }
};

/// What a walkable path costs an agent that sets out so: its steps, its turns, and the time that it
/// waits at doors.
Distance cost_after(const Departure& departure, const Grid& grid, std::span<const Point> path);

}  // namespace wayfare::pathing::detail
