#pragma once

#include "engine/world/random.hpp"
#include "engine/world/standard_terrain.hpp"
#include "engine/world/world.hpp"

// The parts of generate(). Each lays its landscape on a world of grass, and gives it towns that are
// open and can reach each other.
namespace wayfare::landscape {

void lay_countryside(World& world, Random& random);
void lay_city(World& world, Random& random);
void lay_maze(World& world, Random& random);
void lay_rooms(World& world, Random& random);

/// Lays streets and houses within about `radius` of `centre`, and not on water. Every block has
/// streets all round it, so a road that ran through the place stays connected.
void lay_town(TileMap& map, Point centre, int radius, Random& random);

/// Lines the inside of `block` with houses that have gaps between them.
void lay_houses(TileMap& map, Rect block, Random& random);

/// Calls `visit` with each tile of `area` that lies on the map.
template <typename Visit>
void for_each_tile(const TileMap& map, Rect area, Visit visit) {
    area = intersection(area, map.bounds());
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x) visit(Point{x, y});
    }
}

inline void cover(TileMap& map, Rect area, TerrainId terrain) {
    for_each_tile(map, area, [&](Point tile) { map.set(tile, {terrain}); });
}

constexpr int squared_length(Point offset) {
    return offset.x * offset.x + offset.y * offset.y;
}

}  // namespace wayfare::landscape
