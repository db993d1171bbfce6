#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "pathing/navigate/agents/order.hpp"
#include "pathing/navigate/agents/shared_fields.hpp"
#include "pathing/navigate/agents/stall_guard.hpp"
#include "pathing/navigate/agents/wall_escape.hpp"
#include "pathing/search/processor.hpp"

namespace wayfare::pathing::detail {

using AgentIndex = std::uint32_t;

/// An agent is in one of these states, and what it may hold follows from that:
///
///     state     a way      a request   can become
///     moving    yes        perhaps     waiting, stranded, arrived, buried
///     waiting   perhaps    yes         moving, stranded, arrived, buried
///     stranded  no         no          waiting, arrived, buried
///     arrived   no         no          waiting, stranded, buried
///     buried    no         no          waiting, stranded, arrived
enum class State : std::uint8_t { moving, waiting, stranded, arrived, buried };

/// Why, and how badly, an agent wants a plan.
struct Need {
    Priority priority;
    PlanReason reason;
    bool replaces;  ///< Whether the new route is to be taken even if it is no cheaper.
    /// How often the agent has walked past the start of its answer.
    std::uint8_t misses = 0;
    bool tried_head_start = false;

    bool is_for_a_wall() const {
        return reason == PlanReason::blocked || reason == PlanReason::displaced;
    }

    void archive(auto& io) { io(priority, reason, replaces, misses, tried_head_start); }
};

/// A plan that an agent is waiting for: a search, or for `field` to reach it.
struct Request {
    Need need;
    std::shared_ptr<SharedField> field{};
};

/// What is known of how good an agent's way is.
struct RouteEstimate {
    Distance paid_on_arrival = 0;  ///< Were no tile to change.
    Distance tolerance = 0;        ///< How far the route may fall behind the best.
    Distance rise = 0;             ///< How much dearer edits have made it.
    Version planned_on = 0;
    Version reviewed_to = 0;
    bool head_start = false;     ///< Whether it only leads some way towards the goal.
    bool meets_doors = false;    ///< Whether timetables bear on which way is best.
    std::uint32_t settings = 0;  ///< The Agents::settings() that it was planned under.

    void archive(auto& io, const Grid& grid) {
        io(paid_on_arrival, tolerance, rise, head_start, meets_doors, settings);
        io.versions(grid.origin(), planned_on, reviewed_to);
    }
};

/// A route may lose 0.4% to dearer tiles and as much to cheaper ones, which keeps it within 1%.
inline Distance tolerance_for(Distance cost) {
    return cost / 250;
}

/// All of an agent that walking does not need.
struct Agent {
    State state = State::arrived;
    bool falls_short = false;  ///< Whether its target is only as near as it can get to its goal.
    bool planned = false;      ///< Whether it has had a plan for this goal.
    std::uint32_t request_serial = 0;
    Order order;
    std::optional<Request> request;
    std::shared_ptr<const Route> route;
    std::shared_ptr<SharedField> field;
    std::shared_ptr<WallEscape> escape;
    /// While it has no way: the route that it was put off, and how far along that it had come.
    std::shared_ptr<const Route> lost_route;
    int lost_at = 0;
    RouteEstimate estimate;
    StallGuard stall_guard;
    double speed = 0;
    Time ordered_at = 0;  ///< When it was given its present trip.
    Time waiting_since = 0;
    Time blocked_since = never;
    std::optional<Point> reported;  ///< Where the game says it is, while its speed is 0.

    bool travelling() const { return state == State::moving || state == State::waiting; }
    bool searching() const { return request && !request->field; }
};

/// The one owner of the agents. Others read them, and change them only by these transitions, which
/// also keep the counts and tell the events.
class Agents {
public:
    AgentIndex add(std::uint32_t kind, Point tile);
    void remove(AgentIndex index);
    /// The last handles of the free slots. The last of them is filled first.
    const std::vector<AgentHandle>& free_slots() const { return free_; }
    /// Gives one that has had no agent these free slots, which leave no index out.
    void set_free_slots(std::vector<AgentHandle> handles);

    /// Some of the indices below this are free.
    AgentIndex slots() const { return static_cast<AgentIndex>(walkers_.size()); }
    bool exists(AgentIndex index) const { return walkers_[index].generation != 0; }
    bool contains(AgentHandle handle) const {
        // Whoever asks is about to read the rest of the walker.
        prefetch(walkers_.data(), handle.index);
        return handle.index < slots() && handle.generation != 0 &&
               walkers_[handle.index].generation == handle.generation;
    }
    /// Asks for what a status reads of an agent to be brought into the cache. It need not exist.
    void prefetch_status(AgentIndex index) const {
        if (index >= slots()) return;
        const Agent& agent = agents_[index];
        prefetch(&agent.state);
        prefetch(&agent.request);
        prefetch(&agent.speed);
        prefetch(&walkers_[index]);
        prefetch(&walkers_[index].generation);
    }
    AgentHandle handle_of(AgentIndex index) const { return {index, walkers_[index].generation}; }

    const Agent& operator[](AgentIndex index) const { return agents_[index]; }
    const Walker& walker(AgentIndex index) const { return walkers_[index]; }
    Walker walker_now(AgentIndex index) const;
    Leg leg(AgentIndex index) const { return walkers_[index].leg_at(now_); }
    /// Where it is, for those who ask.
    Waypoint place(AgentIndex index) const;

