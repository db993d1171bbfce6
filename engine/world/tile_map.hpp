#pragma once

#include <cstddef>
#include <optional>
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

/// The tiles of a world, on all its levels, and their arrows. Every tile asked for must lie within
/// extent().
class TileMap {
public:
    TileMap() : TileMap(1, 1) {}
    /// One level. Throws std::invalid_argument, before taking memory, unless each side is from 1 to
    /// 8192.
    TileMap(int width, int height, Tile ground = {});

    int width() const { return width_; }
    int height() const { return height_; }
    int levels() const { return static_cast<int>(levels_.size()); }
    Extent extent() const { return {width_, height_, levels()}; }
    Rect bounds(int level = 0) const { return extent().bounds(level); }

    Tile at(Point tile) const {
        const Level& level = level_at(tile);
        if (level.terrains.empty()) return {level.blank};
        return {level.terrains[index_of(tile)], level.own_costs[index_of(tile)]};
    }
    void set(Point tile, Tile value) {
        Level& level = levels_[level_of(tile)];
        if (level.terrains.empty()) {
            if (value == Tile{level.blank}) return;
            fill(level, {level.blank});
        }
        level.terrains[index_of(tile)] = value.terrain;
        level.own_costs[index_of(tile)] = value.own_cost;
    }

    OneWay one_way(Point tile) const {
        const Level& level = level_at(tile);
        return level.arrows.empty() ? OneWay::none : level.arrows[index_of(tile)];
    }
    void set_one_way(Point tile, OneWay arrow);
    bool has_arrows(int level) const { return levels_[level].arrow_count > 0; }

    /// Adds a level of one terrain, which takes no memory until it is painted.
    void add_level(TerrainId blank) { levels_.push_back({blank}); }
    void remove_level() { levels_.pop_back(); }
    /// The terrain of a level that has never been painted.
    std::optional<TerrainId> blank(int level) const {
        return levels_[level].terrains.empty() ? std::optional(levels_[level].blank) : std::nullopt;
    }
    /// Follows the removal of a terrain from the palette. Its tiles become the first terrain.
    void forget_terrain(TerrainId removed);
    /// Follows the insertion of a terrain into the palette.
    void make_room_for_terrain(TerrainId added);

    friend bool operator==(const TileMap& a, const TileMap& b);

private:
    struct Level {
        TerrainId blank = 0;
        std::vector<TerrainId> terrains{};
        std::vector<Cost> own_costs{};
        std::vector<OneWay> arrows{};
        std::int64_t arrow_count = 0;
    };

    const Level& level_at(Point tile) const {
        return levels_[static_cast<unsigned>(tile.y) / pathing::level_pitch];
    }
    std::size_t index_of(Point tile) const {
        return static_cast<std::size_t>(tile.y) % pathing::level_pitch * width_ + tile.x;
    }
    void fill(Level& level, Tile value) const;
    void renumber_terrains(auto renumber);

    int width_;
    int height_;
    std::vector<Level> levels_;
};

}  // namespace wayfare
