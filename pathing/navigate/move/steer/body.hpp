#pragma once

#include "pathing/grid/grid.hpp"
#include "pathing/navigate/move/steer/vec.hpp"
#include "pathing/navigate/settings.hpp"

namespace wayfare::pathing::detail {

/// Bodies keep this far apart, so that rounding never makes them overlap.
inline constexpr double skin = 0.02;

/// A disc that moves. Lengths are in tiles, and times in seconds.
struct Body {
    Vec position;
    Vec velocity;
    Vec chosen;        ///< The velocity that it is changing to.
    Vec resumes_with;  ///< The velocity that it goes on with after a pause.
    Vec facing;        ///< A unit vector, or zero before it has moved.
    Point tile;        ///< The one under its centre.

    // These follow from its kind, its speed and its tile.
    double radius = 0;
    /// How near its centre may come to a tile that is closed on its kind's grid.
    double clearance = 0;
    double size = 1;       ///< Its width in tiles.
    double full_pace = 0;  ///< Its top speed on this ground.
    double acceleration = 0;

    /// The speed that it aims for: its full pace, unless it could not reach that for many tiles
    /// yet. So one that is slow to start behaves in a queue like one that is slow.
    double pace = 0;
    /// Half the time that it takes to reach its pace. All looking ahead is measured in this.
    double reaction = 0;

    /// Sets its radius, clearance and size.
    void take_shape(const BodyOptions& options, const Grid& grid) {
        constexpr double least_clearance = 0.1;
        size = grid.body_width();
        radius = options.radius_for(grid.body_width());
        clearance = std::max(radius - (size - 1) / 2, least_clearance);
    }

    /// Sets its pace and its reaction.
    void adapt_pace() {
        constexpr double reach = 1.25;
        const double square = std::max(2 * acceleration, reach * reach * squared(velocity));
        pace = square < full_pace * full_pace ? std::sqrt(square) : full_pace;
        reaction = pace / (2 * acceleration);
    }

    /// The time that it takes for a tile. All patience is measured in this.
    double beat() const { return 1 / pace; }
};

inline Vec middle_of(const Body& body) {
    const double shift = middle_offset(static_cast<int>(body.size));
    return body.position + Vec{shift, shift};
}

/// Whether ground of this cost is clearly worse than the road's.
inline bool is_verge(int cost, int road_cost) {
    return 4 * cost > 5 * road_cost;
}

}  // namespace wayfare::pathing::detail
