#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "pathing/navigate/agents/agent_finder.hpp"
#include "pathing/navigate/agents/kept_table.hpp"
#include "pathing/navigate/agents/obstacles.hpp"
#include "pathing/navigate/agents/plan_request.hpp"
#include "pathing/navigate/agents/stall_guard.hpp"
#include "pathing/navigate/agents/trip.hpp"
#include "pathing/navigate/agents/walkers.hpp"
#include "pathing/navigate/agents/wall_escape.hpp"
#include "pathing/search/processor.hpp"

namespace wayfare::pathing::detail {

/// An agent is in one of these states, and what it may hold follows from that:
///
///     state     a corridor  a request   can become
///     moving    yes         perhaps     waiting, stranded, arrived, buried
///     waiting   perhaps     yes         moving, stranded, arrived, buried
///     stranded  no          no          waiting, arrived, buried
///     arrived   no          no          waiting, stranded, buried
///     buried    no          no          waiting, stranded, arrived
enum class State : std::uint8_t { moving, waiting, stranded, arrived, buried };

/// What other agents are doing to a solid one.
struct Hindrance {
    bool steps_aside = false;  ///< It was at rest, and has been pushed from its tile.
    bool jammed = false;       ///< No moves were found that would let it on.

    friend bool operator==(Hindrance, Hindrance) = default;
};

/// What a game has said of who moves an agent.
struct Control {
    bool is_paused = false;
    bool is_driven = false;
    /// Whether its speed has fallen to 0, and the game has not placed it or given it an order
    /// since. Until then speed 0 is a pause, and from then on the game drives it.
    bool has_only_stopped = false;

    friend bool operator==(Control, Control) = default;
};

/// What the planner knows of how good an agent's corridor is.
struct RouteEstimate {
    Distance progress_on_arrival = 0;  ///< Were no tile to change.
    Distance tolerance = 0;            ///< How far the route may fall behind the best.
    Distance rise = 0;                 ///< How much costlier edits have made it.
    /// The progress up to which timed doors have been taken into account.
    Distance doors_seen_to = std::numeric_limits<Distance>::max();
    Distance obstacles_seen_to = Walker::every_leg;  ///< The same for Obstacles.
    Version planned_on = 0;
    Version reviewed_to = 0;
    /// If it only leads some way towards the goal: where the agent set off, and what it had paid.
    struct HeadStart {
        ShortTile origin;
        Distance paid;
    };
    std::optional<HeadStart> head_start{};
    int wall_after = 0;        ///< The waypoint after which a wall was last found.
    bool meets_doors = false;  ///< Whether timetables bear on which way is best.
    /// Whether it is the best by the clock, sought when a door had shut the agent out.
    bool is_last_resort = false;
    bool goes_round = false;     ///< Whether its searches take Obstacles for walls.
    std::uint32_t settings = 0;  ///< The Agents::settings() that it was planned under.

    /// For a route that costs so much from the end of the leg. It may lose 0.4% to costlier tiles
    /// and as much to cheaper ones, which keeps it within 1%.
    void expect(const Walker& walker, const Leg& leg, Distance cost) {
        progress_on_arrival = walker.progress() + leg.left() + cost;
        tolerance = cost / 250;
    }
    Distance to_go(const Walker& walker) const {
        return progress_on_arrival + rise - walker.progress();
    }
};

inline constexpr double least_throttle = 0x1p-20;

/// All of an agent that its Walker lacks. A checkpoint copies both whole, so a Version, or a
/// pointer to something that changes, must be listed in Agents::archive_ties().
struct Agent {
    State state = State::arrived;
    Hindrance hindrance{};
    bool falls_short = false;  ///< Whether its target is only as near as it can get to its goal.
    bool planned = false;      ///< Whether it has had a plan for this goal.
    Control control{};
    bool keeps_up = false;  ///< Whether it has told of an arrival, and has stayed close.
    std::uint32_t request_serial = 0;
    double speed = 0;
    double throttle = 1;    ///< The share of its speed at which it keeps with its group.
    std::uint64_t tag = 0;  ///< The game's own.
    Trip trip;
    std::optional<PlanRequest> request;
    // What its corridor leads along.
    std::shared_ptr<const Route> route;
    std::shared_ptr<SharedField> field;
    RouteEstimate estimate;
    StallGuard stall_guard;
    std::shared_ptr<WallEscape> escape;
    Time ordered_at = 0;       ///< When it was given its present trip.
    Time goal_rests_from = 0;  ///< When its leader counts as standing, unless that moves again.
    Time waiting_since = 0;
    Time blocked_since = never;
    std::optional<Point> reported;  ///< Where the game says it is, while it is driven().

    /// Whether it stands where it is, even in mid-step, and keeps its order and its corridor.
    bool paused() const { return control.is_paused || control.has_only_stopped; }
    /// Whether it was told to hold its ground. It still finishes its step.
    bool holds() const { return trip.holds; }
    /// Whether the game moves it. It is then the RouteMover's, and Agents::place() says where.
    bool driven() const { return control.is_driven || (speed == 0 && !control.has_only_stopped); }
    /// Whether others may push it.
    bool yields() const { return !paused() && !holds() && !driven(); }
    bool follows(AgentHandle leader) const {
        return trip.type == Trip::Type::follow && trip.leader == leader;
    }
    /// The speed at which its mover takes it on.
    double pace() const { return paused() || driven() ? 0 : speed; }

