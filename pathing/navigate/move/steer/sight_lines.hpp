#pragma once

#include <optional>
#include <span>

#include "pathing/navigate/agents/obstacles.hpp"
#include "pathing/navigate/move/steer/vec.hpp"

namespace wayfare::pathing::detail {

/// The straight lines that a body could walk from where it is.
struct SightLines {
    const Grid& grid;
    Vec from;
    double clearance;  ///< How widely it passes the corners of walls.
    /// The only passages, timed doors and obstacles that it may cross are among these tiles.
    std::span<const Point> way{};
    const Obstacles* obstacles = nullptr;

    /// The cost of the line to a point in an open tile. Nothing if that is over `most`, or the line
    /// meets a wall, passes a corner too closely or goes against an arrow.
    std::optional<double> cost_to(Vec to, double most = 1e300) const;
};

}  // namespace wayfare::pathing::detail
