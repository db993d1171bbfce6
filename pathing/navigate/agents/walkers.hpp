#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "pathing/navigate/agents/walker.hpp"
#include "pathing/navigate/reports.hpp"
#include "pathing/navigate/settings.hpp"

namespace wayfare::pathing::detail {

using AgentIndex = std::uint32_t;

/// What a solid mover notes of the time that an agent loses, for the QueueCounter.
struct Delay {
    Time lost = 0;              ///< Since the counter last took it.
    Time stands_since = never;  ///< All the time from then on is lost too.
    std::optional<Point> at{};  ///< Where it was last held up. The counter clears this.
    Time since = 0;             ///< When it was first held up.

    void hold_up(Point tile, Time now) {
        if (!at) since = now;
        at = tile;
    }
    void stand(Point tile, Time now) {
        hold_up(tile, now);
        if (stands_since == never) stands_since = now;
    }
    void stop_standing(Time now) {
        if (stands_since != never) lost += now - stands_since;
        stands_since = never;
    }
};

/// The part of the agents that a Mover may change: where they are, and when each must next be
/// stepped.
struct Walkers {
    std::vector<Walker> all;
    std::vector<Time> dues;
    Time now = 0;                    ///< The start of the frame.
    std::vector<const Grid*> grids;  ///< By kind.

    std::vector<BodyOptions> body_options;  ///< By kind.
    /// Where steering agents are. One that is not `within` a tile is on its leg.
    std::vector<Waypoint> places;

    /// The mover of those that take up room. If there are any, `displaced` lists those that
    /// something other than their mover has added, removed or moved.
    MoverType solid_mover = MoverType::along_route;
    std::vector<AgentIndex> displaced;
    /// It changes whenever an agent is put somewhere, and not just walked on.
    std::uint64_t placings = 0;

    std::vector<Point> entered;  ///< Since the last frame ended.
    std::vector<Delay> delays;   ///< By agent, while agents are solid.

    Walker& operator[](AgentIndex index) { return all[index]; }
    const Walker& operator[](AgentIndex index) const { return all[index]; }
    const Grid& grid_of(AgentIndex index) const { return *grids[all[index].kind]; }

    const BodyOptions& body_of(AgentIndex index) const { return body_options[all[index].kind]; }
    bool is_off_its_leg(AgentIndex index) const {
        return index < places.size() && places[index].within;
    }

    void note_displaced(AgentIndex index) {
        ++placings;
        if (solid_mover != MoverType::along_route) displaced.push_back(index);
    }
    /// Puts an agent on a leg, whatever its corridor.
    void put(AgentIndex index, const Leg& leg) {
        ++placings;
        all[index].catch_up(now);
        all[index].leg = leg;
        if (is_off_its_leg(index)) places[index] = {};
        dues[index] = all[index].due();
    }
};

}  // namespace wayfare::pathing::detail
