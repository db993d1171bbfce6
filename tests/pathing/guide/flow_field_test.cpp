#include "pathing/guide/flow_field.hpp"

#include <gtest/gtest.h>

#include "pathing/search/vectors.hpp"
#include "tests/pathing/guide/guided_trips.hpp"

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
    field.advance();
    grid.fill({190, 190, 3, 3}, Cost::wall());
    EXPECT_LT(field.advance(), grid.bounds().area() / 40);
}

/// Each step costs just what the field's costs differ by, and none is left out or beaten.
void expect_settled(const FlowField& field, const Grid& grid) {
    grid.extent().for_each_part(grid.extent().all(), [&](Rect level) {
        for_each_tile(level, [&](Point tile) {
            const std::optional<double> cost = field.cost_from(tile);
            ASSERT_EQ(cost.has_value(), grid.connected(tile, field.goal())) << tile;
            if (!cost || tile == field.goal()) return;
            const auto by_way_of = [&](Point next) {
                const std::optional<Distance> step = grid.step_cost(tile, next);
                return step ? to_cost(*step) + field.cost_from(next).value_or(1e30) : 1e30;
            };
            ASSERT_NEAR(by_way_of(field.next(tile).value()), *cost, 1e-7) << tile;
            for (int d = 0; d < 8; ++d)
                ASSERT_GE(by_way_of(tile + detail::steps[d]), *cost - 1e-7) << tile;
            for (const Link& link : grid.links())
                ASSERT_GE(by_way_of(link.to), *cost - 1e-7) << tile;
        });
    });
}

TEST(FlowField, IsExactWhereItSweepsWholeSquares) {
    const std::vector<Movement> movements = support::all_movements();
    for (unsigned seed = 0; seed < support::rounds_of(24) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Grid grid = seed % 3 == 0   ? support::random_building(dice, 90)
                    : seed % 3 == 1 ? support::random_grid(dice, 110)
                                    : countryside(dice.roll(30, 100), seed);
        grid.set_movement(movements[seed % movements.size()]);
        // Costs that overrun a sweep's range, and costs that it does not take on.
        if (seed % 4 == 0) grid.fill({5, 5, 50, 40}, Cost{seed % 8 == 0 ? 25.0 : 400.0});
        FlowField field(grid, support::random_place(dice, grid));
        for (int round = 0; round < 2; ++round) {
            for (int edit = 0; edit < 4; ++edit) {
                field.advance(dice.roll(1, 1500));
                seed % 3 == 0 ? support::random_alteration(dice, grid)
                              : support::random_edit(dice, grid);
                const Point from = support::random_place(dice, grid);
                ASSERT_LE(std::ssize(follow(field, grid, from)), grid.bounds().area());
            }
            field.advance();
            expect_settled(field, grid);
        }
    }
}

TEST(FlowField, ShowsOnlyBestRoutesWhileItFirstGrows) {
    const Grid grid = countryside(120, 3);
    const std::vector<double> best = support::reference_costs(grid, {60, 20});
    FlowField field(grid, {60, 20});
    while (!field.ready()) {
        field.advance(500);
        for_each_tile(grid.bounds(), [&](Point tile) {
            const double expected = best[tile.y * grid.width() + tile.x];
            if (!field.next(tile)) return;
            ASSERT_NEAR(field.cost_from(tile).value(), expected, expected * 1e-5) << tile;
        });
    }
}

TEST(FlowField, TakesItsSlantingStepsFirstWithVectorsOfEveryWidth) {
    const Grid grid(100, 70);
    const Point goal{41, 33};
    std::optional<Work> work;
    for (const int bytes : {0, 16, 32, 64}) {
        detail::vector_limit = bytes;
        FlowField field(grid, goal);
        const Work spent = field.advance();
        EXPECT_EQ(spent, work.value_or(spent));
        work = spent;
        for_each_tile(grid.bounds(), [&](Point tile) {
            const Point step{std::clamp(goal.x - tile.x, -1, 1),
                             std::clamp(goal.y - tile.y, -1, 1)};
            ASSERT_EQ(field.next(tile).value_or(goal), tile + step) << tile;
        });
    }
}

TEST(FlowField, SweepsOpenCountryAndLosesLittleByItInAMaze) {
    const Grid country = countryside(240, 1);
    EXPECT_LT(FlowField(country, {120, 120}).advance(), country.bounds().area() / 3);

    // One corridor winds over the whole map. Tile by tile, it would take 1.25 for each.
    Grid maze(120, 120);
    for (int x = 1; x < 120; x += 2) maze.fill({x, x / 2 % 2, 1, 119}, Cost::wall());
    EXPECT_LT(FlowField(maze, {0, 0}).advance(), 2 * maze.count(Cost{1}));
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
