#include "engine/world/shapes.hpp"

#include <gtest/gtest.h>

#include <set>
#include <string>

#include "engine/world/random.hpp"

namespace wayfare {
namespace {

std::multiset<Point> tiles_of(const Shape& shape) {
    std::multiset<Point> tiles;
    for (const Rect block : shape) {
        for (int i = 0; i < block.area(); ++i) {
            tiles.insert({block.x + i % block.width, block.y + i / block.width});
        }
    }
    return tiles;
}

/// Rows split by '/', with how many times the shape covers each tile.
std::string coverage_of(const Shape& shape, int width, int height) {
    const std::multiset<Point> tiles = tiles_of(shape);
    std::string rows;
    for (int y = 0; y < height; ++y) {
        if (y > 0) rows += '/';
        for (int x = 0; x < width; ++x) rows += ".12"[tiles.count({x, y})];
    }
    return rows;
}

template <typename Belongs>
std::multiset<Point> joined_side_to_side(Point seed, Belongs belongs) {
    std::multiset<Point> found;
    for (std::vector<Point> pending{seed}; !pending.empty();) {
        const Point tile = pending.back();
        pending.pop_back();
        if (!belongs(tile) || found.contains(tile)) continue;
        found.insert(tile);
        for (const Point step : {Point{1, 0}, {-1, 0}, {0, 1}, {0, -1}})
            pending.push_back(tile + step);
    }
    return found;
}

TileMap speckled_map(Random& random) {
    TileMap map(12, 9);
    for (int i = 0; i < 60; ++i) {
        const Point tile{random.below(12), random.below(9)};
        map.set(tile,
                {static_cast<TerrainId>(random.below(2)), Cost::from_hundredths(random.below(2))});
    }
    return map;
}

TEST(Shapes, ARoundBrushLeavesOutItsCorners) {
    EXPECT_EQ(coverage_of(stroke_shape({1, 1}, {1, 1}, Nib::round, 3), 3, 3), ".1./111/.1.");
    EXPECT_EQ(coverage_of(stroke_shape({2, 2}, {2, 2}, Nib::round, 5), 5, 5),
              ".111./11111/11111/11111/.111.");
    EXPECT_EQ(coverage_of(stroke_shape({1, 1}, {2, 1}, Nib::square, 3), 5, 3), "1111./1111./1111.");
}

TEST(Shapes, AFastStrokeLeavesNoGapAndCoversNoTileTwice) {
    Random random(1);
    for (int trial = 0; trial < 300; ++trial) {
        const Point from{random.between(-20, 20), random.between(-20, 20)};
        const Point to{random.between(-20, 20), random.between(-20, 20)};
        const Nib nib = trial % 2 == 0 ? Nib::round : Nib::square;
        const auto tiles = tiles_of(stroke_shape(from, to, nib, random.between(1, 6)));
        ASSERT_TRUE(tiles.contains(to)) << trial;
        ASSERT_TRUE(joined_side_to_side(from, [&](Point tile) { return tiles.contains(tile); }) ==
                    tiles)
            << trial;
    }
}

TEST(Shapes, ABorderIsHollowUnlessItIsTooThick) {
    EXPECT_EQ(coverage_of(border_shape(block_between({3, 2}, {0, 0}), 1), 4, 3), "1111/1..1/1111");
    EXPECT_EQ(coverage_of(border_shape({0, 0, 4, 3}, 2), 4, 3), "1111/1111/1111");
}

TEST(Shapes, AFloodTakesExactlyTheLikeTilesThatJoin) {
    Random random(2);
    for (int trial = 0; trial < 200; ++trial) {
        const TileMap map = speckled_map(random);
        const Point seed{random.between(-1, 12), random.below(9)};
        const auto like = [&](Point tile) {
            return map.bounds().contains(tile) && map.at(tile) == map.at(seed);
        };
        ASSERT_TRUE(tiles_of(flood_shape(map, seed)) == joined_side_to_side(seed, like)) << trial;
    }
}

TEST(Shapes, PatchesRebuildWhatTheMapHeld) {
    Random random(3);
    const TileMap map = speckled_map(random);
    TileMap rebuilt(map.width(), map.height(), {.terrain = 7});
    const std::vector<Patch> patches = patches_in(map, {map.bounds().grown(3)});
    for (const Patch& patch : patches) {
        for (const Point tile : tiles_of(patch.shape)) rebuilt.set(tile, patch.tile);
    }
    EXPECT_TRUE(rebuilt == map);
    EXPECT_EQ(patches.size(), 4U);
}

}  // namespace
}  // namespace wayfare
