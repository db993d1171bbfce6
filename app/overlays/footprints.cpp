#include "app/overlays/footprints.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "app/overlays/overlays.hpp"

namespace wayfare {
namespace {

/// The sides of its visible tiles that touch no other tile of the shape.
std::vector<std::array<Location, 2>> edges_of_shape(std::span<const Rect> shape, Rect visible) {
    std::vector<std::array<Location, 2>> edges;
    const auto holds = [&](Point tile) {
        return std::ranges::any_of(shape, [&](Rect block) { return block.contains(tile); });
    };
    for (const Rect block : shape) {
        for_each_tile(intersection(block, visible), [&](Point tile) {
            for (const Point out : std::span(arrow_steps).subspan(1)) {
                if (block.contains(tile + out) || holds(tile + out)) continue;
                const Location middle{tile.x + out.x / 2.0, tile.y + out.y / 2.0};
                edges.push_back({{{middle.x - out.y / 2.0, middle.y - out.x / 2.0},
                                  {middle.x + out.y / 2.0, middle.y + out.x / 2.0}}});
            }
        });
    }
    return edges;
}

}  // namespace

void draw_footprint(const MapPainter& painter, std::span<const Rect> shape, Rgb colour) {
    if (painter.tile_size() < least_tile_for_costs) {
        for (const Rect block : shape) {
            painter.canvas().fill(painter.camera().pixels_of(block).grown(1),
                                  {colours::white, 0.45});
        }
        for (const Rect block : shape) painter.fill(block, {colour, 0.75});
        return;
    }
    for (const Rect block : shape) painter.fill(block, {colour, 0.2});
    const auto edges = edges_of_shape(shape, painter.visible());
    for (const auto& [from, to] : edges) painter.line(from, to, 4.5F, colours::white);
    for (const auto& [from, to] : edges) painter.line(from, to, 2.5F, colour);
}

}  // namespace wayfare
