#pragma once

#include <algorithm>
#include <string_view>

#include "engine/sim/scene.hpp"
#include "engine/world/standard_terrain.hpp"

namespace wayfare::support {

/// A scene drawn as text, with rows split by '/': `.` grass, `=` road, `f` forest, `s` swamp,
/// `h` hills, `~` water and `#` wall.
inline Scene landscape(std::string_view rows, const Settings& settings = {}) {
    constexpr std::string_view letters = ".=fsh~#";
    const int width = static_cast<int>(std::min(rows.find('/'), rows.size()));
    const int height = static_cast<int>(rows.size() + 1) / (width + 1);
    Scene scene{.world = {.map = TileMap(width, height)}, .settings = settings};
    for_each_tile(scene.world.map.bounds(), [&](Point tile) {
        const char letter = rows[tile.y * (width + 1) + tile.x];
        scene.world.map.set(tile, {static_cast<TerrainId>(letters.find(letter))});
    });
    return scene;
}

/// From 0,0 to 11,0 the road is the longer way and the cheaper one.
inline constexpr std::string_view road_round_grass =
    "=..........=/"
    "=..........=/"
    "=..........=/"
    "============";

}  // namespace wayfare::support
