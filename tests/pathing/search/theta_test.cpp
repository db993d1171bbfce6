#include <gtest/gtest.h>

#include <cmath>

#include "pathing/route/price.hpp"
#include "tests/pathing/search/exact_trips.hpp"

namespace wayfare::pathing {
namespace {

constexpr SearchOptions any_angle{.algorithm = Algorithm::theta};

TEST(Theta, CrossesOpenGroundInOneSegment) {
    const Grid grid(60, 40, Cost{2.5});
    const auto search = make_search(grid, any_angle);
    for (int y = 0; y < 40; ++y) {
        const Result& result = run_trip(*search, {{0, 0}, {59, y}});
        EXPECT_EQ(result.path, (std::vector<Point>{{0, 0}, {59, y}}));
        EXPECT_NEAR(result.cost, 2.5 * std::hypot(59, y), 1e-3);
    }
}

TEST(Theta, TurnsOnlyAtTheEndOfAWall) {
    const Grid grid = support::text_grid("1111#1111/1111#1111/111111111");
    const Result result = find_path(grid, {0, 0}, {8, 0}, any_angle);
    EXPECT_EQ(result.path, (std::vector<Point>{{0, 0}, {4, 2}, {8, 0}}));
}

TEST(Theta, StaysOnTheRoad) {
    const Result result = find_path(support::text_grid("19991/11111"), {0, 0}, {4, 0}, any_angle);
    EXPECT_EQ(result.path, (std::vector<Point>{{0, 0}, {1, 1}, {3, 1}, {4, 0}}));
}

TEST(Theta, IsNeverDearerThanTheBestRouteOfSteps) {
    support::Dice dice(1);
    for (const Movement movement : support::all_movements()) {
        if (refusal(any_angle, movement)) continue;
        for (int round = 0; round < 60; ++round) {
            const Grid grid = support::random_grid(dice, 30, movement);
            const Query query{support::random_tile(dice, grid.bounds()),
                              support::random_tile(dice, grid.bounds())};
            const Result steps = find_path(grid, query);
            const Result segments = find_path(grid, query, any_angle);
            ASSERT_EQ(segments.status, steps.status);
            ASSERT_LE(segments.cost, steps.cost);
            ASSERT_EQ(price_segments(grid, segments.path).value_or(0), segments.cost);
        }
    }
}

TEST(Theta, RefusesTheTextbookDiagonalAndLandmarks) {
    EXPECT_TRUE(refusal(any_angle, {.diagonal_length = DiagonalLength::textbook}));
    EXPECT_TRUE(refusal({Algorithm::theta, Heuristic::landmarks}, {}));
}

}  // namespace
}  // namespace wayfare::pathing
