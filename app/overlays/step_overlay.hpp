#pragma once

#include "engine/gfx/map_painter.hpp"
#include "engine/study/timeline.hpp"

namespace wayfare {

/// The size of a tile at which its numbers are easy to read.
inline constexpr float readable_tile_size = 84;

/// Tints the open and closed tiles as they stood after a step.
void draw_step_tiles(const MapPainter& painter, const SearchLog& log, int step);

/// The tile that a step expanded with the way to it, or at the end the route. Close up, also each
/// tile's g, h and f and an arrow to its parent.
void draw_step_details(const MapPainter& painter, const Timeline& timeline, int step);

}  // namespace wayfare
