#pragma once

/// @file
/// What a Navigator reports about its agents.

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

/// Identifies one agent of a Navigator, until the agent is removed.
struct AgentHandle {
    /// Unique among the current agents, and less than the most agents that have ever existed at
    /// once. So a game can use it as an index into its own array.
    std::uint32_t index = 0;
    /// Distinguishes agents that have had the same index; 0 means no agent.
    std::uint32_t generation = 0;

    /// Whether both identify the same agent, and an order for sorting.
    friend auto operator<=>(AgentHandle, AgentHandle) = default;
};

/// Identifies one kind of agent, until the kind is removed. The default is a Navigator's first
/// kind.
struct KindHandle {
    std::uint32_t index = 0;       ///< A slot of the navigator.
    std::uint32_t generation = 0;  ///< Distinguishes kinds that have had the same slot.

    /// Whether both identify the same kind.
    friend bool operator==(KindHandle, KindHandle) = default;
};

/// The sorts of Order.
enum class OrderType : std::uint8_t {
    stop,    ///< Stand still.
    go,      ///< See Order::go() and Order::go_together().
    follow,  ///< See Order::follow().
    patrol,  ///< See Order::patrol().
    hold,    ///< See Order::hold().
    flee,    ///< See Order::flee().
    wander,  ///< See Order::wander().
};

/// What an agent is doing.
enum class AgentState : std::uint8_t {
    moving,   ///< It has a route, though it may be standing at a timed door.
    waiting,  ///< It stands still until its route is planned, or its group catches up.
    /// It cannot reach its goal, or is walled in. It uses no budget, and sets off when a route
    /// opens.
    stranded,
    arrived,  ///< It has finished its order, or has none.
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
    Outcome outcome = Outcome::stopped;  ///< How the trip ended.
    /// The index, in the list given to Goal::any_of(), of the tile that the agent is at or nearest
    /// to.
    std::size_t goal_index = 0;

    /// Compares both members.
    friend bool operator==(Arrival, Arrival) = default;
};

/// Why an agent planned.
enum class PlanReason : std::uint8_t {
    new_goal,   ///< It got an order, or its goal moved.
    blocked,    ///< A wall closed its route.
    dearer,     ///< Its route became more costly.
    shortcut,   ///< An edit may have opened a better route.
    settings,   ///< The settings or the rules of movement changed.
    woken,      ///< Its goal became reachable.
    displaced,  ///< A wall was built over it, or it was reported off its route.
    asked,      ///< Navigator::replan() asked for it.
    timetable,  ///< Its route met a timed door, so it planned again, counting the waits.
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
        planned,      ///< It got its first `plan` for a goal.
        replanned,    ///< It got another `plan`.
        set_off,      ///< It began to move, having `waited`.
        unblocked,    ///< A wall closed its route, and it has a new one, having `waited`.
        arrived,      ///< It reached its goal, a stop of its patrol, or the agent that it follows.
        stranded,     ///< It can no longer reach its goal.
        woken,        ///< It was stranded, and can go on.
        displaced,    ///< A wall was built over it, or other agents pushed it from its place.
        jammed,       ///< It has found no way past other agents.
        lost_leader,  ///< The agent that it was to follow has been removed.
        breaking,     ///< It has begun to break the wall, or open the door, at `tile`.
        /// It has taken the time that this costs. It stands there until you remove the wall, or
        /// open the door.
        broke,
    };

    Type type = Type::arrived;  ///< What happened.
    AgentHandle agent;          ///< The agent that it happened to. It may have been removed since.
    double waited = 0;          ///< In seconds, between the starts of two calls of advance().
    Plan plan{};                ///< For `planned` and `replanned`.
    Arrival arrival{};          ///< For `arrived`.
    Point tile{};               ///< For `breaking` and `broke`.
};

/// A solid agent's turn at a passage that is too narrow for two to pass.
struct Turn {
    Point entrance;           ///< The tile by which the agent enters the passage.
    bool is_granted = false;  ///< If not, it waits for those that go the other way.
};

