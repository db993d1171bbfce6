#include <gtest/gtest.h>

#include <algorithm>

#include "engine/gfx/mesh.hpp"
#include "engine/gfx/terrain/terrain_layer.hpp"
#include "engine/world/generate.hpp"
#include "engine/world/random.hpp"

namespace wayfare {
namespace {

std::vector<Rgb> pixels_in(const Canvas& canvas) {
    return {canvas.row(0), canvas.row(0) + canvas.bounds().area()};
}

TEST(Camera, ZoomingKeepsThePlaceUnderTheMouse) {
    Camera camera{.viewport = {40, 30, 800, 600}, .centre = {500, 300}, .zoom = 3};
    const Spot mouse{123, 456};
    const Location before = camera.to_map(mouse);
    camera.zoom_about(mouse, 17);
    EXPECT_NEAR(camera.to_map(mouse).x, before.x, 0.25);
    EXPECT_NEAR(camera.to_map(mouse).y, before.y, 0.25);
}

TEST(Camera, AClickLandsOnTheTileThatIsDrawnThere) {
    const Camera camera{.viewport = {40, 30, 200, 100}, .centre = {8000.3, 2.6}, .zoom = 7.3};
    for (int x = 40; x < 240; ++x) {
        const Point tile = camera.tile_at({x + 0.5F, 50.5F});
        ASSERT_TRUE(camera.pixels_of({tile.x, tile.y, 1, 1}).contains({x, 50})) << x;
    }
}

TEST(Camera, FittingShowsTheWholeMap) {
    Camera camera{.viewport = {40, 30, 800, 600}};
    for (const Rect map : {Rect{0, 0, 1, 1}, {0, 0, 8192, 3}, {0, 0, 100, 4096}}) {
        camera.fit(map);
        EXPECT_EQ(intersection(camera.tiles_in(camera.viewport), map), map);
    }
}

/// A level of 2 x 1 tiles. Its sheet has a red pixel, and a blue one to the right of that.
class ArtLevel : public testing::Test {
protected:
    ArtLevel() {
        art.sheets = {{2, 1, {255, 0, 0, 255, 0, 0, 255, 255}}};
        art.pictures = {{}, {0, {0, 0, 2, 1}}, {0, {0, 0, 2, 1}, {{-1, 0}, {0, 1}, {1, 0}}}};
        art.layers = {{.blocks = {{{0, 0, 2, 1}, {1, 2}}}}};
    }

    /// The colour in the middle of each half of each tile.
    std::vector<Rgb> halves(int zoom, bool shows_costs = false) const {
        ArtPainter painter(art, unedited.map.bounds());
        TerrainLayer layer;
        layer.show({&painter, &unedited, shows_costs, Point{0, 0}});
        Canvas canvas(2 * zoom, zoom);
        layer.draw(canvas, {canvas.bounds(), {0.5, 0}, 1.0 * zoom}, world);
        const Rgb* row = canvas.row(zoom / 2);
        return {row[zoom / 4], row[3 * zoom / 4], row[5 * zoom / 4], row[7 * zoom / 4]};
    }

