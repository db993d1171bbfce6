#include "app/overlays/traffic_overlay.hpp"

#include <algorithm>
#include <cmath>

namespace wayfare {
namespace {

/// Quiet tiles are dimmed.
Ink heat_ink(float busyness) {
    if (busyness == 0) return {colours::backdrop, 0.55};
    return {heat_colour(std::sqrt(busyness)), 0.9};
}

}  // namespace

void draw_traffic(const MapPainter& painter, const Simulation& simulation) {
    // From afar one tile stands for a block. Four samples, each in its own row and column of the
    // block, keep thin roads from vanishing at a cost that does not grow with the map.
    const int block = static_cast<int>(std::ceil(2 / painter.tile_size()));
    const int quarter = block / 4;
    const int half = block / 2;
    const int last = 3 * block / 4;
    painter.shade(painter.visible(), [&](Point tile) {
        if (block == 1) return heat_ink(simulation.traffic(tile));
        return heat_ink(
            std::max({simulation.traffic(tile), simulation.traffic(tile + Point{half, quarter}),
                      simulation.traffic(tile + Point{quarter, half}),
                      simulation.traffic(tile + Point{last, last})}));
    });
}

}  // namespace wayfare
