#pragma once

#include "engine/sim/kind.hpp"
#include "engine/sim/traffic.hpp"

namespace wayfare {

/// Brings `grid` up to date with a change of the world in `area`, as `kind` sees it. A tile is
/// open to a wide kind only where all of its body fits. `traffic`, if given, adds congestion.
void lay_footing(pathing::Grid& grid, const World& world, const Kind& kind, Rect area,
                 const Traffic* traffic);

}  // namespace wayfare