    bool travelling() const { return state == State::moving || state == State::waiting; }
    bool searching() const { return request && !request->field; }
    /// Its state as a game sees it.
    AgentState shown_state() const {
        if (hindrance.jammed) return AgentState::waiting;
        if (hindrance.steps_aside) return AgentState::moving;
        if (state == State::arrived && trip.goes_on) return AgentState::waiting;
        return state == State::buried ? AgentState::stranded : static_cast<AgentState>(state);
    }
};

/// The table of agents. The planner changes them by these transitions, which also keep the counts
/// and tell the events. A Mover only reads them, and changes their walkers().
class Agents {
public:
    AgentIndex add(std::uint16_t kind, Point tile);
    void remove(AgentIndex index);
    /// The last handles of the free slots. The last of them is filled first.
    const std::vector<AgentHandle>& free_slots() const { return free_; }

    /// Some of the indices below this are free.
    AgentIndex slots() const { return static_cast<AgentIndex>(walkers_.all.size()); }
    bool exists(AgentIndex index) const { return walkers_[index].generation != 0; }
    bool contains(AgentHandle handle) const {
        // Whoever asks is about to read the rest of the walker.
        prefetch(walkers_.all.data(), handle.index);
        return handle.index < slots() && handle.generation != 0 &&
               walkers_[handle.index].generation == handle.generation;
    }
    /// Asks for what a status reads of an agent to be brought into the cache. It need not exist.
    void prefetch_status(AgentIndex index) const {
        if (index >= slots()) return;
        prefetch(&agents_[index].state);
        prefetch(&agents_[index].trip.stops);
        prefetch(&agents_[index].route);
        prefetch(&walkers_[index]);
        prefetch(&walkers_[index].generation);
    }
    /// For a pass that reads much of every agent, in order.
    void prefetch_after(AgentIndex index) const { agents_.prefetch_after(index); }
    AgentHandle handle_of(AgentIndex index) const { return {index, walkers_[index].generation}; }

    const Agent& operator[](AgentIndex index) const { return agents_[index]; }
    Walkers& walkers() { return walkers_; }
    const Walker& walker(AgentIndex index) const { return walkers_[index]; }
    const Grid& grid_of(AgentIndex index) const { return walkers_.grid_of(index); }
    const BodyOptions& body_of(AgentIndex index) const { return walkers_.body_of(index); }
    Walker walker_now(AgentIndex index) const;
    Leg leg(AgentIndex index) const { return walkers_[index].leg_at(now()); }
    /// Where it is, for those who ask.
    Waypoint place(AgentIndex index) const;
    /// The tiles of its corridor, for at most so many steps; or with none, its own tile.
    std::vector<Point> way_ahead(AgentIndex index, std::int64_t most_steps) const;
    AgentFinder& finder() const { return finder_; }
    std::uint64_t placings() const { return walkers_.placings; }
    /// How one that has arrived has ended its trip, and at which part of its goal.
    Arrival arrival(AgentIndex index) const;

    Time now() const { return walkers_.now; }
    AgentCounts counts() const { return counts_; }
    bool any_buried() const { return buried_ > 0; }
    /// How many have had no walkable way since a wall closed their last.
    int blocked() const { return blocked_; }
    int moved_by(MoverType mover) const { return moved_by_[static_cast<std::size_t>(mover)]; }
    /// The speed at which a solid agent should walk now. A follower that is close behind its leader
    /// matches that one's pace, rather than catch up and stop at every tile.
    double cruising_speed(AgentIndex index) const;
    /// The one that the settings, its kind and its control call for.
    MoverType mover_for(AgentIndex index) const;
    /// How many agents of its kind are on their way to this agent's goal.
    int fellow_travellers(AgentIndex index) const;

    // Orders.
    /// With `same_trip`, the goal has only shifted, and the record of setbacks goes on.
    void give_trip(AgentIndex index, Trip trip, bool same_trip);
    /// Changes where a patrol or a follower is bound.
    void move_goal(AgentIndex index, Point anchor, std::uint32_t stop);
    /// Sets the tile that the trip ends on. An agent that was at rest starts to wait.
    void aim(AgentIndex index, Point target, bool falls_short);
    /// The same for one that has arrived, and may stay where it is.
    void stay(AgentIndex index, Point target, bool falls_short);
    void set_pace(AgentIndex index, double speed, Control control);
    void set_mover(AgentIndex index, MoverType mover);
    void set_throttle(AgentIndex index, double throttle);
    void set_tag(AgentIndex index, std::uint64_t tag) { agents_[index].tag = tag; }
    /// Sets its Trip::place and Trip::tries. It must then plan, or be led.
    void set_place(AgentIndex index, std::optional<Point> place, int tries);

