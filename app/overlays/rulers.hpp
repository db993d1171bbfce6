#pragma once

#include <optional>

#include "engine/gfx/map_painter.hpp"

namespace wayfare {

/// Rulers with the columns along the top of the view and the rows down its left, and close up the
/// lines between tiles. `marked` is a tile to point out on both.
void draw_rulers(const MapPainter& painter, std::optional<Point> marked = {});

}  // namespace wayfare
