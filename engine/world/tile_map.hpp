#pragma once

#include <cstddef>
#include <vector>

#include "engine/world/palette.hpp"

namespace wayfare {

struct Tile {
    TerrainId terrain = 0;
    Cost own_cost = Cost::wall();  ///< Replaces the terrain's cost; a wall stands for none.

    bool has_own_cost() const { return !own_cost.is_wall(); }

    friend bool operator==(Tile, Tile) = default;
};

/// What a tile costs. A wall terrain is a wall whatever the tile's own cost.
inline Cost cost_of(Tile tile, const Palette& palette) {
    const Terrain& terrain = palette[tile.terrain];
    if (terrain.wall) return Cost::wall();
    return tile.has_own_cost() ? tile.own_cost : terrain.cost;
}

/// The tiles of a world. Every tile asked for must lie within bounds().
class TileMap {
public:
    TileMap() : TileMap(1, 1) {}
    /// Throws std::invalid_argument, before taking memory, unless each side is from 1 to 8192.
    TileMap(int width, int height, Tile fill = {});

    int width() const { return width_; }
    int height() const { return height_; }
    Rect bounds() const { return {0, 0, width_, height_}; }

    Tile at(Point tile) const { return {terrains_[index_of(tile)], own_costs_[index_of(tile)]}; }
    void set(Point tile, Tile value) {
        terrains_[index_of(tile)] = value.terrain;
        own_costs_[index_of(tile)] = value.own_cost;
    }

    friend bool operator==(const TileMap&, const TileMap&) = default;

private:
    std::size_t index_of(Point tile) const {
        return static_cast<std::size_t>(tile.y) * width_ + tile.x;
    }

    int width_;
    int height_;
    std::vector<TerrainId> terrains_;
    std::vector<Cost> own_costs_;
};

}  // namespace wayfare
