#include "engine/world/tile_map.hpp"

#include "pathing/grid/grid.hpp"

namespace wayfare {

TileMap::TileMap(int width, int height, Tile ground) : width_(width), height_(height), levels_(1) {
    pathing::Grid::check_size(width, height);
    fill(levels_[0], ground);
}

void TileMap::fill(Level& level, Tile value) const {
    level.terrains.assign(bounds().area(), value.terrain);
    level.own_costs.assign(bounds().area(), value.own_cost);
}

void TileMap::set_one_way(Point tile, OneWay arrow) {
    const OneWay before = one_way(tile);
    if (arrow == before) return;
    Level& level = levels_[level_of(tile)];
    level.arrows.resize(bounds().area());
    level.arrows[index_of(tile)] = arrow;
    level.arrow_count += (arrow != OneWay::none ? 1 : 0) - (before != OneWay::none ? 1 : 0);
}

void TileMap::renumber_terrains(auto renumber) {
    for (Level& level : levels_) {
        renumber(level.blank);
        std::ranges::for_each(level.terrains, renumber);
    }
}

void TileMap::forget_terrain(TerrainId removed) {
    renumber_terrains([removed](TerrainId& id) {
        if (id >= removed) id = id == removed ? 0 : id - 1;
    });
}

void TileMap::make_room_for_terrain(TerrainId added) {
    renumber_terrains([added](TerrainId& id) {
        if (id >= added) ++id;
    });
}

bool operator==(const TileMap& a, const TileMap& b) {
    bool same = a.extent() == b.extent();
    for (int level = 0; same && level < a.levels(); ++level) {
        if (a.blank(level) && a.blank(level) == b.blank(level) && !a.has_arrows(level) &&
            !b.has_arrows(level))
            continue;
        for_each_tile(a.bounds(level), [&](Point tile) {
            same = same && a.at(tile) == b.at(tile) && a.one_way(tile) == b.one_way(tile);
        });
    }
    return same;
}

}  // namespace wayfare
