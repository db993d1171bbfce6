#pragma once

/// @file
/// What a Navigator tells of its agents.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "pathing/grid/point.hpp"
#include "pathing/schedule/names.hpp"
#include "pathing/search/options.hpp"

namespace wayfare::pathing {

/// Stands for one agent of a Navigator, until it is removed.
struct AgentHandle {
    /// No other agent has it at the same time, and it stays below the most that there have been at
    /// once. So a game can keep its own data in an array.
    std::uint32_t index = 0;
    std::uint32_t generation = 0;  ///< Tells this use of the index from others; 0 is no agent.

    /// Whether both stand for the same agent.
    friend bool operator==(AgentHandle, AgentHandle) = default;
};

/// Stands for one kind of agent, until it is removed. By default it is a Navigator's first kind.
struct KindHandle {
    std::uint32_t index = 0;       ///< A slot of the navigator.
    std::uint32_t generation = 0;  ///< Tells this use of the slot from others.

    /// Whether both stand for the same kind.
    friend bool operator==(KindHandle, KindHandle) = default;
};

/// What an agent is doing.
enum class AgentState : std::uint8_t {
    moving,    ///< It has a way to follow, though it may be standing at a timed door.
    waiting,   ///< It stands until it gets one.
    stranded,  ///< Its goal cannot be reached, or it is walled in. It costs no work, and will wake.
    arrived,   ///< It has done what it was told, or was told nothing.
};

/// The names of the states.
template <>
struct Names<AgentState> {
    /// In order of their values.
    static constexpr auto all =
        std::to_array<std::string_view>({"moving", "waiting", "stranded", "arrived"});
};

/// How a trip has ended.
enum class Outcome : std::uint8_t {
    reached,   ///< The agent is at its goal.
    nearest,   ///< It cannot reach its goal, and is as near as it can get.
    gathered,  ///< Other solid agents fill its goal, and it stands in the crowd round them.
    stopped,   ///< It has no order.
};

/// The names of the outcomes.
template <>
struct Names<Outcome> {
    /// In order of their values.
    static constexpr auto all =
        std::to_array<std::string_view>({"reached", "nearest", "gathered", "stopped"});
};

/// How and where a trip has ended.
struct Arrival {
    Outcome outcome = Outcome::stopped;  ///< How.
    /// Which goal the agent is at, or nearest to: its index among those of Goal::any_of().
    std::size_t goal_index = 0;

    /// Compares both members.
    friend bool operator==(Arrival, Arrival) = default;
};

/// Why an agent planned.
enum class PlanReason : std::uint8_t {
    new_goal,   ///< It got an order, or its goal moved.
    blocked,    ///< A wall closed its route.
    dearer,     ///< Its route became dearer.
    shortcut,   ///< An edit may have opened a better way.
    settings,   ///< The settings or the rules of movement changed.
    woken,      ///< Its goal became reachable.
    displaced,  ///< It was painted over, or reported off its route.
    asked,      ///< Navigator::replan() asked for it.
    timetable,  ///< Its route met a timed door, so it planned again by the clock.
};

/// One plan that was made for an agent.
struct Plan {
    PlanReason reason = PlanReason::new_goal;  ///< Why it was made.
    Algorithm algorithm = Algorithm::astar;    ///< What made it: `flow_field` if it is shared.
    Point from;                                ///< Where it starts.
    double cost = 0;                           ///< From there to its end, when it was made.
    std::int64_t expanded = 0;                 ///< How many nodes its search expanded.
};

/// Something that happened to an agent.
struct AgentEvent {
    /// What can happen.
    enum class Type : std::uint8_t {
        planned,    ///< It got its first `plan` for a goal.
        replanned,  ///< It got another `plan`.
        set_off,    ///< It began to move, having `waited`.
        unblocked,  ///< It has a way again, having `waited` since a wall closed its last.
        arrived,    ///< It reached its goal, a stop of its patrol, or the agent that it follows.
        stranded,   ///< It can no longer reach its goal.
        woken,      ///< It was stranded, and can go on.
    };

    Type type = Type::arrived;  ///< What happened.
    AgentHandle agent;          ///< To whom. It may have been removed since.
    double waited = 0;          ///< In seconds, from the start of one advance() to another's.
    Plan plan{};                ///< For `planned` and `replanned`.
    Arrival arrival{};          ///< For `arrived`.
};

/// An agent at one moment.
struct AgentStatus {
    AgentState state = AgentState::arrived;  ///< What it is doing.
    KindHandle kind;                         ///< Its kind.
    Point tile;                              ///< The tile that it is in.
    Location location;                       ///< Where it is, inside that tile.
    Location heading;  ///< Its last direction, of any length; 0,0 before it has one.
    Point goal;  ///< Where it was sent. Of several goals this is the first, and once it has arrived
                 ///< the one that it
                 ///< reached. With no order it is its own tile.
    std::size_t stop = 0;       ///< The stop of its patrol that it is bound for.
    double speed = 0;           ///< In cost units a second.
    double cost_paid = 0;       ///< For all that it has walked.
    bool replanning = false;    ///< Whether it had a plan for this goal, and waits for another.
    bool shares_field = false;  ///< Whether it follows a crowd's flow field, which has no weight.
    bool at_door = false;       ///< Whether it stands until a timed door lets it through.
    bool walled_in = false;     ///< Whether it is `stranded` inside a wall that was built over it.
    // For solid agents.
    bool queues = false;  ///< Whether it stands because others are in its way.
    bool steps_aside =
        false;  ///< Whether it has done what it was told, and is `moving` only to let others by.
    bool jammed = false;  ///< Whether it is `waiting`, as no moves were found that would let it on.

    std::optional<Arrival> arrival{};  ///< Nothing unless its state is `arrived`.
};

/// A stretch in which others kept a solid agent from going straight on.
struct Holdup {
    AgentHandle agent;  ///< Who was held up. It may have been removed since.
    Point place;        ///< What the queue was for: the narrowest tile near where it ended.
    double lasted = 0;  ///< In seconds.
    double lost = 0;    ///< How many of those it lost, to standing, slowing and stepping aside.
};

/// The way that an agent is following, as far as that can be walked now.
struct AgentRoute {
    std::vector<Point> tiles;      ///< From the tile that it is on or heading for.
    std::vector<Location> points;  ///< The line that it will walk, from where it is.
    double cost = 0;               ///< Of that line, on the map as it is now.
    bool older_than_edit = false;  ///< Whether the map has changed since it was planned.
    /// Whether it only leads towards the goal, while a long queue keeps the agent from its plan.
    bool head_start = false;
};

/// How many agents are in each state, and how far behind the planning is.
struct AgentCounts {
    int total = 0;     ///< All of them.
    int moving = 0;    ///< See AgentState.
    int waiting = 0;   ///< See AgentState.
    int stranded = 0;  ///< See AgentState.
    int arrived = 0;   ///< See AgentState.
    int queued = 0;    ///< Those whose search has not ended.
    int outdated = 0;  ///< Those whose way was planned under other settings.
    int sharing = 0;   ///< Those that follow a crowd's flow field.
    int jammed = 0;    ///< Those of the waiting that are jammed.
};

}  // namespace wayfare::pathing
