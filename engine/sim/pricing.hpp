#pragma once

#include "engine/sim/kind.hpp"
#include "engine/sim/traffic.hpp"

namespace wayfare {

/// Brings `grid` up to date with a change of the world in `area`, as `kind` sees it, and gives
/// it the kind's body. `traffic`, if given, adds congestion.
void price_tiles(pathing::Grid& grid, const World& world, const Kind& kind, Rect area,
                 const Traffic* traffic);

}  // namespace wayfare
