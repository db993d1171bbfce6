#include "pathing/route/smoothing.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "pathing/route/polyline.hpp"
#include "pathing/schedule/find_path.hpp"
#include "tests/support/maps.hpp"

namespace wayfare::pathing {
namespace {

using support::text_grid;

constexpr std::array shapes{Smoothing::line, Smoothing::bezier, Smoothing::bspline};

/// The share of a segment inside a tile's closed square; negative if they do not even touch.
double share_inside(Location from, Location to, Point tile) {
    double enters = 0;
    double leaves = 1;
    const auto clip = [&](double start, double end, int centre) {
        if (start == end) {
            if (std::abs(start - centre) > 0.5) leaves = -1;
            return;
        }
        const double low = (centre - 0.5 - start) / (end - start);
        const double high = (centre + 0.5 - start) / (end - start);
        enters = std::max(enters, std::min(low, high));
        leaves = std::min(leaves, std::max(low, high));
    };
    clip(from.x, to.x, tile.x);
    clip(from.y, to.y, tile.y);
    return leaves - enters;
}

/// Prices a curve by clipping it to every tile, and fails the test if it meets a wall.
double clipped_price(const Grid& grid, const Curve& curve) {
    const Diagonals rule = grid.movement().diagonal_rule();
    const bool may_touch = rule == Diagonals::loose || rule == Diagonals::always;
    double cost = 0;
    for (std::size_t i = 1; i < curve.points.size(); ++i) {
        const Location from = curve.points[i - 1];
        const Location to = curve.points[i];
        const auto [left, right] = std::minmax({std::lround(from.x), std::lround(to.x)});
        const auto [top, bottom] = std::minmax({std::lround(from.y), std::lround(to.y)});
        for (auto y = static_cast<int>(top) - 1; y <= bottom + 1; ++y) {
            for (auto x = static_cast<int>(left) - 1; x <= right + 1; ++x) {
                const double share = share_inside(from, to, {x, y});
                if (share < 0) continue;
                EXPECT_TRUE(grid.is_open({x, y}) || (may_touch && share == 0)) << x << ',' << y;
                cost +=
                    share * std::hypot(to.x - from.x, to.y - from.y) * grid.cost({x, y}).value();
            }
        }
    }
    return cost;
}

Curve smoothed_trip(const Grid& grid, Point from, Point to, Smoothing smoothing) {
    return smooth(grid, find_path(grid, from, to).path, smoothing);
}

TEST(Smoothing, CrossesOpenGroundInOneLine) {
    for (const Smoothing shape : shapes) {
        const Curve curve = smoothed_trip(Grid(40, 20), {0, 0}, {39, 17}, shape);
        EXPECT_EQ(curve.points, (std::vector<Location>{{0, 0}, {39, 17}}));
        EXPECT_NEAR(curve.cost, std::hypot(39, 17), 1e-5);
    }
}

TEST(Smoothing, StaysOnTheRoad) {
    const Grid grid = text_grid("19991/11111");
    EXPECT_LE(smoothed_trip(grid, {0, 0}, {4, 0}, Smoothing::line).cost, 4.8285);
    EXPECT_LE(smoothed_trip(grid, {0, 0}, {4, 0}, Smoothing::bezier).cost, 4.8285);
    EXPECT_LE(smoothed_trip(grid, {0, 0}, {4, 0}, Smoothing::bspline).cost, 4.8285);
}

TEST(Smoothing, CutsACornerOnlyWhereTheRuleAllows) {
    const std::vector<Point> path{{0, 0}, {0, 1}, {1, 1}};
    EXPECT_EQ(smooth(text_grid("1#/11"), path, Smoothing::line).cost, 2);
    const Grid loose = text_grid("1#/11", {.diagonals = Diagonals::loose});
    EXPECT_NEAR(smooth(loose, path, Smoothing::line).cost, 1.4142, 1e-4);
}

TEST(Smoothing, CurvesTurnGentlyWhereThereIsRoom) {
    const Grid grid = text_grid("11111/####1/####1/####1/####1");
    for (const Smoothing shape : {Smoothing::bezier, Smoothing::bspline}) {
        const std::vector<Location> points = smoothed_trip(grid, {0, 0}, {4, 4}, shape).points;
        const auto heading = [&](std::size_t i) {
            return std::atan2(points[i].y - points[i - 1].y, points[i].x - points[i - 1].x);
        };
        ASSERT_GT(points.size(), 4U);
        for (std::size_t i = 2; i < points.size(); ++i) {
            EXPECT_LT(std::abs(heading(i) - heading(i - 1)), 0.5);
        }
    }
}

TEST(Smoothing, NoneKeepsEveryTile) {
    const Curve curve = smoothed_trip(text_grid("131"), {0, 0}, {2, 0}, Smoothing::none);
    EXPECT_EQ(curve.points, (std::vector<Location>{{0, 0}, {1, 0}, {2, 0}}));
    EXPECT_EQ(curve.cost, 4);
}

TEST(Smoothing, TakesOneTileAndARoundTrip) {
    const Grid grid = text_grid("111");
    const std::vector<Point> round_trip{{0, 0}, {1, 0}, {1, 0}, {2, 0}, {1, 0}, {0, 0}};
    for (const Smoothing shape : shapes) {
        EXPECT_EQ(smoothed_trip(grid, {1, 0}, {1, 0}, shape).points,
                  (std::vector<Location>{{1, 0}}));
        const Curve curve = smooth(grid, round_trip, shape);
        EXPECT_EQ(curve.points.back(), (Location{0, 0}));
        EXPECT_LE(curve.cost, 4);
    }
}

TEST(Smoothing, RefusesWhatItCannotShape) {
    const std::vector<Point> path{{0, 0}, {1, 0}, {2, 0}};
    const Grid textbook = text_grid("111", {.diagonal_length = DiagonalLength::textbook});
    EXPECT_THROW(smooth(textbook, path, Smoothing::line), std::invalid_argument);
    EXPECT_EQ(smooth(textbook, path, Smoothing::none).cost, 2);
    EXPECT_THROW(smooth(text_grid("1#1"), path, Smoothing::line), std::invalid_argument);
    EXPECT_THROW(smooth(text_grid("111"), {}, Smoothing::line), std::invalid_argument);
}

TEST(Smoothing, WorkGrowsLittleFasterThanTheRoute) {
    const auto work_over = [](int length) {
        std::vector<Point> staircase;
        staircase.reserve(length);
        for (int x = 0; x < length; ++x) staircase.push_back({x, x / 100});
        return smooth(Grid(length, 50), staircase, Smoothing::bspline).work;
    };
    EXPECT_LT(work_over(4000), 15 * work_over(400));
}

TEST(Smoothing, KeepsItsPromisesOnRandomMaps) {
    support::Dice dice(1);
    for (const Movement movement : support::all_movements()) {
        if (refusal(Smoothing::line, movement)) continue;
        for (int round = 0; round < 120; ++round) {
            const Grid grid = support::random_grid(dice, 40, movement);
            const Result route = find_path(grid, support::random_tile(dice, grid.bounds()),
                                           support::random_tile(dice, grid.bounds()));
            if (route.status != Status::found) continue;
            for (const Smoothing shape : shapes) {
                const Curve curve = smooth(grid, route.path, shape);
                ASSERT_EQ(curve.points.front(), centre_of(route.path.front()));
                ASSERT_EQ(curve.points.back(), centre_of(route.path.back()));
                ASSERT_LE(curve.cost, route.cost * (shape == Smoothing::line ? 1 : 1.02));
                ASSERT_NEAR(clipped_price(grid, curve), curve.cost, curve.cost * 1e-5);
                ASSERT_NEAR(price_polyline(grid, curve.points).value(), curve.cost,
                            curve.cost * 1e-5);
            }
        }
    }
}

}  // namespace
}  // namespace wayfare::pathing
