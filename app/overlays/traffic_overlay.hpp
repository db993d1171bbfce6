#pragma once

#include "engine/gfx/map_painter.hpp"
#include "engine/sim/simulation.hpp"

namespace wayfare {

/// Shades the tiles in view by how busy they have been lately.
void draw_traffic(const MapPainter& painter, const Simulation& simulation);

}  // namespace wayfare
