#pragma once

#include "engine/gfx/map_painter.hpp"
#include "engine/sim/simulation.hpp"

namespace wayfare {

/// Shades the tiles in view by how busy they have been lately.
void draw_traffic(const MapPainter& painter, const Simulation& simulation);

/// A glow round each choke: wider for a longer queue, and brighter for more time lost. The worst
/// must be first.
void draw_choke_heat(const MapPainter& painter, std::span<const Choke> chokes);

}  // namespace wayfare
