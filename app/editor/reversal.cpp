#include "app/editor/reversal.hpp"

#include <utility>

#include "engine/world/shapes.hpp"

namespace wayfare {
namespace {

command::Paint repaint(Patch patch, const Palette& palette) {
    command::Paint paint{std::move(patch.shape), palette[patch.tile.terrain].name};
    if (patch.tile.has_own_cost()) paint.cost = patch.tile.own_cost;
    return paint;
}

bool changes(const command::Paint& paint, Tile tile, const Palette& palette) {
    const Terrain& terrain = palette[tile.terrain];
    if (tile.own_cost != paint.cost.value_or(Cost::wall())) return true;
    return paint.terrain ? *paint.terrain != terrain.name : terrain.wall;
}

}  // namespace

std::vector<Command> reversal_of(const Command& edit, const World& world) {
    const Palette& palette = world.palette;
    std::vector<Command> reversal;
    if (const auto* paint = std::get_if<command::Paint>(&edit)) {
        for (Patch& patch : patches_in(world.map, paint->rects)) {
            if (!changes(*paint, patch.tile, palette)) continue;
            reversal.emplace_back(repaint(std::move(patch), palette));
        }
    } else if (const auto* set = std::get_if<command::SetTerrain>(&edit)) {
        if (const auto id = find_terrain(palette, set->name); !id) {
            reversal.emplace_back(command::RemoveTerrain{set->terrain.name});
        } else if (palette[*id] != set->terrain) {
            reversal.emplace_back(command::SetTerrain{set->terrain.name, palette[*id]});
        }
    } else if (const auto* remove = std::get_if<command::RemoveTerrain>(&edit)) {
        const auto id = find_terrain(palette, remove->name);
        if (!id) return {};
        reversal.emplace_back(command::SetTerrain{remove->name, palette[*id]});
        for (Patch& patch : patches_in(world.map, {world.map.bounds()})) {
            if (patch.tile.terrain == *id)
                reversal.emplace_back(repaint(std::move(patch), palette));
        }
    }
    return reversal;
}

}  // namespace wayfare
