#include "app/overlays/choke_marks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "engine/gfx/terrain/tile_colours.hpp"
#include "engine/sim/stairs.hpp"

namespace wayfare {

std::optional<Point> mark_of(const Choke& choke, const World& world, int level) {
    // Its level may have been removed since.
    const auto is_seen = [&](Point tile) {
        return world.map.extent().contains(tile) && shows_from(world, tile, level);
    };
    if (is_seen(choke.at)) return on_level(choke.at, level);
    if (choke.cause != pathing::QueueCause::link) return std::nullopt;
    for (const Link& link : world.links) {
        if (link.from != choke.at && (link.one_way || link.to != choke.at)) continue;
        const Point far_end = link.from == choke.at ? link.to : link.from;
        if (is_seen(far_end)) return on_level(far_end, level);
    }
    return std::nullopt;
}

std::string name_of_choke(Point tile, const World& world) {
    for (const Link& link : world.links) {
        if (link.from == tile || link.to == tile) return flight_of(link);
    }
    for (const Door& door : world.doors) {
        if (door.area().contains(tile)) return door.name;
    }
    return spell(tile);
}

void draw_choke_heat(const MapPainter& painter, const World& world, std::span<const Choke> chokes) {
    // Against a few seconds at least, so that a level with no trouble shows none.
    const double worst = chokes.empty() ? 0 : std::max(chokes.front().lost, 10.0);
    for (std::size_t rank = chokes.size(); rank-- > 0;) {
        const Choke& choke = chokes[rank];
        const std::optional<Point> mark = mark_of(choke, world, painter.camera().level);
        if (!mark) continue;
        const double radius =
            std::max(2 + std::sqrt(choke.longest_queue) / 2, 12.0 / painter.tile_size());
        const double heat = std::sqrt(std::max(choke.lost, 0.0) / worst);
        painter.shade(
            Rect{mark->x, mark->y, 1, 1}.grown(static_cast<int>(radius)), [&](Point tile) {
                const double here =
                    heat *
                    std::max(0.0, 1 - std::hypot(tile.x - mark->x, tile.y - mark->y) / radius);
                return Ink{heat_colour(static_cast<float>(std::sqrt(here * 0.99))),
                           std::min(0.8, 1.6 * here)};
            });
    }
}

void draw_choke_labels(const MapPainter& painter, const World& world,
                       std::span<const Choke> chokes) {
    for (std::size_t rank = chokes.size(); rank-- > 0;) {
        const Choke& choke = chokes[rank];
        const std::optional<Point> mark = mark_of(choke, world, painter.camera().level);
        if (!mark || !painter.visible().contains(*mark)) continue;
        std::string words = std::to_string(rank + 1);
        if (choke.waiting > 0) words += fmt::format(": {} waiting", choke.waiting);
        if (level_of(choke.at) != painter.camera().level)
            words += fmt::format(" (level {})", level_of(choke.at));
        painter.outline({mark->x, mark->y, 1, 1}, 2, colours::backdrop);
        painter.label(centre_of(*mark), words, colours::text, 14 + painter.tile_size());
    }
}

}  // namespace wayfare
