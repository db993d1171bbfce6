#include "pathing/route/polyline.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "tests/support/maps.hpp"

namespace wayfare::pathing {
namespace {

using support::text_grid;

std::optional<double> polyline_cost(const Grid& grid, const std::vector<Location>& points) {
    return price_polyline(grid, points);
}

TEST(Polyline, CostsItsLengthInEachTile) {
    EXPECT_NEAR(polyline_cost(text_grid("123/456"), {{0, 0}, {2, 1}}).value(), 7.826, 1e-3);
    EXPECT_EQ(polyline_cost(text_grid("19"), {{0.25, 0}, {0.5, 0}, {0.75, 0}}), 2.5);
}

TEST(Polyline, OnePlaceCostsNothingUnlessItIsInAWall) {
    EXPECT_EQ(polyline_cost(text_grid("1#"), {{0.25, 0}, {0.25, 0}}), 0);
    EXPECT_FALSE(polyline_cost(text_grid("1#"), {{0.75, 0}}));
    EXPECT_FALSE(polyline_cost(text_grid("1#"), {}));
}

TEST(Polyline, MayNotEnterAWallOrLeaveTheMap) {
    EXPECT_FALSE(polyline_cost(text_grid("1#1"), {{0, 0}, {2, 0}}));
    EXPECT_FALSE(polyline_cost(text_grid("111"), {{0, 0}, {1, -0.75}, {2, 0}}));
    EXPECT_FALSE(polyline_cost(text_grid("111"), {{0, 0}, {1e300, 0}}));
    EXPECT_FALSE(polyline_cost(text_grid("111"), {{0, 0}, {std::nan(""), 0}}));
}

TEST(Polyline, KeepsTheDiagonalRuleEvenWhenItTurnsOnTheCorner) {
    const std::vector<Location> points{{0, 0.25}, {0.5, 0.5}, {1, 1}};
    EXPECT_FALSE(polyline_cost(text_grid("1#/11"), points));
    EXPECT_TRUE(polyline_cost(text_grid("1#/11", {.diagonals = Diagonals::loose}), points));
}

}  // namespace
}  // namespace wayfare::pathing
