#pragma once

#include <vector>

#include "engine/world/palette.hpp"
#include "engine/world/passages.hpp"
#include "engine/world/spawner.hpp"
#include "engine/world/tile_map.hpp"

namespace wayfare {

/// A map as people paint it.
struct World {
    Palette palette = standard_palette();
    TileMap map;
    std::vector<Point> towns;  ///< Where agents that roam between towns go.

    std::vector<Link> links{};
    std::vector<Door> doors{};
    std::vector<Spawner> spawners{};

    /// Whether it has one level, no arrow and no link.
    bool is_flat() const { return map.levels() == 1 && !map.has_arrows(0) && links.empty(); }

    friend bool operator==(const World&, const World&) = default;
};

}  // namespace wayfare
