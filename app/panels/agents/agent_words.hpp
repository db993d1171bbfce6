#pragma once

#include <optional>
#include <string>

#include "engine/sim/agent_view.hpp"

// What the panel says about agents.
namespace wayfare {

std::string describe_counts(const AgentCounts& counts);
std::string describe_state(const AgentView& agent);
std::string describe_turn(const std::optional<pathing::Turn>& turn);
std::string describe_arrival(pathing::Arrival arrival, const Order& order);
/// `order` is the agent's present one.
std::string describe_order(const AgentView& agent, const Order& order);

}  // namespace wayfare
