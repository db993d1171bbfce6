#pragma once

#include <cstdint>
#include <optional>

#include "engine/sim/commands.hpp"
#include "pathing/navigate/reports.hpp"

namespace wayfare {

using pathing::AgentState;
using pathing::PlanReason;

/// An agent as it is shown.
struct AgentView {
    AgentId id;
    KindId kind;
    AgentState state;
    bool replanning;  ///< Whether it had a route to this goal, and a new one is being planned.
    bool shares_field = false;
    bool at_door = false;  ///< Whether it stands until a timed door lets it through.
    bool queues = false;   ///< Whether it stands for other solid agents.
    bool jammed = false;   ///< Whether no way was found to let it past them.

    bool goes_on = false;  ///< Whether arriving is only a pause for it: it has an order that lasts,
                           ///< or steps aside.
    Roaming roam;
    Point tile;
    Location at;        ///< On its route.
    Location drawn_at;  ///< The middle of its body, with its offset in the crowd.
    Location heading;   ///< The way that it faces, of any length; 0,0 before it moves.
    Location velocity;  ///< In tiles a second.
    Point goal;
    double cost_paid;
    int replans;
    std::optional<pathing::Arrival> arrival{};  ///< How its trip has ended, once it has arrived.
    std::optional<pathing::Turn> turn{};        ///< At the passage that it is coming to.
    OrderType order = OrderType::stop;          ///< What its present order is.
    int orders_queued = 0;
    std::optional<Point> breaks{};  ///< The wall or door that it is breaking or opening.
};

/// One of an agent's plans.
struct PlanRecord : pathing::Plan {
    std::int64_t tick = 0;
    pathing::SearchOptions options{};  ///< With the algorithm that `auto` chose.
};

/// The way that an agent is following.
struct AgentRoute : pathing::AgentRoute {
    pathing::SearchOptions planned_with{};  ///< With the algorithm that `auto` chose.
};

}  // namespace wayfare
