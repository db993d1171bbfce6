#include "engine/sim/editing.hpp"

#include <cstdint>
#include <utility>

namespace wayfare {

std::vector<Rect> paint_tiles(World& world, const command::Paint& paint) {
    const Palette& palette = world.palette;
    const auto terrain = static_cast<TerrainId>(
        paint.terrain ? place_of(palette, *paint.terrain)
                      : std::ranges::find(palette, false, &Terrain::wall) - palette.begin());

    std::vector<Rect> areas;
    std::int64_t changed_in_last = 0;
    for (const Rect rect : paint.rects) {
        Rect changed;
        for_each_tile(intersection(rect, world.map.bounds()), [&](Point tile) {
            const Tile before = world.map.at(tile);
            const bool replaces = paint.terrain || palette[before.terrain].wall;
            const Tile after{replaces ? terrain : before.terrain,
                             paint.cost.value_or(Cost::wall())};
            if (after == before) return;
            world.map.set(tile, after);
            changed = enclosing(changed, {tile.x, tile.y, 1, 1});
        });
        if (changed.empty()) continue;

        // A brush comes as many thin rows. They are one edit while their box stays fairly full.
        changed_in_last += changed.area();
        if (!areas.empty() && enclosing(areas.back(), changed).area() <= 3 * changed_in_last + 64) {
            areas.back() = enclosing(areas.back(), changed);
        } else {
            areas.push_back(changed);
            changed_in_last = changed.area();
        }
    }
    return areas;
}

bool set_terrain(World& world, std::vector<Kind>& kinds, const command::SetTerrain& set) {
    const std::size_t place = place_of(world.palette, set.name);
    if (place == world.palette.size()) {
        world.palette.push_back(set.terrain);
        return false;
    }
    const Terrain before = std::exchange(world.palette[place], set.terrain);
    for (Kind& kind : kinds) {
        auto listed = kind.costs.extract(set.name);
        kind.costs.erase(set.terrain.name);
        if (listed) kind.costs[set.terrain.name] = listed.mapped();
    }
    return before.cost != set.terrain.cost || before.wall != set.terrain.wall;
}

void remove_terrain(World& world, std::vector<Kind>& kinds, const command::RemoveTerrain& remove) {
    const auto removed = static_cast<TerrainId>(place_of(world.palette, remove.name));
    world.palette.erase(world.palette.begin() + removed);
    for (Kind& kind : kinds) kind.costs.erase(remove.name);
    for_each_tile(world.map.bounds(), [&](Point place) {
        Tile tile = world.map.at(place);
        if (tile.terrain < removed) return;
        tile.terrain = tile.terrain == removed ? 0 : tile.terrain - 1;
        world.map.set(place, tile);
    });
}

}  // namespace wayfare
