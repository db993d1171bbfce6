#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "pathing/navigate/agents/corridor.hpp"
#include "pathing/navigate/agents/leg.hpp"

namespace wayfare::pathing::detail {

/// The navigator's clock. A frame at any usual rate is a whole number of its units.
using Time = std::int64_t;
inline constexpr Time time_per_second = Time{3'603'600} << 10;
inline constexpr Time never = std::numeric_limits<Time>::max();

/// Later than the end of any leg that has begun by `now`, and still safe to add to.
inline Time far_ahead_of(Time now) {
    return now + never / 4;
}

/// It is at least 1, and stays far from `never`.
inline Time time_of(double seconds) {
    return std::max<Time>(1, static_cast<Time>(std::min(seconds * time_per_second, 0x1p56)));
}

inline double seconds_of(Time time) {
    return static_cast<double>(time) / time_per_second;
}

/// The Distance that an agent of this speed pays in a unit of Time.
inline double rate_at(double speed) {
    return speed * distance_per_cost / time_per_second;
}

/// Which Mover moves an agent.
enum class MoverType : std::uint8_t { along_route, tile_by_tile, steering };

/// All that moving reads of an agent, in two cache lines. It is touched only at the end of each
/// leg, and the position in between is worked out when somebody asks.
struct Walker {
    /// A `milestone` that has every leg's end reported.
    static constexpr Distance every_leg = std::numeric_limits<Distance>::min();

    Leg leg;  ///< As it was at `since`.
    Time since = 0;
    double rate = 0;    ///< The Distance that it pays in a unit of Time.
    Distance paid = 0;  ///< Up to `since`.
    /// How much of that went on giving way, and brought it no nearer; less the tolls that it has
    /// passed, which brought it nearer for nothing.
    Distance detours = 0;
    /// Once its progress() reaches this, the end of its leg is reported.
    Distance milestone = 0;
    Corridor corridor{};

    ShortTile target;              ///< The tile that its trip ends on.
    std::uint32_t generation = 0;  ///< That of its handle; 0 in a free slot.
    std::uint32_t way_serial = 0;  ///< Changes whenever it gets another corridor.
    std::uint16_t kind = 0;
    MoverType mover = MoverType::along_route;

    /// The tile that it stands on, or is walking to.
    Point tile() const { return leg.to.tile(); }
    Distance progress() const { return paid - detours; }
    /// Whether its leg always ends at its corridor's cursor. If not, it finds its own way there.
    bool keeps_to_route() const { return mover == MoverType::along_route; }
    /// Whether the planner wants to hear that its leg has ended.
    bool is_at_milestone() const {
        return progress() >= milestone || leg.to.is_centre_of(target) ||
               corridor.is_at_end_of_route();
    }

    /// When the leg ends. It is rounded down, so a trip of so many frames takes no frame more.
    Time due() const {
        if (leg.finished()) return since;
        constexpr double longest = 0x1p60;
        if (rate == 0) return never;
        return since + static_cast<Time>(std::min(static_cast<double>(leg.left()) / rate, longest));
    }

    /// What it spends on the leg from `since` until `now`. In the middle of a frame, `since` can be
    /// ahead of the clock.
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

    /// In tiles a second, over the whole leg.
    Location velocity_at(Time now) const {
        if (now < since || leg.motion == Leg::Motion::jump || spent_by(now) == leg.left())
            return {};
        const double scale =
            rate * time_per_second / static_cast<double>(leg.cost * units_per_tile);
        return {leg.span().x * scale, leg.span().y * scale};
    }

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

    /// The tile of a timed door that its next leg leads into, if it does.
    std::optional<Point> door_ahead(const Grid& grid) const;
    /// How many seconds it must wait for timed doors to take a step, and go on along its way.
    double wait_to_step(const Grid& grid, Point from, Point to, Time now, double speed) const;

    /// All but its corridor, its mover, and what says whose it is.
    void archive(auto& io, Extent map, Time now) {
        leg.archive(io, map);
        io.within(since, 0, far_ahead_of(now));
        io.within(rate, 0, 0x1p40);
        io.amounts(paid);
        io.balances(detours);
        io(milestone);
        Point tile = target;
        io.tile(tile, with_all_levels(map));
        target = tile;
    }
};

}  // namespace wayfare::pathing::detail
