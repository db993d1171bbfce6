#include "engine/world/tile_map.hpp"

#include "pathing/grid/grid.hpp"

namespace wayfare {

TileMap::TileMap(int width, int height, Tile fill) : width_(width), height_(height) {
    pathing::Grid::check_size(width, height);
    terrains_.assign(bounds().area(), fill.terrain);
    own_costs_.assign(bounds().area(), fill.own_cost);
}

}  // namespace wayfare
