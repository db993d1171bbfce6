#pragma once

#include <vector>

#include "engine/world/palette.hpp"
#include "engine/world/tile_map.hpp"

namespace wayfare {

/// A map as people paint it.
struct World {
    Palette palette = standard_palette();
    TileMap map;
    std::vector<Point> towns;  ///< Where agents that roam between towns go.

    friend bool operator==(const World&, const World&) = default;
};

}  // namespace wayfare