    Artwork art;
    World unedited{.palette = {{"grass", {}}, {"wall", {}, Cost{1}, true}}, .map = TileMap(2, 1)};
    World world = unedited;
};

TEST_F(ArtLevel, IsDrawnWithItsFlipsFromNearAndFar) {
    for (const int zoom : {2, 4, 16, 600}) {
        EXPECT_EQ(halves(zoom), (std::vector<Rgb>{0xff0000, 0x0000ff, 0x0000ff, 0xff0000})) << zoom;
    }
}

TEST_F(ArtLevel, HasItsLayersInOrderWithTheirOpacitiesAndOffsets) {
    art.layers.push_back({.opacity = 0.5, .offset = {0.5, 0}, .sprites = {art.pictures[1]}});
    EXPECT_EQ(halves(16), (std::vector<Rgb>{0xff0000, 0x7f007f, 0x0000fe, 0xff0000}));
}

TEST_F(ArtLevel, BlendsALayerWithThoseBelow) {
    art.layers.push_back({.blocks = {{{0, 0, 2, 1}, {1, 1}}}, .blend = Blend::multiply});
    EXPECT_EQ(halves(16), (std::vector<Rgb>{0xff0000, 0x0000ff, 0, 0}));
    art.layers.back().blend = Blend::difference;
    EXPECT_EQ(halves(16), (std::vector<Rgb>{0, 0, 0xff00ff, 0xff00ff}));
}

TEST_F(ArtLevel, ShowsEditsOverItAndTintsWallsOnRequest) {
    const std::vector<Rgb> plain = halves(16);
    EXPECT_EQ(halves(16, true), plain);
    world.map.set({1, 0}, {1});
    EXPECT_EQ(halves(16)[0], plain[0]);
    EXPECT_NE(halves(16)[2], plain[2]);
    EXPECT_GT(halves(16, true)[2], 0x700000);
}

TEST_F(ArtLevel, ShowsABlackWallOnBlackArtFromNearAndFar) {
    art.layers[0].tint = {};
    world.map.set({1, 0}, {1});
    for (const int zoom : {2, 5, 40}) {
        ArtPainter painter(art, unedited.map.bounds());
        TerrainLayer layer;
        layer.show({&painter, &unedited});
        Canvas canvas(2 * zoom, zoom);
        layer.draw(canvas, {canvas.bounds(), {0.5, 0}, 1.0 * zoom}, world);
        EXPECT_EQ(canvas.row(zoom / 2)[zoom - 1], 0U) << zoom;
        EXPECT_GT(canvas.row(zoom / 2)[zoom], 0x900000U) << zoom;
    }
}

TEST_F(ArtLevel, ShowsItsOwnFloorWhereAWallWasErased) {
    unedited.map.set({1, 0}, {1});
    EXPECT_EQ(halves(16), (std::vector<Rgb>{0xff0000, 0x0000ff, 0xff0000, 0x0000ff}));
}

TEST(TerrainLayer, AfterEditsAndPansItShowsWhatAFreshOneDoes) {
    Random random(1);
    World world = generate(Landscape::countryside, 96, 96, 1);
    for (const double zoom : {0.3, 1.0, 3.7, 5.5, 11.4, 26.0}) {
        Camera camera{.viewport = {5, 3, 90, 70}, .centre = {48, 48}, .zoom = zoom};
        TerrainLayer kept;
        for (int frame = 0; frame < 30; ++frame) {
            const Rect seen = intersection(camera.tiles_in(camera.viewport), world.map.bounds());
            for (int edits = random.below(20); edits > 0 && !seen.empty(); --edits) {
                const Point tile{seen.x + random.below(seen.width),
                                 seen.y + random.below(seen.height)};
                world.map.set(tile, {static_cast<TerrainId>(random.below(8))});
                kept.invalidate({tile.x, tile.y, 1, 1});
            }
            const int stride = frame == 25 ? 200 : frame % 2 * 15;
            camera.pan(Spot(random.between(-stride, stride), random.between(-stride, stride)));
            Canvas repaired(100, 80);
            Canvas fresh(100, 80);
            kept.draw(repaired, camera, world);
            TerrainLayer().draw(fresh, camera, world);
            ASSERT_TRUE(pixels_in(repaired) == pixels_in(fresh)) << zoom << " at frame " << frame;
        }
    }
}

TEST(TerrainLayer, WithNoTimeAZoomIsStretchedAndThenRedrawnOverSomeFrames) {
    const World world = generate(Landscape::countryside, 96, 96, 1);
    for (const double zoom : {6.0, 11.0}) {
        Camera camera{.viewport = {0, 0, 100, 80}, .centre = {48, 48}, .zoom = 8};
        TerrainLayer kept;
        Canvas shown(100, 80);
        Canvas fresh(100, 80);
        kept.draw(shown, camera, world, 0);
        camera.zoom_about({30, 30}, zoom);
        kept.draw(shown, camera, world, 0);
        camera.pan({7, -9});
        TerrainLayer().draw(fresh, camera, world);
        kept.draw(shown, camera, world, 0);
        EXPECT_FALSE(pixels_in(shown) == pixels_in(fresh));
        EXPECT_EQ(std::ranges::count(pixels_in(shown), colours::backdrop), 0);
        for (int frame = 0; frame < 11; ++frame) kept.draw(shown, camera, world, 0);
        EXPECT_TRUE(pixels_in(shown) == pixels_in(fresh)) << zoom;
    }
}

TEST(Canvas, NothingIsDrawnOutsideTheClip) {
    Canvas canvas(20, 20);
    canvas.set_clip({5, 5, 10, 10});
    canvas.line({-1e6F, -1e6F}, {1e6F, 1e6F}, 60, colours::white);
    canvas.ring({10, 10}, 7, 3, colours::white);
    EXPECT_EQ(std::ranges::count(pixels_in(canvas), colours::white), 100);
    EXPECT_EQ(std::ranges::count(pixels_in(canvas), Rgb{0}), 300);
}

TEST(Mesh, TrianglesThatShareAnEdgeCoverEachPixelOnce) {
    Canvas canvas(12, 12);
    const auto corner = [](float x, float y) { return Vertex{{x, y}, {}, {255, 255, 255, 128}}; };
    draw_triangle(canvas, {corner(1, 1), corner(9, 1), corner(9, 9)}, {});
    draw_triangle(canvas, {corner(1, 1), corner(9, 9), corner(1, 9)}, {});
    EXPECT_EQ(std::ranges::count(pixels_in(canvas), Rgb{0x7f7f7f}), 64);
    EXPECT_EQ(std::ranges::count(pixels_in(canvas), Rgb{0}), 144 - 64);
}

}  // namespace
}  // namespace wayfare
