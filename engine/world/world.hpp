#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/world/palette.hpp"
#include "engine/world/passages.hpp"
#include "engine/world/spawner.hpp"
#include "engine/world/tile_map.hpp"
#include "engine/world/tolls.hpp"

namespace wayfare {

/// A map as people paint it.
struct World {
    Palette palette = standard_palette();
    TileMap map;
    std::vector<Point> towns;  ///< Where agents that roam between towns go.

    std::vector<Link> links{};
    std::vector<Door> doors{};
    std::vector<Spawner> spawners{};
    std::map<std::string, Tolls> tolls{};  ///< By the name of a kind. None is empty.

    /// What a kind's routes count for a tile, beyond its cost.
    double toll(const std::string& kind, Point tile) const {
        const auto own = tolls.find(kind);
        return own != tolls.end() ? own->second.at(tile) / 100.0 : 0;
    }

    /// Whether it has one level, no arrow and no link.
    bool is_flat() const { return map.levels() == 1 && !map.has_arrows(0) && links.empty(); }

    friend bool operator==(const World&, const World&) = default;
};

}  // namespace wayfare
