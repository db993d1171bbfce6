#pragma once

#include <optional>
#include <string>

#include "engine/sim/commands.hpp"

namespace wayfare {

/// Why these kinds cannot plan with these settings, on a map that is `flat` or not; nothing if they
/// can.
std::optional<std::string> refusal(const Settings& settings, const std::vector<Kind>& kinds,
                                   bool flat);

/// Why a simulation of this world cannot carry out `command`, or nothing if it can.
std::optional<std::string> refusal(const Command& command, const World& world,
                                   const std::vector<Kind>& kinds, const Settings& settings,
                                   std::size_t agent_count);

/// Why an order cannot be given when at most `spawned` agents have ever been.
std::optional<std::string> unknown_agent(const Order& order, std::size_t spawned);

}  // namespace wayfare
