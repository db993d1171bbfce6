#pragma once

#include <vector>

#include "engine/sim/simulation.hpp"

namespace wayfare {

/// Applies a command, and returns the commands that take it back, in their order. If it would
/// change nothing that a file keeps, there are none. Throws Refused.
///
/// Time is not taken back. Agents that were removed return where they stood, and those that had
/// another order take that up again from where they are.
std::vector<Command> apply_reversibly(Simulation& simulation, const Command& command);

/// Whether a command has nothing to do, such as painting what is there already.
bool changes_nothing(const Command& command, const Simulation& simulation);

/// Whether a command names agents by their numbers, or gives out numbers.
bool is_about_agents(const Command& command);

}  // namespace wayfare
