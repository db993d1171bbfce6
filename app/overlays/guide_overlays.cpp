#include <algorithm>
#include <cmath>
#include <string>

#include "app/overlays/overlays.hpp"
#include "pathing/guide/guide_view.hpp"

namespace wayfare {
namespace {

/// One of the squares that a guide cuts the map into. Its neighbours draw its other two sides.
void draw_square(const MapPainter& painter, Rect area, bool behind) {
    if (behind) painter.fill(area, {colours::bad, 0.35});
    const Point corner = pixel_at(painter.camera().to_screen({1.0 * area.x, 1.0 * area.y}));
    const Rect pixels = painter.camera().pixels_of(area.grown(-1));
    const int reach = static_cast<int>(painter.camera().zoom);
    painter.canvas().fill({corner.x, corner.y, pixels.width + reach, 1}, {colours::white, 0.45});
    painter.canvas().fill({corner.x, corner.y, 1, pixels.height + reach}, {colours::white, 0.45});
}

}  // namespace

void draw_landmarks(const MapPainter& painter, const pathing::Guides& guides) {
    int number = 0;
    for (const auto& landmark : pathing::view_landmarks(guides)) {
        painter.badge(centre_of(landmark.tile), std::to_string(++number),
                      landmark.usable ? 0x7048e8 : colours::quiet);
    }
}

void draw_sectors(const MapPainter& painter, const pathing::Guides& guides) {
    if (painter.tile_size() < 0.3F) return;
    const float portal_radius = std::clamp(painter.tile_size() * 0.25F, 1.3F, 5.0F);
    for (const auto& sector : pathing::view_sectors(guides, painter.visible())) {
        draw_square(painter, sector.area, sector.awaits_repair);
        if (painter.tile_size() < 1.5F) continue;
        for (const Point portal : sector.portals) {
            painter.disc(centre_of(portal), portal_radius, colours::open_tile);
        }
    }
}

void draw_blocks(const MapPainter& painter, const pathing::Guides& guides) {
    if (painter.tile_size() < 0.3F) return;
    for (const auto& block : pathing::view_blocks(guides, painter.visible())) {
        draw_square(painter, block.area, block.swept);
    }
}

void draw_flow(const MapPainter& painter, const pathing::FlowField& field) {
    const int step = static_cast<int>(std::ceil(24 / painter.tile_size()));
    const Rect visible = painter.visible();
    for (int y = visible.y - visible.y % step; y < visible.bottom(); y += step) {
        for (int x = visible.x - visible.x % step; x < visible.right(); x += step) {
            const std::optional<Point> next = field.next({x, y});
            if (!next || level_of(*next) != level_of(visible)) continue;
            const Point way = *next - Point{x, y};
            const double half = 0.3 * step / std::hypot(way.x, way.y);
            painter.arrow({x - way.x * half, y - way.y * half},
                          {x + way.x * half, y + way.y * half}, 1.4F, {colours::white, 0.8});
        }
    }
    painter.badge(centre_of(field.goal()), "F", 0x1c7ed6);
}

}  // namespace wayfare
