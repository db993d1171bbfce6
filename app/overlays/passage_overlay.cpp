#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "app/overlays/building_overlay.hpp"
#include "app/overlays/overlays.hpp"
#include "engine/gfx/terrain/tile_colours.hpp"
#include "engine/sim/stairs.hpp"
#include "engine/world/footing.hpp"

namespace wayfare {
namespace {

constexpr Rgb link_colour = 0x9d7bff;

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
        if (!intersection(door.area(), near_view).empty()) draw_door(painter, world, door, tick);
    }
    // From afar, steps would be too small to see.
    const auto has_steps = [&](const Link& link) {
        return painter.tile_size() >= 5 && is_stairs(link) && is_ground(world, link.from) &&
               is_ground(world, link.to);
    };
    const int level = painter.camera().level;
    std::vector<const Link*> lanes;
    for (const Link& link : world.links) {
        if ((level_of(link.from) == level || level_of(link.to) == level) &&
            !intersection(on_level(footprint_of(link), level), near_view).empty() &&
            has_steps(link))
            lanes.push_back(&link);
    }
    draw_stairs(painter, lanes);
    for (const Link& link : world.links) {
        if (!near_view.contains(link.from) && !near_view.contains(link.to)) continue;
        if (has_steps(link)) continue;
        painter.line(centre_of(link.from), centre_of(link.to), 1.5F, {link_colour, 0.6});
        if (near_view.contains(link.from)) draw_link_end(painter, link.from, link.to, true);
        if (near_view.contains(link.to)) draw_link_end(painter, link.to, link.from, !link.one_way);
    }
}

}  // namespace wayfare
