#include "engine/gfx/terrain/tile_colours.hpp"

#include "engine/formats/images/image_map.hpp"
#include "engine/world/footing.hpp"

namespace wayfare {

Rgb tile_colour(const World& world, Point tile) {
    const Tile value = world.map.at(tile);
    return to_rgb(value.has_own_cost() ? colour_of(value, world.palette)
                                       : world.palette[value.terrain].colour);
}

bool shows_from(const World& world, Point tile, int level) {
    if (level_of(tile) > level) return level_of(tile) == level + 1 && is_bridge(world, tile);
    for (int above = level_of(tile) + 1; above <= level; ++above) {
        if (world.palette[world.map.at(on_level(tile, above)).terrain].pattern != Pattern::air)
            return false;
    }
    return true;
}

}  // namespace wayfare
