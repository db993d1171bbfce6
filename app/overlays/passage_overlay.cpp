#include <algorithm>
#include <array>
#include <cmath>

#include "app/overlays/overlays.hpp"
#include "engine/gfx/terrain/tile_colours.hpp"

namespace wayfare {
namespace {

constexpr Rgb link_colour = 0x9d7bff;
constexpr Rgb door_colour = 0xb5651d;

/// From afar, only every few tiles along a street get one.
void draw_arrows(const MapPainter& painter, const World& world) {
    const Rect visible = painter.visible();
    if (painter.tile_size() < 2 || visible.empty() || !world.map.has_arrows(level_of(visible)))
        return;

    const int every = static_cast<int>(std::ceil(16 / painter.tile_size()));
    const double size = std::max(0.2, 2.2 / painter.tile_size());
    const float thickness = std::clamp(painter.tile_size() / 10, 1.2F, 4.0F);
    for_each_tile(visible, [&](Point tile) {
        const Point way = arrow_steps[static_cast<std::size_t>(world.map.one_way(tile))];
        if (way == Point{} || (way.x != 0 ? tile.x : tile.y) % every != 0) return;
        const Ink ink(is_light(tile_colour(world, tile)) ? 0x1d4f91 : colours::white, 0.85);
        const Location tip{tile.x + way.x * size / 2, tile.y + way.y * size / 2};
        for (const int side : {-1, 1})
            painter.line(
                tip, {tip.x - (way.x + side * way.y) * size, tip.y - (way.y + side * way.x) * size},
                thickness, ink);
    });
}

/// An open door is a frame, and a shut one is barred. A timed one shows how long it stays so.
void draw_door(const MapPainter& painter, const Door& door, std::int64_t tick) {
    const Rect area = door.area();
    const bool open = door.is_open_at(tick);
    painter.fill(area, {open ? colours::good : door_colour, open ? 0.25 : door.kinds ? 0.6 : 0.95});
    const Rect seen = intersection(area, painter.visible());
    if (!open && painter.tile_size() >= 8) {
        for_each_tile(seen, [&](Point tile) {
            for (const double across : {-0.25, 0.25})
                painter.line({tile.x + across, tile.y - 0.42}, {tile.x + across, tile.y + 0.42},
                             painter.tile_size() / 12, darker(door_colour, 130));
        });
    }
    painter.outline(area, 2, open ? colours::good : darker(door_colour, 130));
    if (!door.timetable || painter.tile_size() < 12) return;
    const int ticks_left =
        (open ? door.timetable->open_for : door.timetable->period()) - door.phase_at(tick);
    painter.label({area.x + (area.width - 1) / 2.0, area.y + (area.height - 1) / 2.0},
                  std::to_string((ticks_left + ticks_per_second - 1) / ticks_per_second) + " s",
                  open ? colours::good : colours::accent);
}

/// The mark on one end says whether it leads up, down or along. An end that leads nowhere is
/// hollow.
void draw_link_end(const MapPainter& painter, Point end, Point other, bool leads_on) {
    const float radius = std::clamp(painter.tile_size() * 0.36F, 2.5F, 15.0F);
    painter.disc(centre_of(end), radius + 1, {colours::backdrop, 0.7});
    if (!leads_on) return painter.ring(centre_of(end), radius - 1, 2, link_colour);
    painter.disc(centre_of(end), radius, link_colour);
    if (radius < 5) return;
    if (level_of(other) == level_of(end))
        return painter.ring(centre_of(end), radius / 2, radius / 5, colours::white);
    const float rise = level_of(other) > level_of(end) ? -1 : 1;
    const Spot centre = painter.camera().to_screen(centre_of(end));
    const float size = radius * painter.scale() * 0.6F * rise;
    painter.canvas().polygon(std::array{centre + Spot{0, size}, centre + Spot{-size, -size * 0.7F},
                                        centre + Spot{size, -size * 0.7F}},
                             colours::white);
}

}  // namespace

void draw_passages(const MapPainter& painter, const World& world, std::int64_t tick) {
    draw_arrows(painter, world);
    const Rect near_view = painter.visible().grown(1);
    for (const Door& door : world.doors) {
        if (!intersection(door.area(), near_view).empty()) draw_door(painter, door, tick);
    }
    for (const Link& link : world.links) {
        if (!near_view.contains(link.from) && !near_view.contains(link.to)) continue;
        painter.line(centre_of(link.from), centre_of(link.to), 1.5F, {link_colour, 0.6});
        if (near_view.contains(link.from)) draw_link_end(painter, link.from, link.to, true);
        if (near_view.contains(link.to)) draw_link_end(painter, link.to, link.from, !link.one_way);
    }
}

}  // namespace wayfare
