#include "engine/world/generate.hpp"

#include <algorithm>

#include "engine/world/landscapes.hpp"

namespace wayfare {
namespace {

/// Gives the world a town in each ninth of the map that has an open tile. That suits landscapes
/// whose open tiles are all connected.
void spread_towns(World& world) {
    const TileMap& map = world.map;
    for (int ninth = 0; ninth < 9; ++ninth) {
        const Point middle{map.width() * (ninth % 3 * 2 + 1) / 6,
                           map.height() * (ninth / 3 * 2 + 1) / 6};
        for (const Point offset : {Point{0, 0}, Point{-1, 0}, Point{0, -1}, Point{-1, -1}}) {
            const Point tile = middle + offset;
            if (!map.bounds().contains(tile) || cost_of(map.at(tile), world.palette).is_wall()) {
                continue;
            }
            if (std::ranges::count(world.towns, tile) == 0) world.towns.push_back(tile);
            break;
        }
    }
}

}  // namespace

World generate(Landscape landscape, int width, int height, std::uint64_t seed) {
    World world{.map = TileMap(width, height)};
    Random random(seed);
    switch (landscape) {
        case Landscape::countryside:
            landscape::lay_countryside(world, random);
            break;
        case Landscape::city:
            landscape::lay_city(world, random);
            break;
        case Landscape::maze:
            landscape::lay_maze(world, random);
            break;
        case Landscape::rooms:
            landscape::lay_rooms(world, random);
            break;
        case Landscape::open:
            break;
    }
    if (world.towns.empty()) spread_towns(world);
    return world;
}

}  // namespace wayfare
