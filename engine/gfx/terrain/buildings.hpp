#pragma once

#include "engine/gfx/terrain/scenery.hpp"

namespace wayfare {

/// The strip just inside one side of a block.
Rect strip_along(Rect block, Point side, int depth);

/// The shadow that a level's floors and bridges cast on those below. It goes under them.
void paint_shadow_below(Canvas& canvas, const Scenery& scenery);

/// The shadows of walls and houses, on the open tiles beside them.
void paint_wall_shadows(Canvas& canvas, const Scenery& scenery);

/// Masonry, roofs and bridges' rails. Each keeps exactly to its tiles.
void paint_buildings(Canvas& canvas, const Scenery& scenery);

}  // namespace wayfare
