#pragma once

#include <vector>

#include "engine/sim/commands.hpp"
#include "engine/world/world.hpp"

namespace wayfare {

/// The tiles that a bridge would span, on the level of `from`: `width` lanes that run from there
/// along the row or the column, as far as `towards`.
Rect bridge_span(const World& world, Point from, Point towards, int width);

/// The edits that build that bridge: a road on the level above, and a ramp at each end of each
/// lane. None if it would be shorter than three tiles.
std::vector<Command> bridge(const World& world, Point from, Point towards, int width);

}  // namespace wayfare