    Time now() const { return now_; }
    AgentCounts counts() const;
    bool any_buried() const { return in_state_[static_cast<std::size_t>(State::buried)] > 0; }
    /// How many have had no walkable way since a wall closed their last.
    int blocked() const { return blocked_; }
    /// How many agents of its kind are on their way to this agent's goal.
    int fellow_travellers(AgentIndex index) const;

    // Orders.
    /// With `same_trip`, the goal has only shifted, and the record of setbacks goes on.
    void give_order(AgentIndex index, Order order, bool same_trip);
    /// Changes where a patrol or a follower is bound.
    void move_goal(AgentIndex index, Point goal, std::uint32_t stop);
    /// Sets the tile that the trip ends on. An agent that was at rest starts to wait.
    void aim(AgentIndex index, Point target, bool falls_short);
    /// Notes that one that has arrived is still as near as it can be.
    void stay(AgentIndex index, bool falls_short) { agents_[index].falls_short = falls_short; }
    void set_speed(AgentIndex index, double speed);

    // Requests.
    /// Replaces any request that it had.
    Ticket request(AgentIndex index, Request request);
    void revise(AgentIndex index, Need need) { agents_[index].request->need = need; }
    void withdraw(AgentIndex index);
    Ticket ticket_of(AgentIndex index) const { return {index, agents_[index].request_serial}; }
    bool holds(Ticket ticket) const {
        return agents_[ticket.index].request && ticket_of(ticket.index) == ticket;
    }

    // Ways. A new one starts where the leg ends, and gets the agent moving.
    void take_route(AgentIndex index, const Leg& leg, Route route, const RouteEstimate& estimate);
    void take_field(AgentIndex index, const Leg& leg, std::shared_ptr<SharedField> field,
                    const RouteEstimate& estimate);
    /// Gives one that follows a field a smoothed piece to walk first, or with null takes it away.
    void take_piece(AgentIndex index, std::shared_ptr<const Route> piece);
    void set_estimate(AgentIndex index, const RouteEstimate& estimate);
    void drop_way(AgentIndex index);
    void note_plan(AgentIndex index, const Plan& plan);
    void note_blocked(AgentIndex index);
    void note_unblocked(AgentIndex index);
    /// Takes a checkpoint of StallGuard if one is due, and sets the next.
    void note_progress(AgentIndex index, Distance to_go);
    void relax(AgentIndex index) { agents_[index].stall_guard.relax(); }

    // Stops.
    void halt(AgentIndex index);
    void strand(AgentIndex index);
    void arrive(AgentIndex index);
    /// Like arrive(), for one that has no order.
    void rest(AgentIndex index);
    void bury(AgentIndex index, std::shared_ptr<WallEscape> escape);

    // Motion.
    /// Puts it on a leg, with no regard to its way.
    void put(AgentIndex index, const Leg& leg);
    /// The same for a solid agent that has been given a tile of its own.
    void stand_at(AgentIndex index, Point tile);
    /// Notes that a solid agent pays `cost` for a step that brings it only `gain` nearer.
    void excuse_detour(AgentIndex index, Distance cost, Distance gain);
    void set_reported(AgentIndex index, std::optional<Point> position) {
        agents_[index].reported = position;
    }
    /// For walking alone, which moves an agent along its way and changes nothing else. `dues` says
    /// when each must next be stepped.
    std::span<Walker> walkers_to_move() { return walkers_; }
    std::span<Time> dues() { return dues_; }
    void move_clock_to(Time time) { now_ = time; }

    /// A number that changes with the settings.
    std::uint32_t settings() const { return settings_; }
    void outdate_all();

    /// Whether an agent's steps are chosen by TileMover, so that it may be off its route.
    bool gives_way(AgentIndex index) const { return solid && agents_[index].speed > 0; }

    bool solid = false;
    /// While agents are solid: those that have been added, removed or put somewhere.
    std::vector<AgentIndex> displaced;

    /// Those that follow or patrol, and those that are committed. Both may list others too.
    std::vector<AgentHandle> with_standing_orders;
    std::vector<AgentHandle> committed;
    std::vector<AgentEvent> events;

    /// Whether an agent holds what its state says. That is so between the navigator's calls.
    bool is_consistent(AgentIndex index) const;

    /// After the kinds' fields. `grids` are by kind.
    void archive(Archive& io, std::span<const Grid* const> grids);

private:
    void enter(AgentIndex index, State state);
    void come_to_rest(AgentIndex index, State state);
    void set_way(AgentIndex index, std::shared_ptr<const Route> route,
                 std::shared_ptr<SharedField> field);
    void set_off(AgentIndex index, const Leg& leg, const RouteEstimate& estimate);
    void count_traveller(AgentIndex index, int change);
    void count_way(AgentIndex index, int change);
    std::uint64_t destination_of(AgentIndex index) const;
    void tell(AgentIndex index, AgentEvent::Type type, Time since);

    std::vector<Walker> walkers_;
    std::vector<Time> dues_;
    std::deque<Agent> agents_;
    std::vector<AgentHandle> free_;

    Time now_ = 0;
    std::uint32_t settings_ = 0;
    std::array<int, 5> in_state_{};
    int searching_ = 0;
    int blocked_ = 0;
    int outdated_ = 0;
    int with_way_ = 0;
    int sharing_ = 0;
    std::unordered_map<std::uint64_t, int> travellers_;
};

}  // namespace wayfare::pathing::detail
