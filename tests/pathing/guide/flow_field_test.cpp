#include "pathing/guide/flow_field.hpp"

#include <gtest/gtest.h>

#include "tests/support/maps.hpp"
#include "tests/support/reference.hpp"

namespace wayfare::pathing {
namespace {

using support::Dice;

/// Follows the arrows as far as they go, or until the walk has been round a circle.
std::vector<Point> follow(const FlowField& field, const Grid& grid, Point from) {
    std::vector<Point> walk{from};
    while (const auto next = field.next(walk.back())) {
        walk.push_back(*next);
        if (std::ssize(walk) > grid.bounds().area()) break;
    }
    return walk;
}

void expect_legal_steps_and_no_circle(const FlowField& field, const Grid& grid) {
    for (int y = 0; y < grid.height(); ++y) {
        for (int x = 0; x < grid.width(); ++x) {
            const auto next = field.next({x, y});
            if (!next) continue;
            ASSERT_NE(support::reference_step(grid, {x, y}, *next), support::no_route);
            ASSERT_LE(std::ssize(follow(field, grid, {x, y})), grid.bounds().area());
        }
    }
}

void expect_exact_field(const FlowField& field, const Grid& grid) {
    ASSERT_TRUE(field.ready());
    const std::vector<double> best = support::reference_costs(grid, field.goal());
    FlowField afresh(grid, field.goal());
    afresh.advance();
    for (int i = 0; i < std::ssize(best); ++i) {
        const Point tile{i % grid.width(), i / grid.width()};
        ASSERT_EQ(field.cost_from(tile), afresh.cost_from(tile)) << tile;
        if (best[i] == support::no_route) {
            ASSERT_FALSE(field.next(tile) || field.cost_from(tile)) << tile;
            continue;
        }
        const std::vector<Point> walk = follow(field, grid, tile);
        ASSERT_EQ(walk.back(), field.goal());
        ASSERT_NEAR(support::reference_price(grid, walk), best[i], best[i] * 1e-5);
        ASSERT_NEAR(field.cost_from(tile).value(), best[i], best[i] * 1e-5);
    }
}

TEST(FlowField, LeadsAlongTheRoad) {
    const Grid grid = support::text_grid("22222/11111");
    FlowField field(grid, {4, 0});
    EXPECT_FALSE(field.ready());
    EXPECT_FALSE(field.next({0, 0}));
    field.advance();
    EXPECT_EQ(field.next({0, 0}), (Point{1, 1}));
    EXPECT_NEAR(field.cost_from({0, 0}).value(), 6.2426, 1e-4);
    EXPECT_FALSE(field.next({4, 0}));
    EXPECT_FALSE(field.next({-1, 70}));
}

TEST(FlowField, WaitsForAGoalUnderAWall) {
    Grid grid = support::text_grid("11#");
    FlowField field(grid, {2, 0});
    field.advance();
    EXPECT_FALSE(field.next({0, 0}) || field.cost_from({2, 0}));
    grid.set({2, 0}, Cost{1});
    field.advance();
    EXPECT_EQ(field.cost_from({0, 0}), 2);
}

TEST(FlowField, KnowsNoWayToAGoalOffTheMap) {
    const Grid grid = support::text_grid("111");
    FlowField field(grid, {30, -7});
    field.advance();
    EXPECT_TRUE(field.ready());
    EXPECT_FALSE(field.next({0, 0}));
}

TEST(FlowField, ServesThroughoutARepairAndEndsAsOneBuiltAfresh) {
    const std::vector<Movement> movements = support::all_movements();
    for (unsigned seed = 0; seed < support::rounds_of(150) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Grid grid = support::random_grid(dice, 18, movements[seed % movements.size()]);
        FlowField field(grid, support::random_tile(dice, grid.bounds()));
        for (int moment = 1; moment <= 60; ++moment) {
            if (dice.roll(0, 3) == 0) support::random_edit(dice, grid);
            if (dice.roll(0, 1) == 0)
                grid.set(support::random_tile(dice, grid.bounds()), Cost::wall());
            if (dice.roll(0, 80) == 0) grid.set_movement(movements[moment % movements.size()]);
            field.advance(dice.roll(1, 60));
            expect_legal_steps_and_no_circle(field, grid);
            if (moment % 20 != 0) continue;
            field.advance();
            expect_exact_field(field, grid);
        }
    }
}

TEST(FlowField, KeepsItsArrowsWhileADearerCostSpreads) {
    Grid grid(60, 60);
    FlowField field(grid, {0, 0});
    field.advance();
    grid.fill({0, 0, 5, 5}, Cost{9});
    while (!field.ready()) {
        field.advance(100);
        ASSERT_EQ(follow(field, grid, {59, 31}).back(), field.goal());
    }
}

TEST(FlowField, CoversTheMapUnderABrushThatNeverRests) {
    Grid grid(150, 150, Cost{3});
    FlowField field(grid, {20, 20});
    Dice dice(1);
    for (int tick = 0; tick < 100; ++tick) {
        const Point at = support::random_tile(dice, {24, 0, 30, 50});
        grid.fill({at.x, at.y, 3, 3}, tick % 2 == 0 ? Cost::wall() : Cost{1});
        field.advance(1000);
    }
    // Every way leads to the goal, or up to a wall that the brush has left since the last repair.
    const Rect painted = Rect{24, 0, 32, 52}.grown(1);
    for (int y = 0; y < 150; ++y) {
        const Point end = follow(field, grid, {149, y}).back();
        EXPECT_TRUE(end == field.goal() || painted.contains(end)) << end;
    }
    field.advance();
    for (int y = 0; y < 150; ++y) EXPECT_EQ(follow(field, grid, {149, y}).back(), field.goal());
}

TEST(FlowField, RepairsAFarCornerForLittleWork) {
    Grid grid(200, 200);
    FlowField field(grid, {0, 0});
    const Work building = field.advance();
    grid.fill({190, 190, 3, 3}, Cost::wall());
    EXPECT_LT(field.advance(), building / 50);
}

TEST(FlowField, ToAGoalOfManyTilesMatchesAFreshOneAfterAnyEdits) {
    for (unsigned seed = 0; seed < support::rounds_of(40); ++seed) {
        SCOPED_TRACE(seed);
        support::Dice dice(seed);
        Grid grid = support::random_building(dice, 16);
        grid.set_body_width(seed % 4 == 3 ? 2 : 1);
        const Goal goal = support::random_goal(dice, grid);
        FlowField field(grid, goal);
        for (int edit = 0; edit < 8; ++edit) {
            field.advance(dice.roll(1, 400));
            support::random_alteration(dice, grid);
            const Rect area = support::random_area(dice, grid.bounds());
            if (edit % 2 == 0) grid.set_sight(area, static_cast<Sight>(dice.roll(0, 2)));
        }
        field.advance();
        FlowField fresh(grid, goal);
        fresh.advance();
        grid.extent().for_each_part(grid.extent().all(), [&](Rect level) {
            for_each_tile(level, [&](Point tile) {
                ASSERT_EQ(field.cost_from(tile), fresh.cost_from(tile)) << tile;
                ASSERT_EQ(field.cost_from(tile) == 0, goal.contains(grid, tile)) << tile;
            });
        });
    }
}

}  // namespace
}  // namespace wayfare::pathing
