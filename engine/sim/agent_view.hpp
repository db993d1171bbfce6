#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/sim/commands.hpp"

namespace wayfare {

enum class AgentState : std::uint8_t {
    moving,    ///< It has a way to follow.
    waiting,   ///< It stands until it gets one.
    stranded,  ///< Its goal cannot be reached.
    arrived,
};

/// Why an agent planned.
enum class PlanReason : std::uint8_t {
    new_goal,
    blocked,    ///< A wall closed its route.
    dearer,     ///< Its route became dearer.
    shortcut,   ///< An edit may have opened a better way.
    settings,   ///< The settings or its kind changed.
    woken,      ///< Its goal became reachable.
    displaced,  ///< It was painted over.
    asked,      ///< A command asked for it.
};

/// An agent as it is shown.
struct AgentView {
    AgentId id;
    KindId kind;
    AgentState state;
    bool replanning;  ///< Whether it had a route to this goal, and a new one is being planned.
    Roaming roam;
    Point tile;
    Location at;        ///< On its route.
    Location drawn_at;  ///< The middle of its body, with its offset in the crowd.
    Location heading;   ///< Its last direction of travel, of any length; 0,0 before it moves.
    Point goal;
    double cost_paid;
    int replans;
};

/// One of an agent's plans.
struct PlanRecord {
    std::int64_t tick;
    PlanReason reason;
    pathing::Algorithm algorithm;
    Point from;
    double cost;  ///< From `from` to the goal, at that time.
    std::int64_t expanded;
};

/// The way that an agent is following.
struct AgentRoute {
    std::vector<Point> tiles;      ///< From the tile it is on or heading for, to where it ends.
    std::vector<Location> points;  ///< The line to draw, from where the agent is.
    double cost = 0;               ///< Of `points`, on the map as it is now.
    bool older_than_edit = false;  ///< Whether the map has changed since it was planned.
    pathing::SearchOptions planned_with{};  ///< With the algorithm that `auto` chose.
};

}  // namespace wayfare

template <>
struct wayfare::pathing::Names<wayfare::AgentState> {
    static constexpr auto all =
        std::to_array<std::string_view>({"moving", "waiting", "stranded", "arrived"});
};
