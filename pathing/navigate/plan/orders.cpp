#include "pathing/navigate/plan/orders.hpp"

#include <algorithm>

namespace wayfare::pathing::detail {
namespace {

bool is_repeat(const Order& order, const Order& before) {
    // The goal of a standing order moves on by itself.
    return order.type == before.type && order.nearest == before.nearest &&
           order.holds == before.holds && order.stops == before.stops &&
           order.leader == before.leader &&
           (order.is_standing() ? order.goal.range() == before.goal.range()
                                : order.goal == before.goal);
}

/// Whether a goal has moved by so little, for one at `from`, that it hardly changes the way there.
bool has_only_shifted(Point from, Point before, Point goal) {
    constexpr std::int64_t fraction = 8;
    return squared_tiles_apart(before, goal) * fraction * fraction <=
           squared_tiles_apart(from, goal);
}

void follow_leader(Agents& agents, Planner& planner, AgentIndex index) {
    const Agent& agent = agents[index];
    const Walker& walker = agents.walker(index);
    if (!agents.contains(agent.order.leader)) return give_order(agents, planner, index, {});
    const Point goal = agents.place(agent.order.leader.index).tile();
    if (goal == agent.order.goal.anchor()) return;
    agents.move_goal(index, goal, 0);
    if (agent.state == State::moving && has_only_shifted(walker.tile(), walker.target, goal))
        return;
    planner.plan(index, PlanReason::new_goal);
}

void go_to_next_stop(Agents& agents, Planner& planner, AgentIndex index) {
    const Order& order = agents[index].order;
    if (agents[index].state != State::arrived) return;
    const auto stop = static_cast<std::uint32_t>((order.stop + 1) % order.stops.size());
    agents.move_goal(index, order.stops[stop], stop);
    planner.plan(index, PlanReason::new_goal);
}

}  // namespace

void give_order(Agents& agents, Planner& planner, AgentIndex index, Order order) {
    const Agent& agent = agents[index];
    if (is_repeat(order, agent.order)) return;

    const Point from = agents.walker(index).tile();
    const Point before = agent.order.goal.anchor();
    const Point goal = order.goal.anchor();
    const bool is_nearer = agent.travelling() && order.type != Order::Type::none &&
                           squared_tiles_apart(before, goal) <= squared_tiles_apart(from, goal);
    constexpr std::int64_t nudge = 2;
    const bool same_trip =
        agent.state != State::arrived && (squared_tiles_apart(before, goal) <= nudge * nudge ||
                                          has_only_shifted(from, before, goal));
    if (!is_nearer) planner.close_corridor(index);
    const bool sets_out = order.type != Order::Type::none && agent.state == State::arrived;
    agents.give_order(index, std::move(order), same_trip);
    // Even one that is there already tells that it has arrived.
    if (sets_out) agents.aim(index, from, false);
    planner.plan(index, PlanReason::new_goal);
}

void carry_on_standing_orders(Agents& agents, Planner& planner) {
    std::vector<AgentHandle>& listed = agents.with_standing_orders;
    std::erase_if(listed, [&](AgentHandle handle) {
        return !agents.contains(handle) || !agents[handle.index].order.is_standing();
    });
    std::ranges::sort(listed, {}, &AgentHandle::index);
    listed.erase(std::unique(listed.begin(), listed.end()), listed.end());
    for (const AgentHandle handle : listed) {
        const bool follows = agents[handle.index].order.type == Order::Type::follow;
        (follows ? follow_leader : go_to_next_stop)(agents, planner, handle.index);
    }
}

}  // namespace wayfare::pathing::detail
