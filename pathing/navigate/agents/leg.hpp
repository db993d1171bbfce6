#pragma once

#include <cstdint>
#include <optional>

#include "pathing/grid/tiles.hpp"
#include "pathing/navigate/agents/route.hpp"

namespace wayfare::pathing::detail {

/// An agent's way from one waypoint to the next. One that stands has a finished leg.
struct Leg {
    /// How it looks to go from one end to the other.
    enum class Motion : std::uint8_t {
        walk,
        glide,  ///< A link to a tile that is next door but for its level, such as a ramp.
        jump,   ///< Any other link: half the time at each end.
    };

    Distance cost = 0;  ///< Of walking it, which leaves out its surcharge().
    Distance spent = 0;
    Waypoint from;
    Waypoint to;
    /// The share of the cost, in 65,536ths, that is spent in the first half of a step. Each half
    /// is walked at its own tile's pace.
    std::uint16_t first_half = 0x8000;
    std::int8_t heading = -1;  ///< The direction number that it leaves the agent with, or -1.
    std::int8_t heading_before = -1;
    Motion motion = Motion::walk;

    static Leg standing_at(const Waypoint& place) { return {0, 0, place, place}; }
    /// The leg between two waypoints, or nothing if the way is blocked.
    static std::optional<Leg> between(const Grid& grid, const Waypoint& from, const Waypoint& to,
                                      int heading = -1);

    /// Becomes the legal straight or diagonal step from its end, which is at `index`. Turns must be
    /// free.
    void step_on(const Tiles& tiles, Index index, int direction) {
        const int here = tiles.walking_cost(index);
        const int there = tiles.walking_cost(index + tiles.offsets[direction]);
        cost = tiles.prices().step(direction, here, there);
        spent = 0;
        from = to;
        to = {from.tile() + steps[direction]};
        first_half = first_half_of(here, there);
        heading = static_cast<std::int8_t>(direction);
        heading_before = -1;
        motion = Motion::walk;
    }

    /// What tolls add to it on a route.
    Distance surcharge(const Grid& grid) const;

    bool finished() const { return spent == cost; }
    Distance left() const { return cost - spent; }
    /// Whether the agent is still in the tile that the leg starts in.
    bool before_edge() const { return !to.within && spent < edge(); }
    Point tile() const { return before_edge() ? from.tile() : to.tile(); }
    /// From its start to its end, in fixed point, whatever their levels.
    Point span() const;

    /// In fixed point.
    Point position() const;
    /// The position, nudged off an edge or a corner so that it lies in tile().
    Waypoint place() const;

    /// Whether this is a step that is under way, which can be taken back.
    bool can_reverse(const Grid& grid) const;
    /// The same step, from where the agent is, the other way.
    Leg reversed() const;
    /// The same leg, with the agent where it is, at the grid's costs; nothing if it is blocked.
    std::optional<Leg> repriced(const Grid& grid) const;

    void archive(auto& io, Extent map) {
        // More than the costliest link.
        io.within(cost, 0, Distance{1} << 40);
        io.within(spent, 0, cost);
        from.archive(io, map);
        to.archive(io, map);
        io(first_half);
        io.within(heading, -1, 15);
        io.within(heading_before, -1, 15);
        io.choice(motion, Motion::jump);
    }

private:
    /// How much of the way is walked, from 0 to `whole`.
    static constexpr Distance whole = 1 << 13;
    static std::uint16_t first_half_of(std::uint32_t here, std::uint32_t there) {
        return static_cast<std::uint16_t>(here == there ? 0x8000 : (here << 16) / (here + there));
    }
    Distance share() const;
    Distance edge() const { return cost * first_half >> 16; }
};

}  // namespace wayfare::pathing::detail
