#pragma once

#include <string>

#include "engine/sim/simulation.hpp"

namespace wayfare {

/// What the Edit menu calls a command that is about to be carried out, such as "Remove 3 agents".
std::string name_of_edit(const Command& command, const Simulation& simulation);

}  // namespace wayfare
