#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "pathing/guide/flow_field.hpp"
#include "pathing/navigate/agents/leg.hpp"

namespace wayfare::pathing::detail {

/// The navigator's clock. A frame at any usual rate is a whole number of its units.
using Time = std::int64_t;
inline constexpr Time time_per_second = Time{3'603'600} << 10;
inline constexpr Time never = std::numeric_limits<Time>::max();

/// All that walking reads of an agent. It is touched only at the end of each leg, and the place in
/// between is worked out when somebody asks.
struct Walker {
    Leg leg;  ///< As it was at `since`.
    Time since = 0;
    double rate = 0;    ///< The Distance that it spends in a unit of Time.
    Distance paid = 0;  ///< Up to `since`.
    /// Once it has paid this, it stops at the end of the leg to be looked at.
    Distance checkpoint = 0;

    /// It follows its route to the end, and then its field. Either may be null.
    const Route* route = nullptr;
    const FlowField* field = nullptr;
    int cursor = 0;  ///< The waypoint of the route that the leg ends at.

    ShortTile target;              ///< The tile that its trip ends on.
    std::uint32_t generation = 0;  ///< That of its handle; 0 in a free slot.
    std::uint32_t way_serial = 0;  ///< Changes with the route or the field.
    std::uint32_t kind = 0;

    bool has_way() const { return route != nullptr || field != nullptr; }
    bool route_goes_on() const { return route != nullptr && cursor < route->last(); }

    /// When the leg ends. It is rounded down, so a trip of so many frames takes no frame more.
    Time due() const {
        if (leg.finished()) return since;
        constexpr double longest = 0x1p60;
        if (rate == 0) return never;
        return since + static_cast<Time>(std::min(static_cast<double>(leg.left()) / rate, longest));
    }

    /// What it spends on the leg from `since` until `now`. One that is seen to in the middle of a
    /// frame is ahead of the clock.
    Distance spent_by(Time now) const {
        if (now <= since) return 0;
        return static_cast<Distance>(std::min(static_cast<double>(now - since) * rate + 0.5,
                                              static_cast<double>(leg.left())));
    }
    Leg leg_at(Time now) const {
        Leg later = leg;
        later.spent += spent_by(now);
        return later;
    }
    Distance paid_at(Time now) const { return paid + spent_by(now); }

    /// Moves `since` up to `now`.
    void catch_up(Time now) {
        const Distance spent = spent_by(now);
        leg.spent += spent;
        paid += spent;
        since = std::max(since, now);
    }

    void finish_leg(Time now) {
        paid += leg.left();
        leg.spent = leg.cost;
        since = now;
    }

    /// Starts the next leg, if there is one and the grid as it is now allows it. So no agent enters
    /// a wall, however far behind the planning is. Notes a new tile in `entered`.
    bool start_next_leg(const Grid& grid, std::vector<Point>& entered);
    /// Where its way leads from the leg's end.
    std::optional<Waypoint> next_waypoint() const;

    /// The tile of a timed door that its next leg leads into, if it does.
    std::optional<Point> door_ahead(const Grid& grid) const;
    /// How many seconds it must wait for timed doors to take a step, and go on along its way.
    double wait_to_step(const Grid& grid, Point from, Point to, Time now, double speed) const;

    /// That of the step that its way takes from the leg's end, which is at `index`; or -1.
    int next_direction(Index index) const;

    /// All but its way, which its Agent owns.
    void archive(auto& io) {
        io(leg, since, rate, paid, checkpoint, cursor, generation, way_serial, kind);
        target = io.pass(Point(target));
    }
};

}  // namespace wayfare::pathing::detail
