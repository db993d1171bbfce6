#include "engine/gfx/tile_art.hpp"

#include <array>
#include <cstdlib>

#include "engine/formats/images/image_map.hpp"
#include "engine/world/random.hpp"

namespace wayfare {
namespace {

constexpr int road_bit(Point step) {
    return 1 << ((step.y + 1) * 3 + step.x + 1);
}

constexpr std::array<Point, 4> tile_sides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

bool is_road(const World& world, Point tile) {
    return world.map.extent().contains(tile) &&
           world.palette[world.map.at(tile).terrain].pattern == Pattern::road;
}

/// What a road is laid on: the land beside it, or the water under a bridge.
Rgb verge_of(const World& world, Point road) {
    Rgb verge = darker(tile_colour(world, road), 16);
    for (const Point side : tile_sides) {
        if (!world.map.extent().contains(road + side) || is_road(world, road + side)) continue;
        const Terrain& terrain = world.palette[world.map.at(road + side).terrain];
        if (!terrain.wall || terrain.pattern == Pattern::waves) verge = to_rgb(terrain.colour);
    }
    return verge;
}

/// Draws on a tile's picture in shares of its width.
struct Sketch {
    Canvas& canvas;
    float size;

    void stroke(Spot from, Spot to, float thickness, Ink ink) const {
        canvas.line(from * size, to * size, thickness * size, ink);
    }
    void blob(Spot centre, float radius, Ink ink) const { stroke(centre, centre, 2 * radius, ink); }
    void triangle(Spot a, Spot b, Spot c, Ink ink) const {
        canvas.polygon(std::array{a * size, b * size, c * size}, ink);
    }
};

void sketch_pattern(const Sketch& sketch, const TileLook& look) {
    constexpr std::array<Spot, 4> places{
        {{0.42F, 0.44F}, {0.58F, 0.56F}, {0.56F, 0.42F}, {0.44F, 0.58F}}};
    const Spot at = places[look.variant];
    const Rgb shade = darker(look.ground, 48);
    const Rgb light = lighter(look.ground, 36);
    switch (look.pattern) {
        case Pattern::grass:
            if (look.variant > 1) break;
            sketch.stroke(at, at + Spot{-0.08F, -0.14F}, 0.04F, {shade, 0.5});
            sketch.stroke(at + Spot{0.06F, 0}, at + Spot{0.12F, -0.18F}, 0.04F, {shade, 0.5});
            break;
        case Pattern::trees:
            sketch.blob(at + Spot{0.04F, 0.05F}, 0.35F, shade);
            sketch.blob(at, 0.33F, lighter(look.ground, 10));
            sketch.blob(at - Spot{0.08F, 0.09F}, 0.17F, {light, 0.7});
            break;
        case Pattern::reeds:
            sketch.stroke(at + Spot{-0.2F, 0.2F}, at + Spot{0.2F, 0.2F}, 0.12F, {shade, 0.7});
            for (const float lean : {-0.14F, 0.0F, 0.14F}) {
                sketch.stroke(at + Spot{lean / 2, 0.18F}, at + Spot{lean, -0.16F}, 0.04F, light);
            }
            break;
        case Pattern::rocks:
            sketch.triangle(at + Spot{0, -0.24F}, at + Spot{0.34F, 0.2F}, at + Spot{-0.34F, 0.2F},
                            {shade, 0.7});
            sketch.triangle(at + Spot{0, -0.24F}, at + Spot{0.04F, 0.2F}, at + Spot{-0.34F, 0.2F},
                            light);
            break;
        case Pattern::waves:
            if (look.variant > 1) break;
            sketch.stroke(at + Spot{-0.24F, 0}, at + Spot{0.1F, 0}, 0.05F, {light, 0.8});
            sketch.stroke(at + Spot{-0.04F, 0.16F}, at + Spot{0.22F, 0.16F}, 0.05F, {light, 0.5});
            break;
        case Pattern::bricks:
            for (const float y : {0.02F, 0.52F}) {
                sketch.stroke({0, y}, {1, y}, 0.04F, {light, 0.6});
                sketch.stroke({y + 0.23F, y}, {y + 0.23F, y + 0.5F}, 0.04F, {light, 0.6});
            }
            break;
        case Pattern::roofs:
            sketch.triangle({0, 0}, {1, 0}, {0.5F, 0.5F}, {light, 0.7});
            sketch.triangle({1, 1}, {0, 1}, {0.5F, 0.5F}, {shade, 0.8});
            sketch.triangle({1, 0}, {1, 1}, {0.5F, 0.5F}, {shade, 0.4});
            break;
        case Pattern::air:
        case Pattern::plain:
        case Pattern::road:
            break;
    }
}

/// Joins every two road tiles that touch. The neighbours draw the same strokes, so they meet.
void sketch_roads(const Sketch& sketch, int roads, float thickness, Ink ink) {
    const auto middle = [](int i) {
        const auto [row, column] = std::div(i, 3);
        return Spot{column - 0.5F, row - 0.5F};
    };
    for (int a = 0; a < 9; ++a) {
        for (int b = a; b < 9; ++b) {
            const bool touch = length(middle(a) - middle(b)) < 1.5F;
            if (touch && (roads >> a & roads >> b & 1) != 0) {
                sketch.stroke(middle(a), middle(b), thickness, ink);
            }
        }
    }
}

}  // namespace

Rgb tile_colour(const World& world, Point tile) {
    const Tile value = world.map.at(tile);
    return to_rgb(value.has_own_cost() ? colour_of(value, world.palette)
                                       : world.palette[value.terrain].colour);
}

bool shows_from(const World& world, Point tile, int level) {
    if (level_of(tile) > level) return level_of(tile) == level + 1 && is_road(world, tile);
    for (int above = level_of(tile) + 1; above <= level; ++above) {
        if (world.palette[world.map.at(on_level(tile, above)).terrain].pattern != Pattern::air)
            return false;
    }
    return true;
}

TileLook look_of(const World& world, Point tile) {
    const Terrain& terrain = world.palette[world.map.at(tile).terrain];
    TileLook look{.ground = tile_colour(world, tile), .pattern = terrain.pattern};
    const bool on_road = terrain.pattern == Pattern::road;
    if (!on_road && terrain.pattern != Pattern::plain) {
        look.variant = scramble(std::int64_t{tile.y} * 8192 + tile.x) % 4;
    }
    if (terrain.wall && !on_road) return look;

    // Off the road, only a corner can show: where two road tiles meet diagonally.
    bool road_shows = on_road;
    for (std::size_t i = 0; i < tile_sides.size() && !road_shows; ++i) {
        road_shows =
            is_road(world, tile + tile_sides[i]) && is_road(world, tile + tile_sides[(i + 1) % 4]);
        if (road_shows) look.road = tile_colour(world, tile + tile_sides[i]);
    }
    if (!road_shows) return look;
    for (int i = 0; i < 9; ++i) {
        const Point step{i % 3 - 1, i / 3 - 1};
        if (is_road(world, tile + step)) look.roads |= road_bit(step);
    }
    if (on_road) {
        look.road = look.ground;
        look.ground = verge_of(world, tile);
    }
    return look;
}

Canvas draw_tile(const TileLook& look, int size) {
    Canvas canvas(size, size, look.ground);
    const Sketch sketch{canvas, static_cast<float>(size)};
    sketch_pattern(sketch, look);
    sketch_roads(sketch, look.roads, 0.94F, darker(look.road, 50));
    sketch_roads(sketch, look.roads, 0.82F, look.road);
    if (size >= 20) {
        canvas.fill({0, 0, size, 1}, {0, 0.1});
        canvas.fill({0, 1, 1, size}, {0, 0.1});
    }
    return canvas;
}

}  // namespace wayfare
