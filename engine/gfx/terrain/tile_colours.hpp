#pragma once

#include "engine/gfx/canvas.hpp"
#include "engine/world/world.hpp"

namespace wayfare {

/// A tile's colour from afar.
Rgb tile_colour(const World& world, Point tile);

/// Whether a tile is seen from a level: through air, or as a bridge just above.
bool shows_from(const World& world, Point tile, int level);

}  // namespace wayfare
