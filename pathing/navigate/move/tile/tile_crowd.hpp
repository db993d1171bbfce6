#pragma once

#include <array>
#include <cmath>
#include <compare>

#include <memory>
#include <vector>

#include "pathing/navigate/move/queue_time.hpp"
#include "pathing/navigate/move/tile/local_field.hpp"
#include "pathing/navigate/move/tile/occupancy.hpp"

namespace wayfare::pathing::detail {

/// Who gives way to whom: the lower goes first. That is the one longest on its way, so every agent
/// comes to be the first in the end.
struct Rank {
    Time since = never;
    Distance tie = 0;
    AgentIndex index = 0;

    friend auto operator<=>(const Rank&, const Rank&) = default;

    void archive(auto& io) { io(since, tie, index); }
};

/// What is kept of a solid agent, beside what the planner knows.
struct TileAgent {
    static constexpr int crush = 8;  ///< The friction from which it is in a crush.

    Rank rank;  ///< `since` is `never` for one with nowhere to go.

    // While others decide.
    std::uint32_t round = 0;  ///< The last in which it decided.
    bool is_deciding = false;
    bool is_scripted = false;  ///< Whether a joint search moves it.
    Time held_until = 0;       ///< It stands ready until then, for an agent of `held_for`.
    Rank held_for;
    AgentIndex waiter = nobody;  ///< To be woken when it moves.

    // Its bearings.
    std::unique_ptr<LocalField> local_field;
    std::uint32_t local_field_way = 0;  ///< The Walker::way_serial that the local field is for.
    Time local_field_made_at = 0;
    Distance local_field_step = 0;      ///< What it counts the hindrance of others in.
    Time local_field_trails_since = 0;  ///< It heeds no older ones.
    int local_field_end = 0;            ///< The waypoint at its foot.
    bool avoids_doors = false;          ///< Whether its route meets no timed door on the way there.
    bool avoids_obstacles = false;      ///< The same for Obstacles.
    Point foot;                         ///< That of its last local field.
    int strides_to_foot = 0;            ///< Since that changed.
    std::uint8_t friction = 0;          ///< Rises when it is hindered, and falls when it is not.

    // How it is getting on.
    Distance behind_best = 0;  ///< How much farther it has to go than it once had.
    Time best_at = 0;
    std::array<Point, 2> best_tiles{{{-1, -1}, {-1, -1}}};  ///< Where it last got on.
    Time hindered_at = 0;
    Time outranked_at = 0;  ///< When it last gave way to one that had the right to it.
    AgentIndex evicted_by = nobody;
    int evictions = 0;  ///< How often running that agent has pushed it from its goal.
    /// 1 if it waits for its turn or a timed door, 2 if it queues behind such a one, and so on.
    int place_in_line = 0;
    int untanglings = 0;    ///< Joint searches since it last got on.
    bool is_guest = false;  ///< Whether another mover moves it, so that nobody may wait for it.
    bool is_jammed = false;
    bool has_gathered =
        false;  ///< It rests near a shared goal, and one tile there is as good as another.

    QueueTime queue_time;

    /// Between two frames. It leaves out the local field, and whether it is scripted.
    void archive(Archive& io, Extent map, Time now);
};

/// What all the parts of a TileMover share.
struct TileCrowd {
    const Agents& agents;
    Walkers& walkers;
    Occupancy occupancy{};
    std::vector<TileAgent> all{};
    Time now = 0;  ///< That of the round.
    /// Those that step aside or are jammed, and perhaps others.
    std::vector<AgentHandle> unsettled{};
    bool has_had_pauses = false;  ///< If not, no stride is suspended.

    TileAgent& operator[](AgentIndex index) { return all[index]; }
    const TileAgent& operator[](AgentIndex index) const { return all[index]; }
    const Grid& grid_of(AgentIndex index) const { return walkers.grid_of(index); }
    /// Whether the TileMover moves it. Any other agent only takes up room.
    bool is_own(AgentIndex index) const { return !walkers[index].keeps_to_route(); }
    /// Whether it may be asked to make room.
    bool can_be_moved(AgentIndex index) const {
        return is_own(index) && agents[index].yields() &&
               !occupancy.stride_of(index).is_suspended(now);
    }
    /// The tile that it stands on, or is on its way to.
    Point tile_of(AgentIndex index) const { return occupancy.stride_of(index).to; }
    Point target_of(AgentIndex index) const { return agents.walker(index).target; }

    /// Whether two agents of any kinds are bound for the same tile or tiles.
    bool share_goal(AgentIndex one, AgentIndex other) const {
        const Trip& trip = agents[one].trip;
        return target_of(one) == target_of(other) ||
               (trip.has_wide_aim() && trip.goal == agents[other].trip.goal);
    }
    /// Whether it has arrived where one tile is as good as the next: inside a goal of many tiles,
    /// or in the crowd round a goal.
    bool drifts(AgentIndex index) const {
        const Agent& agent = agents[index];
        return all[index].has_gathered ||
               (agent.state == State::arrived && !agent.trip.goal.is_tile() &&
                agent.trip.type != Trip::Type::none &&
                agent.trip.goal.contains(grid_of(index), tile_of(index)));
    }

    /// Whether it has a way to follow, or a place to return to.
    bool is_bound(AgentIndex index) const {
        return agents[index].state == State::moving || is_astray(index);
    }
    /// Whether it was at rest, and has been pushed from its place.
    bool is_astray(AgentIndex index) const {
        return agents[index].state == State::arrived && tile_of(index) != target_of(index) &&
               !drifts(index);
    }

    /// The Distance that it spends in a unit of Time, when it is not paused.
    double rate_of(AgentIndex index) const {
        return rate_at(agents[index].speed > 0 ? agents[index].speed * agents[index].throttle : 1);
    }
    Time time_for(AgentIndex index, Distance cost) const {
        return std::max<Time>(
            1, std::llround(std::min(static_cast<double>(cost) / rate_of(index), 0x1p56)));
    }
    /// What a straight step over its own tile costs it.
    Distance step_of(AgentIndex index) const {
        const Grid& grid = grid_of(index);
        return StepPrices().over_even_ground(0,
                                             std::max(1, grid.ground(tile_of(index)).hundredths()));
    }
    /// The time of such a step. Those that wait look again on the beat, which keeps a crowd in
    /// step.
    Time beat_of(AgentIndex index) const { return time_for(index, step_of(index)); }
};

}  // namespace wayfare::pathing::detail
