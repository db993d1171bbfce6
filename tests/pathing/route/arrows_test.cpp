// No part of a body moves against an arrow, on a step, a segment or a curve.

#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "pathing/grid/segment.hpp"
#include "pathing/route/polyline.hpp"
#include "pathing/route/smoothing.hpp"
#include "pathing/schedule/find_path.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/reference.hpp"

namespace wayfare::pathing {
namespace {

using namespace support;

/// Slides the body along in small steps, and looks at the arrows under it.
bool moves_against_an_arrow(const Grid& grid, Location from, Location to) {
    constexpr std::array<Point, 5> ways{{{0, 0}, {0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
    constexpr int samples = 251;
    // A narrow body is a point, and a wide one covers what it would on each tile round it.
    const double reach = grid.body_width() > 1 ? 0.5 - 1e-9 : 0;
    const auto body_near = [&](double x, double y) {
        return grid.body_at({static_cast<int>(std::lround(x)), static_cast<int>(std::lround(y))});
    };
    bool against = false;
    for (int i = 0; i <= samples; ++i) {
        const double x = from.x + (to.x - from.x) * i / samples;
        const double y = from.y + (to.y - from.y) * i / samples;
        for_each_tile(enclosing(body_near(x - reach, y - reach), body_near(x + reach, y + reach)),
                      [&](Point tile) {
                          const Point way = ways.at(static_cast<std::size_t>(grid.one_way(tile)));
                          against |= way.x * (to.x - from.x) + way.y * (to.y - from.y) < 0;
                      });
    }
    return against;
}

void paint_some_arrows(Dice& dice, Grid& grid) {
    for (int areas = dice.roll(1, 5); areas > 0; --areas) {
        const Rect area = random_area(dice, grid.bounds());
        grid.set_one_way(area, static_cast<OneWay>(dice.roll(0, 4)));
    }
}

TEST(Arrows, StopAWideBodyThatOnlyOverhangsThem) {
    Grid grid(8, 2);
    grid.set_one_way({0, 1, 8, 1}, OneWay::west);
    EXPECT_TRUE(grid.connected({0, 0}, {6, 0}));
    grid.set_body_width(2);
    EXPECT_FALSE(grid.connected({0, 0}, {6, 0}));
    EXPECT_TRUE(grid.connected({6, 0}, {0, 0}));
}

TEST(Arrows, ForbidJustTheStepsAndSegmentsWithAPartAgainstThem) {
    Dice dice(1);
    Grid grid(14, 14);
    grid.set_movement({.neighbours = Neighbours::sixteen});
    for (int round = 0; round < 60; ++round) {
        if (round % 4 == 0) grid.set_one_way(grid.bounds(), OneWay::none);
        paint_some_arrows(dice, grid);
        if (round % 3 == 0) grid.set_body_width(dice.roll(1, 3));
        for (int line = 0; line < 12; ++line) {
            const Point from = random_tile(dice, grid.bounds());
            const int reach = line % 2 == 0 ? 2 : 4;
            const Point to = from + Point{dice.roll(-reach, reach), dice.roll(-reach, reach)};
            if (!grid.is_open(from) || !grid.is_open(to)) continue;
            SCOPED_TRACE(testing::Message() << round << ": " << from << " to " << to);
            const bool lawful = !moves_against_an_arrow(grid, centre_of(from), centre_of(to));
            ASSERT_EQ(segment_cost(grid, from, to).has_value(), lawful);
            ASSERT_EQ(price_polyline(grid, std::array{centre_of(from), centre_of(to)}).has_value(),
                      lawful);
            ASSERT_EQ(grid.step_cost(from, to).has_value(),
                      lawful && detail::direction_of(to - from) >= 0);
        }
    }
}

TEST(Arrows, AreHeededByEverySearchAndCurveOfAnyBodyAfterEdits) {
    constexpr std::array algorithms{Algorithm::astar, Algorithm::blocks, Algorithm::flow_field,
                                    Algorithm::automatic, Algorithm::sectors};
    for (unsigned seed = 0; seed < rounds_of(30) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Grid grid(70, 36);
        grid.set_body_width(static_cast<int>(1 + seed % 3));
        const SearchOptions options{algorithms[seed % 5]};
        Guides guides(grid);
        guides.require(options);
        const auto search = make_search(guides, options);
        for (int moment = 0; moment < 2; ++moment) {
            paint_some_arrows(dice, grid);
            guides.advance();
            const Query query{random_tile(dice, {1, 1, 20, 33}),
                              random_tile(dice, {40, 1, 28, 33})};
            const double best = reference_cost(grid, query.from, query.to);
            ASSERT_EQ(grid.connected(query.from, query.to), best != no_route);
            if (best == no_route) continue;
            search->start(query);
            search->advance();
            const Result& result = search->result();
            if (result.algorithm != Algorithm::sectors) {
                EXPECT_NEAR(result.cost, best, 1e-4);
            }
            const Curve curve = smooth(grid, result.path, static_cast<Smoothing>(dice.roll(0, 3)));
            for (std::size_t i = 1; i < curve.points.size(); ++i)
                ASSERT_FALSE(moves_against_an_arrow(grid, curve.points[i - 1], curve.points[i]));
        }
    }
}

}  // namespace
}  // namespace wayfare::pathing
