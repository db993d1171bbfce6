#include "engine/gfx/terrain/scenery.hpp"

#include <algorithm>
#include <array>

#include "engine/gfx/terrain/tile_colours.hpp"
#include "engine/world/footing.hpp"

namespace wayfare {
namespace {

/// A wall is a square, so that it reads exactly. Only water has a shore.
Surface surface_of(const Terrain& terrain) {
    constexpr std::array blending{Pattern::grass, Pattern::reeds, Pattern::rocks,
                                  Pattern::trees, Pattern::waves, Pattern::road};
    const auto place = std::ranges::find(blending, terrain.pattern) - blending.begin();
    const bool blends =
        place < std::ssize(blending) && (!terrain.wall || terrain.pattern == Pattern::waves);
    return {to_rgb(terrain.colour), terrain.pattern, terrain.wall,
            static_cast<std::uint8_t>(blends ? place + 1 : 0)};
}

}  // namespace

Scenery::Scenery(const World& world, const Camera& camera, Rect pixels, int level,
                 bool bridges_only)
    : tiles_(intersection(on_level(camera.tiles_in(pixels), 0).grown(1), world.map.bounds())),
      known_(tiles_.grown(reach)),
      upstairs_(level > 0),
      tile_size_(static_cast<float>(camera.zoom)),
      surfaces_(known_.area()) {
    std::vector<Surface> by_terrain(world.palette.size());
    std::ranges::transform(world.palette, by_terrain.begin(), surface_of);
    for_each_tile(intersection(known_, world.map.bounds()), [&](Point place) {
        const Tile tile = world.map.at(on_level(place, level));
        Surface surface = by_terrain[tile.terrain];
        if (bridges_only && !is_bridge(world, on_level(place, level))) return;
        if (surface.pattern == Pattern::air && !upstairs_) surface.pattern = Pattern::plain;
        if (tile.has_own_cost() && !surface.wall)
            surface = {tile_colour(world, on_level(place, level)), Pattern::plain};
        surfaces_[(place.y - known_.y) * known_.width + place.x - known_.x] = surface;
    });
    for (int x = known_.x; x <= known_.right(); ++x)
        columns_.push_back(camera.pixels_of({x, 0, 1, 1}).x);
    for (int y = known_.y; y <= known_.bottom(); ++y)
        rows_.push_back(camera.pixels_of({0, y, 1, 1}).y);
}

}  // namespace wayfare
