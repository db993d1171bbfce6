#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "pathing/navigate/reports.hpp"
#include "pathing/search/goal.hpp"

namespace wayfare::pathing::detail {

/// Where the planner is taking an agent. Most orders are one trip, and the OrderBook makes several
/// of the others.
struct Trip {
    /// These are numbered like OrderType.
    enum class Type : std::uint8_t { none, go, follow, patrol };

    Type type = Type::none;
    bool nearest = false;
    bool holds = false;      ///< With no other order: whether it must never be pushed.
    std::uint32_t stop = 0;  ///< The index of the stop that a patrol is bound for.
    /// Where it is bound now. For a follower that is round its leader, and for a patrol that stop.
    Goal goal{};
    std::vector<Point> stops{};
    AgentHandle leader{};

    /// Whether it is only part of the way, so that at its end the agent counts as waiting.
    bool goes_on = false;
    bool is_in_group = false;      ///< Whether its corridor is its own line among the others'.
    bool spreads = false;          ///< Whether it looks for a tile of its own in the goal.
    std::uint8_t tries = 0;        ///< How often it has looked.
    std::optional<Point> place{};  ///< The tile that it has found, and goes back to if pushed.
    /// What its end is to the agent's order, if that has another goal.
    std::optional<Arrival> arrival{};

    /// Whether it goes on after an arrival.
    bool is_standing() const { return type == Type::follow || type == Type::patrol; }

    /// Whether every tile of the goal is a short, clear walk from its anchor. An agent then heads
    /// for the anchor, which the fastest searches can take, and stops on the way.
    bool stops_short() const {
        return !place && goal.line() == Goal::Line::walk && goal.parts().size() == 1;
    }
    /// What its routes are planned to.
    Goal aim() const { return place ? *place : stops_short() ? Goal(goal.anchor()) : goal; }
    /// Whether it may end on any of several tiles that routes are planned to.
    bool has_wide_aim() const { return !place && !stops_short() && !goal.is_tile(); }
};

}  // namespace wayfare::pathing::detail
