#include <gtest/gtest.h>

#include <algorithm>

#include "pathing/pathing.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/reference.hpp"

namespace wayfare::pathing {
namespace {

using namespace support;

TEST(InABuilding, SmoothingKeepsLinksAndArrowsAndItsPromise) {
    for (unsigned seed = 0; seed < rounds_of(120) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        const Grid grid = random_building(dice, 30);
        const Result route =
            find_path(grid, Query{random_place(dice, grid), random_place(dice, grid)});
        if (route.path.empty()) continue;
        const auto smoothing = static_cast<Smoothing>(1 + seed % 3);
        const Curve curve = smooth(grid, route.path, smoothing);
        EXPECT_LE(curve.cost, route.cost * (smoothing == Smoothing::line ? 1 : 1.02) + 1e-6);
        EXPECT_NEAR(price_polyline(grid, curve.points).value_or(-1), curve.cost,
                    1e-4 * (1 + curve.cost));
        EXPECT_NEAR(smooth(grid, route.path, Smoothing::none).cost, route.cost, 1e-6);
    }
}

TEST(InABuilding, ReachAndFlowFieldsGiveTheBestCosts) {
    for (unsigned seed = 0; seed < rounds_of(30) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Grid grid = random_building(dice, 30, all_movements()[seed % all_movements().size()]);
        FlowField field(grid, random_place(dice, grid));
        for (int moment = 0; moment < 8; ++moment) {
            field.advance(dice.roll(0, 500));
            random_alteration(dice, grid);
            if (moment % 2 == 0) continue;
            field.advance();
            const Point from = random_place(dice, grid);
            const std::vector<double> best = reference_costs(grid, from);
            const std::vector<ReachedTile> reached = tiles_within(grid, from, 1e9);
            ASSERT_EQ(reached.size(), best.size() - std::ranges::count(best, no_route));
            for (const ReachedTile& tile : reached)
                ASSERT_NEAR(tile.cost, best[grid.extent().number_of(tile.tile)],
                            1e-5 * (1 + tile.cost));

            const double to_goal = best[grid.extent().number_of(field.goal())];
            ASSERT_EQ(field.cost_from(from).has_value(), to_goal < no_route);
            if (to_goal == no_route) continue;
            std::vector<Point> path{from};
            while (const auto next = field.next(path.back())) path.push_back(*next);
            EXPECT_EQ(path.back(), field.goal());
            EXPECT_NEAR(reference_price(grid, path), to_goal, 1e-5 * (1 + to_goal));
        }
    }
}

TEST(InABuilding, TheBestOrderIsTheBestOfAllOrders) {
    for (unsigned seed = 0; seed < rounds_of(30) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        const Grid grid = random_building(dice, 20);
        const Query query{random_place(dice, grid), random_place(dice, grid)};
        std::vector<Point> via{random_place(dice, grid), random_place(dice, grid),
                               random_place(dice, grid)};
        const auto search = make_search(grid);
        const auto cost_by = [&](std::span<const Point> order) {
            const Result route = route_via(*search, query, order);
            return route.status == Status::found ? route.cost : 1e12;
        };
        const double chosen = cost_by(best_order(grid, query.from, via, query.to).via);
        std::ranges::sort(via);
        do {
            EXPECT_LE(chosen, cost_by(via) + 1e-6);
        } while (std::ranges::next_permutation(via).found);
    }
}

TEST(InABuilding, ANetworkLeadsOutFromItsFirstPoint) {
    Grid grid = text_grid("111#1");
    grid.set_one_way({1, 0, 1, 1}, OneWay::west);
    grid.set_links({{{2, 0}, {4, 0}, 7}});
    const Network network = connect(grid, std::vector<Point>{{2, 0}, {0, 0}, {4, 0}});
    EXPECT_EQ(network.cost, 9);
    for (const Edge edge : network.edges) EXPECT_TRUE(grid.step_cost(edge.from, edge.to));
    EXPECT_EQ(connect(grid, std::vector<Point>{{0, 0}, {2, 0}}).status, Status::unreachable);
}

TEST(WallClearance, KeepsARouteOffTheWallsButNotOutOfADoorway) {
    Grid grid(30, 9);
    grid.fill({0, 0, 30, 1}, Cost::wall());
    grid.fill({25, 2, 1, 7}, Cost::wall());
    grid.set_movement({.wall_clearance = 1});
    const Result route = find_path(grid, {0, 1}, {29, 1});
    ASSERT_EQ(route.status, Status::found);
    EXPECT_EQ(route.path[12].y, 3);
    EXPECT_EQ(grid.ground({12, 1}), Cost{1});
}

}  // namespace
}  // namespace wayfare::pathing
