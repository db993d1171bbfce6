#include "engine/sim/building.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <string>
#include <utility>

#include "engine/sim/clip.hpp"
#include "engine/sim/editing.hpp"
#include "engine/world/footing.hpp"
#include "engine/world/standard_terrain.hpp"

namespace wayfare {
namespace {

/// The palette's terrain that has the name of `usual`, perhaps with a number, and that `serves`.
/// Failing that, `usual` itself under a name that is free.
Terrain own_or_usual(const Palette& palette, Terrain usual, bool (*serves)(const Terrain&)) {
    for (const Terrain& terrain : palette) {
        const bool is_namesake =
            terrain.name == usual.name || terrain.name.starts_with(usual.name + ' ');
        if (is_namesake && serves(terrain)) return terrain;
    }
    if (find_terrain(palette, usual.name)) usual.name = fresh_name(palette, usual.name);
    return usual;
}

Terrain wall_terrain(const Palette& palette) {
    return own_or_usual(palette, standard_palette()[standard::wall],
                        [](const Terrain& terrain) { return terrain.wall; });
}

void lay_terrain(std::vector<Command>& edits, const World& world, const Terrain& terrain,
                 Shape shape, int level) {
    if (!find_terrain(world.palette, terrain.name))
        edits.emplace_back(command::SetTerrain{terrain.name, terrain});
    for (Rect& block : shape) block = on_level(block, 0);
    edits.emplace_back(
        command::Paint{.rects = std::move(shape), .terrain = terrain.name, .level = level});
}

/// The line of tiles just past one side of a block.
Rect line_past(Rect block, Point side) {
    if (side.x != 0) return {side.x > 0 ? block.right() : block.x - 1, block.y, 1, block.height};
    return {block.x, side.y > 0 ? block.bottom() : block.y - 1, block.width, 1};
}

/// `area`, carried on along an axis until it is out of the wall at both ends. Nothing if that
/// would take a long tunnel, or would pull a thin wall down along its length.
std::optional<Rect> through_the_wall(const World& world, Rect area, Point axis) {
    constexpr int thickest = 9;
    const Point aside{axis.y, axis.x};
    int depth = 1;
    for (const Point side : {axis, Point{} - axis}) {
        for (Rect next; is_walled_up(world, next = line_past(area, side));) {
            const bool is_in_thick_wall = is_walled_up(world, line_past(next, aside)) ||
                                          is_walled_up(world, line_past(next, Point{} - aside));
            if (++depth > thickest || !is_in_thick_wall) return std::nullopt;
            area = enclosing(area, next);
        }
    }
    return area;
}

}  // namespace

Terrain floor_terrain(const Palette& palette) {
    return own_or_usual(palette, {"floor", {196, 184, 166}}, [](const Terrain& terrain) {
        return !terrain.wall && terrain.pattern != Pattern::road;
    });
}

Shape room_walls(const World& world, Rect area, bool joins) {
    area = intersection(area, world.map.bounds(level_of(area)));
    if (std::min(area.width, area.height) < 3) return {};
    const std::optional<TerrainId> floor =
        find_terrain(world.palette, floor_terrain(world.palette).name);
    const auto stays_open = [&](Point tile) {
        if (!is_ground(world, tile)) return false;
        return (joins && world.map.at(tile).terrain == floor) ||
               std::ranges::any_of(world.doors,
                                   [&](const Door& door) { return door.area().contains(tile); }) ||
               std::ranges::any_of(world.links, [&](const Link& link) {
                   return link.from == tile || link.to == tile;
               });
    };
    Shape walls;
    for (const Rect side : border_shape(area, 1))
        std::ranges::copy(shape_of(side, [&](Point tile) { return !stays_open(tile); }),
                          std::back_inserter(walls));
    return walls;
}

std::vector<Command> room(const World& world, Rect area, bool joins) {
    const int level = level_of(area);
    area = intersection(area, world.map.bounds(level));
    if (std::min(area.width, area.height) < 3) return {};
    std::vector<Command> edits;
    lay_terrain(edits, world, floor_terrain(world.palette), {area.grown(-1)}, level);
    if (Shape walls = room_walls(world, area, joins); !walls.empty())
        lay_terrain(edits, world, wall_terrain(world.palette), std::move(walls), level);
    return edits;
}

std::vector<Command> clearing(const World& world, Rect area) {
    std::vector<Command> edits{erasing(world, area)};
    for (const Door& door : world.doors) {
        if (intersection(door.area(), area) == door.area())
            edits.emplace_back(command::RemoveDoor{door.name});
    }
    for (const Link& link : world.links) {
        if (area.contains(link.from) || area.contains(link.to))
            edits.emplace_back(command::RemoveLink{link.name});
    }
    return edits;
}

Rect doorway_for(const World& world, Rect area) {
    if (!is_walled_up(world, area)) return area;
    const std::optional<Rect> along_row = through_the_wall(world, area, {1, 0});
    const std::optional<Rect> along_column = through_the_wall(world, area, {0, 1});
    if (along_row && along_column) {
        const bool is_shallower =
            along_row->width - area.width < along_column->height - area.height;
        return is_shallower ? *along_row : *along_column;
    }
    return along_row.value_or(along_column.value_or(area));
}

std::vector<Command> knocking_through(const World& world, Rect area) {
    Shape masonry = shape_of(area, [&](Point tile) { return is_masonry(world, tile); });
    if (masonry.empty()) return {};
    std::optional<Tile> cheapest;
    const auto price = [&](Tile tile) { return cost_of(tile, world.palette).hundredths(); };
    for_each_tile(area.grown(1), [&](Point tile) {
        if (is_ground(world, tile) && (!cheapest || price(world.map.at(tile)) < price(*cheapest)))
            cheapest = world.map.at(tile);
    });
    std::vector<Command> edits;
    lay_terrain(edits, world,
                cheapest ? world.palette[cheapest->terrain] : floor_terrain(world.palette),
                std::move(masonry), level_of(area));
    if (cheapest && cheapest->has_own_cost())
        std::get<command::Paint>(edits.back()).cost = cheapest->own_cost;
    return edits;
}

bool is_walled_up(const World& world, Rect area) {
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x) {
            if (!is_masonry(world, {x, y})) return false;
        }
    }
    return true;
}

std::vector<Command> fitting(const World& world, Door door) {
    std::vector<Command> edits = knocking_through(world, doorway_for(world, door.area()));
    if (!edits.empty()) door.open = true;
    edits.emplace_back(command::SetDoor{door.name, door});
    return edits;
}

}  // namespace wayfare
