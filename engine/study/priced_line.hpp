#pragma once

#include <vector>

#include "engine/world/world.hpp"
#include "pathing/grid/grid.hpp"

namespace wayfare {

/// What a line over the map costs, and on which terrains.
struct PricedLine {
    struct Item {
        double length = 0;
        double cost = 0;
        bool blocked = false;  ///< Whether the line meets a wall on this terrain.
    };

    std::vector<Location> line;
    std::vector<Item> by_terrain;  ///< In the palette's order.
    double length = 0;
    double cost = 0;  ///< Of the open tiles, the links and the turns.
    bool blocked = false;
    int links = 0;
    double cost_of_links = 0;
    double cost_of_turns = 0;
};

/// Prices a line on the map by the costs of `grid`, which is `world` as some kind sees it.
PricedLine price_line(std::vector<Location> line, const World& world, const pathing::Grid& grid);

}  // namespace wayfare
