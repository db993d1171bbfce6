#include "app/overlays/pin_overlay.hpp"

#include <algorithm>
#include <string>

#include "engine/study/narration.hpp"

namespace wayfare {
namespace {

constexpr Rgb pin_colour = 0xff8c2e;

void draw_network(const MapPainter& painter, std::span<const pathing::Edge> edges) {
    const Rect near_view = painter.visible().grown(2);
    const auto stroke = [&](float thickness, Ink ink) {
        for (const auto& [from, to] : edges) {
            if (near_view.contains(from)) {
                painter.line(centre_of(from), centre_of(to), thickness, ink);
            }
        }
    };
    stroke(5.5F, colours::backdrop);
    stroke(3, pin_colour);
}

void draw_range(const MapPainter& painter, const TilePages<std::optional<float>>& costs,
                double range) {
    painter.shade(costs.written(), [&](Point tile) {
        const std::optional<float> cost = costs.at(tile);
        if (!cost) return Ink{};
        const auto outwards = static_cast<std::uint32_t>(256 * std::min(*cost / range, 1.0));
        return Ink{mix(0xffe9a8, pin_colour, outwards), 0.6};
    });
    if (painter.tile_size() < 36) return;
    for_each_tile(intersection(painter.visible(), costs.written()), [&](Point tile) {
        if (const std::optional<float> cost = costs.at(tile)) {
            painter.text({static_cast<double>(tile.x), tile.y + 0.3},
                         spell_cost(*cost, *cost < 100 ? 1 : 0), 13, colours::backdrop);
        }
    });
}

}  // namespace

void draw_pin_answer(const MapPainter& painter, const PinAnswer& answer, double range) {
    draw_range(painter, answer.costs, range);
    draw_network(painter, answer.edges);
    painter.route(answer.route, pin_colour, 3);
}

void draw_pins(const MapPainter& painter, std::span<const Point> pins,
               std::span<const Point> stops) {
    for (const Point pin : pins) {
        const auto stop = std::ranges::find(stops, pin);
        const bool numbered = stop != stops.end();
        painter.badge(centre_of(pin), numbered ? std::to_string(stop - stops.begin() + 1) : "",
                      pin_colour);
        if (!numbered) painter.disc(centre_of(pin), 3.5F, colours::backdrop);
    }
}

}  // namespace wayfare