    // Requests.
    /// Replaces any request that it had.
    Ticket request(AgentIndex index, PlanRequest request);
    /// Changes its request, which keeps its turn.
    void revise(AgentIndex index, PlanReason reason, Priority priority, bool replaces);
    void withdraw(AgentIndex index);
    Ticket ticket_of(AgentIndex index) const { return {index, agents_[index].request_serial}; }
    bool holds(Ticket ticket) const {
        return ticket.index < slots() && agents_[ticket.index].request &&
               ticket_of(ticket.index) == ticket;
    }

    // Corridors.
    /// Gives it a corridor that starts where `leg` ends, and gets it moving.
    void set_off(AgentIndex index, const Leg& leg, std::shared_ptr<const Route> route,
                 std::shared_ptr<SharedField> field, const RouteEstimate& estimate);
    /// Gives one that follows a field a stretch to walk first, or with null takes that away.
    void splice(AgentIndex index, std::shared_ptr<const Route> stretch);
    void close_corridor(AgentIndex index);
    void set_estimate(AgentIndex index, const RouteEstimate& estimate);
    /// For changing any part but the `settings`, which are counted.
    RouteEstimate& estimate_of(AgentIndex index) { return agents_[index].estimate; }
    void note_plan(AgentIndex index, const Plan& plan);
    void note_blocked(AgentIndex index);
    void note_unblocked(AgentIndex index);
    /// Tells its StallGuard how far there is to go. Returns the progress at which to tell it again.
    Distance note_progress(AgentIndex index, Distance to_go);
    void set_stall_guard(AgentIndex index, StallGuard guard) { agents_[index].stall_guard = guard; }
    void set_hindrance(AgentIndex index, Hindrance hindrance);

    // Stops.
    void halt(AgentIndex index);
    void strand(AgentIndex index);
    void arrive(AgentIndex index);
    /// Has its next arrival on this trip go untold.
    void keep_quiet(AgentIndex index) { agents_[index].keeps_up = true; }
    /// Like arrive(), for one that has no order.
    void rest(AgentIndex index);
    void bury(AgentIndex index, std::shared_ptr<WallEscape> escape);

    /// Adds an event that the game is told of after this frame.
    AgentEvent& tell(AgentIndex index, AgentEvent::Type type, Time since = never);

    /// Puts it on a leg, whatever its corridor, and tells its mover.
    void put(AgentIndex index, const Leg& leg);
    void set_reported(AgentIndex index, std::optional<Point> position) {
        agents_[index].reported = position;
    }

    /// A number that changes with the settings.
    std::uint32_t settings() const { return settings_; }
    void outdate_all();

    /// Those that follow or patrol, and those that are committed. Both may list others too.
    std::vector<AgentHandle> with_standing_trips;
    std::vector<AgentHandle> committed;
    std::vector<AgentEvent> events;
    Obstacles obstacles;

    /// Whether an agent holds what its state says. That is so between the navigator's calls.
    bool is_consistent(AgentIndex index) const;

    /// Makes a table that has had no agent ready to be loaded: with so many slots, of which these
    /// are free, and with put_back() for each of the others.
    void lay_out(std::size_t slots, std::vector<AgentHandle> free_slots);
    void put_back(AgentHandle handle, std::uint16_t kind, double speed, Control control, Trip trip);
    /// What an agent is checked against when it is loaded.
    struct KindView {
        Extent map;              ///< The size that its grid had when the navigator last looked.
        bool was_reset = false;  ///< Since then.
        const SharedFields* fields = nullptr;
    };
    /// After the kinds' fields. `kinds` are by slot. A rewind takes the memory of `former`.
    void archive(Archive& io, std::span<const KindView> kinds, Agents* former);

private:
    class Recount;

    void archive_agent(Archive& io, AgentIndex index, const KindView& kind);
    void archive_ties(Archive& io, AgentIndex index, const KindView& kind);
    void keep_table(Archive& io, std::span<const KindView> kinds);
    void rewind_table(Archive& io, std::span<const KindView> kinds, Agents& former);
    void archive_trip(Archive& io, AgentIndex index, Extent map);
    void archive_corridor(Archive& io, AgentIndex index, const KindView& kind);
    void count(AgentIndex index, int change);
    void count_traveller(AgentIndex index, int change);
    void count_bound_for(std::optional<std::uint64_t> destination, int change);
    void enter(AgentIndex index, State state);
    void come_to_rest(AgentIndex index, State state);
    void set_corridor(AgentIndex index, std::shared_ptr<const Route> route,
                      std::shared_ptr<SharedField> field);
    static std::uint64_t destination_of(const Trip& trip, std::uint16_t kind);

    Walkers walkers_;
    KeptTable<Agent> agents_;
    std::vector<AgentHandle> free_;
    std::uint32_t settings_ = 0;

    // These all follow from the agents.
    AgentCounts counts_;
    int buried_ = 0;
    int blocked_ = 0;
    int with_corridor_ = 0;
    std::array<int, 3> moved_by_{};
    std::unordered_map<std::uint64_t, int> travellers_;
    mutable AgentFinder finder_{*this};
};

}  // namespace wayfare::pathing::detail
