#include "engine/formats/godot/outside.hpp"

#include <algorithm>
#include <utility>

#include "engine/formats/import.hpp"
#include "engine/formats/levels/game_level.hpp"

namespace wayfare::godot {
namespace {

/// Calls `visit` for the tiles that join `seed` and are not yet `seen`, and returns how many.
std::int64_t spread(Point seed, const Layout& layout, std::vector<bool>& seen, auto visit) {
    std::int64_t count = 0;
    std::vector<Point> front;
    const auto reach = [&](Point tile) {
        if (!layout.grid().contains(tile) || seen[layout.index_of(tile)]) return;
        seen[layout.index_of(tile)] = true;
        front.push_back(tile);
        visit(tile);
        ++count;
    };
    reach(seed);
    while (!front.empty()) {
        for (const Point tile : std::exchange(front, {})) {
            for (const Point step : {Point{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) reach(tile + step);
        }
    }
    return count;
}

bool is_wall_at(const World& world, Point tile) {
    return world.palette[world.map.at(tile).terrain].wall;
}

/// A floor is open tiles in large patches, unlike the bushes and signs of a platform game.
bool has_floor(const World& world, const Layout& layout, const std::vector<bool>& painted) {
    constexpr std::int64_t large = 50;
    std::vector<bool> seen(painted.size());
    for_each_tile(layout.grid(), [&](Point tile) {
        seen[layout.index_of(tile)] = !painted[layout.index_of(tile)] || is_wall_at(world, tile);
    });
    const std::int64_t open = std::ranges::count(seen, false);
    std::int64_t floor = 0;
    for_each_tile(layout.grid(), [&](Point tile) {
        if (seen[layout.index_of(tile)]) return;
        const std::int64_t patch = spread(tile, layout, seen, [](Point) {});
        if (patch >= large || 2 * patch > open) floor += patch;
    });
    // A game whose tiles do not collide moves from cell to cell, and may be nearly all forest.
    const bool has_physics = std::ranges::any_of(
        layout.level().tiles, [](const UsedTile& tile) { return !tile.collision.empty(); });
    return floor > 0 && (has_physics ? 5 : 50) * floor >= std::ranges::count(painted, true);
}

/// Whether the level is seen from the side: walls along the bottom, and empty cells along the
/// top that come down to open tiles. The empty cells around a dungeon meet only its walls.
bool has_sky(const World& world, const Layout& layout, const std::vector<bool>& painted) {
    const Rect grid = layout.grid();
    int ground = 0;
    int sky = 0;
    bool meets_open_tile = false;
    for (int x = 0; x < grid.width; ++x) {
        Point top{x, 0};
        while (grid.contains(top) && !painted[layout.index_of(top)]) ++top.y;
        ground += is_wall_at(world, {x, grid.height - 1}) ? 1 : 0;
        sky += top.y > 0 ? 1 : 0;
        meets_open_tile |= top.y > 0 && grid.contains(top) && !is_wall_at(world, top);
    }
    return meets_open_tile && 2 * sky >= grid.width && 4 * ground >= 3 * grid.width;
}

}  // namespace

bool is_scattered(const Layer& layer, const Layout& layout) {
    constexpr int fewest_patches = 4;
    std::vector<bool> seen(layout.grid().area(), true);
    layout.for_each_cell(
        layer, [&](Point tile, std::uint32_t /*used*/) { seen[layout.index_of(tile)] = false; });
    int patches = 0;
    layout.for_each_cell(layer, [&](Point tile, std::uint32_t /*used*/) {
        patches += spread(tile, layout, seen, [](Point) {}) > 0 ? 1 : 0;
    });
    return patches >= fewest_patches && 2 * std::ssize(layer.cells) < layout.grid().area();
}

std::int64_t close_outside(World& world, const Layout& layout, const std::vector<bool>& painted) {
    if (world.map.has_arrows(0) || has_sky(world, layout, painted) ||
        !has_floor(world, layout, painted))
        return 0;
    std::vector<bool> seen = painted;
    for_each_tile(layout.grid(), [&](Point tile) {
        if (is_wall_at(world, tile)) seen[layout.index_of(tile)] = true;
    });
    for (const Character& character : layout.level().characters) {
        spread(layout.tile_at(character.at), layout, seen, [](Point) {});
    }
    // It joins the palette only if it is used.
    const Tile outside{static_cast<TerrainId>(world.palette.size())};
    std::int64_t closed = 0;
    for (const Rect edge : border_shape(layout.grid(), 1)) {
        for_each_tile(edge, [&](Point seed) {
            closed += spread(seed, layout, seen, [&](Point tile) { world.map.set(tile, outside); });
        });
    }
    if (closed > 0) {
        add_terrain(world.palette, {.name = outside_terrain, .colour = {28, 31, 38}, .wall = true});
    }
    return closed;
}

}  // namespace wayfare::godot
