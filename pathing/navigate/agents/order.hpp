#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "pathing/navigate/reports.hpp"

namespace wayfare::pathing::detail {

/// What an agent was told to do.
struct Order {
    enum class Type : std::uint8_t { none, go, follow, patrol };

    Type type = Type::none;
    bool nearest = false;
    std::uint32_t stop = 0;  ///< The place that a patrol is bound for.
    /// Where it is bound now: the first goal, the leader's tile, or that stop.
    Point goal{};
    std::vector<Point> places{};  ///< The other goals, or all the stops.
    AgentHandle leader{};
    double within = 0;

    bool is_standing() const { return type == Type::follow || type == Type::patrol; }
    bool has_other_goals() const { return type == Type::go && !places.empty(); }
    /// Whether it leads to one fixed tile, so that a crowd can share the way there.
    bool can_be_shared() const {
        return type == Type::patrol || (type == Type::go && places.empty());
    }
    Query query_from(Point from) const {
        return {from, goal, has_other_goals() ? places : std::vector<Point>{}, nearest};
    }

    void archive(auto& io) {
        io.choice(type, Type::patrol);
        if (type != Type::none) io(nearest, stop, goal, places, leader, within);
    }
};

}  // namespace wayfare::pathing::detail
