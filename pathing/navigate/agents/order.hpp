#pragma once

#include <cstdint>
#include <vector>

#include "pathing/navigate/reports.hpp"
#include "pathing/search/goal.hpp"

namespace wayfare::pathing::detail {

/// What an agent was told to do.
struct Order {
    enum class Type : std::uint8_t { none, go, follow, patrol };

    Type type = Type::none;
    bool nearest = false;
    bool holds = false;      ///< With no other order: whether it must never be pushed.
    std::uint32_t stop = 0;  ///< The index of the stop that a patrol is bound for.
    /// Where it is bound now. For a follower that is round its leader, and for a patrol that stop.
    Goal goal{};
    std::vector<Point> stops{};
    AgentHandle leader{};

    /// Whether it goes on after an arrival.
    bool is_standing() const { return type == Type::follow || type == Type::patrol; }

    /// Whether every tile of the goal is a short, clear walk from its anchor. An agent then heads
    /// for the anchor, which the fastest searches can take, and stops on the way.
    bool stops_short() const { return goal.line() == Goal::Line::walk; }
    /// What its routes are planned to.
    Goal aim() const { return stops_short() ? Goal(goal.anchor()) : goal; }
    /// Whether it may end on any of several tiles that routes are planned to.
    bool has_wide_aim() const { return !stops_short() && !goal.is_tile(); }
};

}  // namespace wayfare::pathing::detail