/// An agent at one moment.
struct AgentStatus {
    AgentState state = AgentState::arrived;  ///< What it is doing.
    KindHandle kind;                         ///< Its kind.
    Point tile;                              ///< The tile that it is in.
    Location location;                       ///< Where it is, inside that tile.
    Location heading;   ///< The way that it faces, of any length; 0,0 before it has moved.
    Location velocity;  ///< In tiles a second.
    /// The tile that it was sent to. With several goals, this is the first, or after arriving the
    /// one that it reached. With no order, it is the agent's own tile.
    Point goal;
    std::size_t stop = 0;     ///< The index of the patrol stop that it is heading for.
    double speed = 0;         ///< In cost units a second.
    double cost_paid = 0;     ///< The total cost of all that it has walked.
    bool replanning = false;  ///< Whether it had a plan for this goal, and waits for another.
    /// Whether it follows a shared flow field, which ignores the weight.
    bool shares_field = false;
    bool at_door = false;    ///< Whether it stands until a timed door lets it through.
    bool walled_in = false;  ///< Whether it is `stranded` inside a wall that was built over it.
    bool paused = false;     ///< See Navigator::set_paused().
    bool holds = false;      ///< See Navigator::hold().
    bool driven = false;     ///< See Navigator::set_driven().
    // For solid agents.
    bool queues = false;  ///< Whether it stands because others are in its way.
    bool steps_aside =
        false;  ///< Whether it has done what it was told, and is `moving` only to let others by.
    bool jammed = false;  ///< Whether it is `waiting` because no way past other agents was found.

    std::optional<Turn> turn{};  ///< At the passage that it is coming to, if any.

    OrderType order = OrderType::stop;  ///< What its present order is.
    int orders_queued = 0;              ///< How many come after that.
    std::optional<Point> breaks{};      ///< The wall or door that it is breaking or opening.

    std::optional<Arrival> arrival{};  ///< Nothing unless its state is `arrived`.
};

/// What a queue of solid agents is waiting for.
enum class QueueCause : std::uint8_t {
    gap,    ///< A narrow place, such as a gate, a doorway or a bridge.
    link,   ///< A link, such as stairs.
    door,   ///< A timed door, or a wall that has to be broken.
    goal,   ///< Room at a goal that they share.
    crowd,  ///< Each other, on open ground.
};

/// The names of the causes.
template <>
struct Names<QueueCause> {
    /// In order of their values.
    static constexpr auto all =
        std::to_array<std::string_view>({"gap", "link", "door", "goal", "crowd"});
};

/// The solid agents that wait for one place, however far from it they stand.
struct Queue {
    Point place;                         ///< The middle of what they wait for.
    QueueCause cause = QueueCause::gap;  ///< What is there.
    std::vector<AgentHandle> waiting{};  ///< At the count. They may have been removed since.
    int passed = 0;                      ///< How many have got through since the count before.
    /// The seconds lost since the count before. It can be negative at a link, where the time in the
    /// queue turns out to be part of the crossing.
    double lost = 0;
};

/// One count of all the queues.
struct QueueCount {
    bool is_new = false;          ///< Whether the last advance() made it.
    double seconds = 0;           ///< Since the count before.
    double lost = 0;              ///< The seconds lost in that time, outside queues too.
    std::vector<Queue> queues{};  ///< In order of their places.
};

/// A period in which a solid agent was held up.
struct Holdup {
    AgentHandle agent;  ///< The delayed agent. It may have been removed since.
    Point place;        ///< That of its Queue. If it was in none, where it was last held up.
    double lasted = 0;  ///< In seconds.
    double lost = 0;    ///< The seconds lost to standing, slowing and stepping aside.
};

/// The route that an agent is following, as far as it can be walked now.
struct AgentRoute {
    std::vector<Point> tiles;      ///< From the tile that it is on or heading for.
    std::vector<Location> points;  ///< The line that it will walk, from where it is.
    double cost = 0;               ///< Of that line, on the map as it is now.
    bool older_than_edit = false;  ///< Whether the map has changed since it was planned.
    /// Whether this is only a temporary route towards the goal, to walk while the agent waits in a
    /// long queue for planning.
    bool head_start = false;
};

/// How many agents are in each state, and how far behind the planning is.
struct AgentCounts {
    int total = 0;       ///< All of them.
    int moving = 0;      ///< See AgentState.
    int waiting = 0;     ///< See AgentState.
    int stranded = 0;    ///< See AgentState.
    int arrived = 0;     ///< See AgentState.
    int queued = 0;      ///< Agents whose search has not finished.
    int outdated = 0;    ///< Agents whose route was planned under other settings.
    int sharing = 0;     ///< Agents that follow a shared flow field.
    int jammed = 0;      ///< Waiting agents that are jammed.
    int controlled = 0;  ///< Agents that are paused, hold their ground or are driven.
};

}  // namespace wayfare::pathing
