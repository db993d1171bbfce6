#pragma once

#include <vector>

#include "engine/sim/commands.hpp"
#include "engine/world/world.hpp"

namespace wayfare {

/// The world within `area`, which may reach past its edges. New tiles are the first terrain, or
/// upstairs the air.
World resized(const World& world, Rect area);

/// Moves links, doors and spawners to a map that is `area` of theirs, and drops what falls off it.
void crop_passages(World& world, Rect area, int levels);

/// The same for agents, whose orders are cropped().
std::vector<NumberedAgent> crop_agents(std::vector<NumberedAgent> agents, Rect area);

}  // namespace wayfare
