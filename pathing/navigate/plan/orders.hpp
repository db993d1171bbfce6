#pragma once

#include "pathing/navigate/plan/planner.hpp"

namespace wayfare::pathing::detail {

/// Gives an agent an order. It keeps to the way that it has while that still brings it nearer.
void give_order(Agents& agents, Planner& planner, AgentIndex index, Order order);

/// Sends patrols on from their stops, and followers after their leaders.
void carry_on_standing_orders(Agents& agents, Planner& planner);

}  // namespace wayfare::pathing::detail
