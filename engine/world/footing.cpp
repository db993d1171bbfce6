#include "engine/world/footing.hpp"

namespace wayfare {
namespace {

const Terrain* terrain_under(const World& world, Point tile) {
    return world.map.extent().contains(tile) ? &world.palette[world.map.at(tile).terrain] : nullptr;
}

}  // namespace

bool is_ground(const World& world, Point tile) {
    const Terrain* const terrain = terrain_under(world, tile);
    return terrain != nullptr && !terrain->wall;
}

bool is_air(const World& world, Point tile) {
    const Terrain* const terrain = terrain_under(world, tile);
    return terrain != nullptr && terrain->wall && terrain->pattern == Pattern::air;
}

bool is_masonry(const World& world, Point tile) {
    const Terrain* const terrain = terrain_under(world, tile);
    return terrain != nullptr && terrain->wall && terrain->pattern != Pattern::air &&
           terrain->pattern != Pattern::waves;
}

Point seen_at(const World& world, Point tile) {
    while (level_of(tile) > 0 && is_air(world, tile)) tile = on_level(tile, level_of(tile) - 1);
    return tile;
}

bool is_bridge(const World& world, Point tile) {
    const Terrain* const terrain = terrain_under(world, tile);
    if (terrain == nullptr || terrain->pattern != Pattern::road) return false;
    const auto run = [&](Point step, int most) {
        int length = 0;
        for (Point next = tile + step; length < most; next = next + step, ++length) {
            const Terrain* const beyond = terrain_under(world, next);
            if (beyond == nullptr || beyond->pattern == Pattern::air) break;
        }
        return length;
    };
    for (const Point step : {Point{1, 0}, {0, 1}}) {
        const int ahead = run(step, widest_bridge);
        if (ahead + run(Point{} - step, widest_bridge - ahead) < widest_bridge) return true;
    }
    // Where two bridges meet, both its row and its column are long, but air is near on every side.
    constexpr int reach = widest_bridge / 2 + 1;
    for (const Point step : {Point{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
        if (run(step, reach) == reach) return false;
    }
    return true;
}

}  // namespace wayfare
