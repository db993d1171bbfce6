#pragma once

#include <span>

#include "engine/sim/habitat.hpp"
#include "engine/sim/traffic.hpp"

namespace wayfare {

/// Moves every agent for one tick, sends roamers on from their goals, and counts the states.
/// Each leg is checked against the grid as it starts, so no agent enters a wall, however far
/// behind the planning is.
void walk_agents(Population& population, Habitats& habitats, Traffic& traffic,
                 std::span<const Point> towns);

}  // namespace wayfare
