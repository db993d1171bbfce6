#include <gtest/gtest.h>

#include <set>

#include "engine/gfx/sprite.hpp"
#include "engine/gfx/terrain/terrain_layer.hpp"
#include "engine/world/random.hpp"
#include "engine/world/standard_terrain.hpp"

namespace wayfare {
namespace {

constexpr int tile_pixels = 20;

Canvas close_up_of(const World& world) {
    Canvas canvas(world.map.width() * tile_pixels, world.map.height() * tile_pixels);
    TerrainLayer().draw(canvas,
                        {canvas.bounds(),
                         {(world.map.width() - 1) / 2.0, (world.map.height() - 1) / 2.0},
                         tile_pixels},
                        world);
    return canvas;
}

/// `place` is in tiles from the map's corner.
Rgb colour_at(const Canvas& canvas, Location place) {
    return canvas.row(
        static_cast<int>(place.y * tile_pixels))[static_cast<int>(place.x * tile_pixels)];
}

bool is_blue(Rgb colour) {
    return (colour & 255) > (colour >> 16) + 30;
}

World scattered(std::initializer_list<TerrainId> terrains) {
    Random random(1);
    World world{.map = TileMap(24, 24)};
    for_each_tile(world.map.bounds(), [&](Point tile) {
        world.map.set(tile, {terrains.begin()[random.below(static_cast<int>(terrains.size()))]});
    });
    return world;
}

TEST(CloseUp, AWallCoversItsTilesToThePixelAndNoOthers) {
    World world = scattered(
        {standard::grass, standard::road, standard::forest, standard::wall, standard::house});
    const Canvas before = close_up_of(world);
    for (const TerrainId id : {standard::wall, standard::house})
        world.palette[id].colour = {255, 255, 255};
    const Canvas after = close_up_of(world);
    std::string wrong;
    for_each_tile(before.bounds(), [&](Point pixel) {
        const bool is_wall =
            cost_of(world.map.at({pixel.x / tile_pixels, pixel.y / tile_pixels}), world.palette)
                .is_wall();
        if ((before.row(pixel.y)[pixel.x] != after.row(pixel.y)[pixel.x]) != is_wall)
            wrong += spell(pixel) + " ";
    });
    EXPECT_EQ(wrong, "");
}

TEST(CloseUp, TheMiddleOfATileIsWaterOnlyIfTheTileIs) {
    for (const World& world : {scattered({standard::grass, standard::road, standard::water}),
                               scattered({standard::grass, standard::water, standard::water,
                                          standard::water, standard::water})}) {
        const Canvas canvas = close_up_of(world);
        for_each_tile(world.map.bounds(), [&](Point tile) {
            ASSERT_EQ(is_blue(colour_at(canvas, {tile.x + 0.5, tile.y + 0.5})),
                      world.map.at(tile).terrain == standard::water)
                << spell(tile);
        });
    }
}

TEST(CloseUp, AStaircaseShoreIsDrawnAsASlope) {
    World world{.map = TileMap(8, 8)};
    for_each_tile(world.map.bounds(), [&](Point tile) {
        if (tile.x + tile.y < 8) world.map.set(tile, {standard::water});
    });
    const Canvas canvas = close_up_of(world);
    EXPECT_FALSE(is_blue(colour_at(canvas, {3.95, 4.95})));
    EXPECT_TRUE(is_blue(colour_at(canvas, {4.05, 4.05})));
}

TEST(CloseUp, AHouseHasOneRoofWithFourSlopes) {
    World world{.map = TileMap(9, 6)};
    for_each_tile({1, 1, 7, 4}, [&](Point tile) { world.map.set(tile, {standard::house}); });
    const Canvas canvas = close_up_of(world);
    std::set<Rgb> slopes;
    for (const Location place : {Location{4.6, 1.6}, {4.6, 4.6}, {1.6, 3.1}, {7.6, 3.1}})
        slopes.insert(colour_at(canvas, place));
    EXPECT_EQ(slopes.size(), 4U);
    for (const Location place : {Location{2.6, 1.6}, {3.6, 2.85}, {5.6, 2.1}})
        EXPECT_EQ(colour_at(canvas, place), colour_at(canvas, {4.6, 1.6}));
}

TEST(Sprite, AStampIsWhatDrawingThereGives) {
    const auto draw = [](const Sketch& sketch) {
        sketch.blob({}, 0.8F, {0xff8020, 0.5});
        sketch.stroke({-0.7F, 0}, {0.6F, 0.5F}, 0.3F, colours::white);
    };
    const Sprite sprite(10, 1, draw);
    for (const Point middle : {Point{24, 24}, {4, 43}, {43, 4}, {34, 24}, {-30, 24}}) {
        Canvas stamped(48, 48, 0x30c0ff);
        stamped.set_clip({2, 2, 44, 44});
        Canvas drawn = stamped;
        sprite.stamp(stamped, middle);
        draw({drawn, {middle.x + 0.5F, middle.y + 0.5F}, 10});
        for_each_tile(drawn.bounds(), [&](Point pixel) {
            for (const int shift : {0, 8, 16})
                ASSERT_NEAR(stamped.row(pixel.y)[pixel.x] >> shift & 255,
                            drawn.row(pixel.y)[pixel.x] >> shift & 255, 4);
        });
    }
}

}  // namespace
}  // namespace wayfare
