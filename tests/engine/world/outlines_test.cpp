#include "engine/world/outlines.hpp"

#include <gtest/gtest.h>

#include <string>

namespace wayfare {
namespace {

constexpr Rect outline_map{0, 0, 4, 4};

std::string drawn_outline(const Shape& shape) {
    std::string text = "..../..../..../....";
    for (const Rect run : shape)
        for_each_tile(run, [&](Point tile) { text.at(5 * tile.y + tile.x) = '#'; });
    return text;
}

TEST(Outlines, APolygonMayBeConcaveAndReachPastTheMap) {
    const std::vector<Location> cup{{0, -9}, {1, -9}, {1, 2}, {3, 2},
                                    {3, 0},  {9, 0},  {9, 3}, {0, 3}};
    EXPECT_EQ(drawn_outline(tiles_under(cup, {}, outline_map)), "#..#/#..#/####/....");
}

TEST(Outlines, AThinSlantedFenceHasNoHoles) {
    const Affine fence = Affine::shift({0, 0.7}) * Affine::turn(25) * Affine::scale(9, 0.1);
    EXPECT_EQ(drawn_outline(tiles_under(Affine{}.corners(), fence, outline_map)),
              "#.../###./..##/....");
}

TEST(Outlines, ALineTakesNoTileThatItOnlyTouches) {
    EXPECT_EQ(drawn_outline(tiles_along({3, 3}, {1, 1}, outline_map)), "..../.#../..#./....");
    EXPECT_TRUE(tiles_along({0, 2}, {4, 2}, outline_map).empty());
}

}  // namespace
}  // namespace wayfare
