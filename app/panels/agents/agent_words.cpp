#include "app/panels/agents/agent_words.hpp"

#include <fmt/format.h>

#include "app/panels/widgets/widgets.hpp"

namespace wayfare {
namespace {

std::string describe_goal(const pathing::Goal& goal, Point tile, bool has_arrived) {
    std::string place = spell(tile);
    if (goal.parts().front().area() > 1) place = "the area at " + place;
    if (goal.parts().size() > 1 && !has_arrived)
        place = fmt::format("any of {}", goal.parts().size());
    if (goal.needs_sight()) return "in sight of " + place;
    return goal.range() > 0 ? fmt::format("within {:g} of {}", goal.range(), place) : place;
}

}  // namespace

std::string describe_counts(const AgentCounts& counts) {
    std::string words = ui::grouped(counts.moving) + " moving";
    for (const auto& [count, state] : {std::pair{counts.waiting - counts.jammed, "waiting"},
                                       {counts.jammed, "jammed"},
                                       {counts.stranded, "stranded"},
                                       {counts.arrived, "arrived"}}) {
        if (count > 0) words += fmt::format(", {} {}", ui::grouped(count), state);
    }
    return words;
}

std::string describe_state(const AgentView& agent) {
    if (agent.jammed) return "in a jam";
    if (agent.at_door) return "waiting at a door";
    if (agent.breaks) return "breaking through " + spell(*agent.breaks);
    if (agent.state == AgentState::arrived && agent.arrival &&
        agent.arrival->outcome == pathing::Outcome::nearest)
        return "stopped short";
    return std::string(agent.queues ? "in a queue" : pathing::name_of(agent.state));
}

std::string describe_turn(const std::optional<pathing::Turn>& turn) {
    if (!turn) return "no passage ahead";
    return (turn->is_granted ? "its own, at " : "oncoming, at ") + spell(turn->entrance);
}

std::string describe_arrival(pathing::Arrival arrival, const Order& order) {
    switch (arrival.outcome) {
        case pathing::Outcome::reached:
            if (order.goal.parts().size() < 2) return "reached its goal";
            return fmt::format("reached goal {} of {}", arrival.goal_index + 1,
                               order.goal.parts().size());
        case pathing::Outcome::nearest:
            return "as near as it can get";
        case pathing::Outcome::gathered:
            return "in the crowd at its goal";
        default:
            return "stopped";
    }
}

std::string describe_order(const AgentView& agent, const Order& order) {
    switch (order.type) {
        case OrderType::go:
            return (order.group ? "go together to " : "go to ") +
                   describe_goal(order.goal,
                                 order.goal.parts().size() > 1 ? agent.goal : order.goal.anchor(),
                                 agent.arrival.has_value());
        case OrderType::follow:
            return fmt::format("follow agent {}", order.agents.front().index);
        case OrderType::patrol:
            return "patrol, next to " + spell(agent.goal);
        case OrderType::hold:
            return "hold its ground";
        case OrderType::flee:
            return fmt::format("flee to {:g} tiles away", order.distance);
        case OrderType::wander:
            return "wander round " + spell(order.goal.anchor());
        default:
            return "none";
    }
}

}  // namespace wayfare
