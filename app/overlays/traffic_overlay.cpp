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

void draw_choke_heat(const MapPainter& painter, std::span<const Choke> chokes) {
    // Against a few seconds at least, so that a level with no trouble shows none.
    const double worst = chokes.empty() ? 0 : std::max(chokes.front().lost, 10.0);
    for (std::size_t rank = chokes.size(); rank-- > 0;) {
        const Choke& choke = chokes[rank];
        const double radius =
            std::max(2 + std::sqrt(choke.longest_queue) / 2, 12.0 / painter.tile_size());
        const double heat = std::sqrt(choke.lost / worst);
        painter.shade(
            Rect{choke.at.x, choke.at.y, 1, 1}.grown(static_cast<int>(radius)), [&](Point tile) {
                const double here =
                    heat * std::max(0.0, 1 - std::hypot(tile.x - choke.at.x, tile.y - choke.at.y) /
                                                 radius);
                return Ink{heat_ink(static_cast<float>(here * 0.99)).rgb,
                           std::min(0.8, 1.6 * here)};
            });
    }
}

}  // namespace wayfare
