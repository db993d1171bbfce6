#pragma once

#include <vector>

#include "engine/sim/commands.hpp"

namespace wayfare {

/// The commands that would take back an edit about to be made to `world`. There are none if it
/// would change nothing, or is no edit of the map or its palette.
std::vector<Command> reversal_of(const Command& edit, const World& world);

}  // namespace wayfare
