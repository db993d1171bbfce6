#include "pathing/route/waypoints.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <stdexcept>

#include "pathing/schedule/find_path.hpp"
#include "tests/support/maps.hpp"

namespace wayfare::pathing {
namespace {

using support::text_grid;
using Stops = std::vector<Point>;

Result trip_via(const Grid& grid, const Query& query, const Stops& via, Work slice = unlimited) {
    return route_via(*make_search(grid), query, via, slice);
}

Stops random_stops(support::Dice& dice, const Grid& grid, int count) {
    Stops stops(count);
    for (Point& stop : stops) stop = support::random_tile(dice, grid.bounds());
    return stops;
}

Grid random_open_grid(support::Dice& dice) {
    Grid grid(12, 12);
    for (int block = 0; block < 12; ++block) {
        grid.fill(support::random_area(dice, grid.bounds()), Cost(dice.roll(1, 9)));
    }
    return grid;
}

TEST(Waypoints, AreVisitedInTheGivenOrder) {
    const Result route = trip_via(text_grid("1111"), {{1, 0}, {2, 0}}, {{3, 0}, {3, 0}, {0, 0}}, 1);
    EXPECT_EQ(route.status, Status::found);
    EXPECT_EQ(route.path, (Stops{{1, 0}, {2, 0}, {3, 0}, {2, 0}, {1, 0}, {0, 0}, {1, 0}, {2, 0}}));
    EXPECT_EQ(route.cost, 7);
}

TEST(Waypoints, ALegThatFailsLeavesNoPath) {
    const Grid grid = text_grid("111#1");
    const Result route = trip_via(grid, {{0, 0}, {1, 0}}, {{2, 0}, {4, 0}});
    EXPECT_EQ(route.status, Status::unreachable);
    EXPECT_TRUE(route.path.empty());
    EXPECT_EQ(trip_via(grid, {{0, 0}, {1, 0}}, {{3, 0}}).status, Status::goal_blocked);
}

TEST(Waypoints, NearestGoesOnFromAsCloseAsItGot) {
    const Result route =
        trip_via(text_grid("111#1"), {.from = {0, 0}, .to = {1, 0}, .nearest = true}, {{4, 0}});
    EXPECT_EQ(route.status, Status::partial);
    EXPECT_EQ(route.path, (Stops{{0, 0}, {1, 0}, {2, 0}, {1, 0}}));
}

TEST(Waypoints, TheCapOnExpansionsCoversAllLegs) {
    const Query query{.from = {0, 0}, .to = {0, 0}, .max_expansions = 7};
    const Result route = trip_via(text_grid("11111"), query, {{4, 0}});
    EXPECT_EQ(route.status, Status::limit_reached);
    EXPECT_EQ(route.expanded, 7);
}

TEST(BestOrder, IsTheCheapestOfAllOrders) {
    support::Dice dice(3);
    for (int round = 0; round < 30; ++round) {
        const Grid grid = random_open_grid(dice);
        const Stops ends = random_stops(dice, grid, 2);
        Stops via = random_stops(dice, grid, round % 6);
        const WaypointOrder order = best_order(grid, ends[0], via, ends[1]);
        ASSERT_TRUE(order.exact);
        ASSERT_TRUE(std::ranges::is_permutation(order.via, via));
        const double cost = trip_via(grid, {ends[0], ends[1]}, order.via).cost;
        std::ranges::sort(via);
        do {
            ASSERT_LE(cost, trip_via(grid, {ends[0], ends[1]}, via).cost + 1e-9);
        } while (std::next_permutation(via.begin(), via.end()));
    }
}

TEST(BestOrder, IsExactUpToTwelveAndSaysWhenItIsNot) {
    const Grid grid(30, 1);
    Stops via;
    for (int i = 1; i <= 13; ++i) {
        via.push_back({i * 7 % 29, 0});
        const WaypointOrder order = best_order(grid, {0, 0}, via, {29, 0});
        EXPECT_EQ(order.exact, i <= 12);
        EXPECT_TRUE(std::ranges::is_sorted(order.via));
    }
}

TEST(BestOrder, OfManyIsNotImprovedByReversingOrMoving) {
    support::Dice dice(4);
    const Grid grid = random_open_grid(dice);
    const Stops via = random_stops(dice, grid, 16);
    const Stops best = best_order(grid, {0, 0}, via, {11, 11}).via;
    const auto cost_of = [&](const Stops& stops) {
        return trip_via(grid, {{0, 0}, {11, 11}}, stops).cost;
    };
    ASSERT_TRUE(std::ranges::is_permutation(best, via));
    const double cost = cost_of(best) - 1e-9;
    EXPECT_LE(cost, cost_of(via));
    for (int first = 0; first < 16; ++first) {
        for (int end = first + 2; end <= 16; ++end) {
            std::array others{best, best, best};
            std::reverse(others[0].begin() + first, others[0].begin() + end);
            std::rotate(&others[1][first], &others[1][first + 1], others[1].data() + end);
            std::rotate(&others[2][first], &others[2][end - 1], others[2].data() + end);
            for (const Stops& other : others) ASSERT_LE(cost, cost_of(other));
        }
    }
}

TEST(BestOrder, PutsWhatIsOutOfReachLast) {
    const Stops via{{6, 0}, {4, 0}, {5, 0}, {0, 0}};
    EXPECT_EQ(best_order(text_grid("11111#1"), {1, 0}, via, {6, 0}).via,
              (Stops{{0, 0}, {4, 0}, {6, 0}, {5, 0}}));
}

TEST(BestOrder, IsTheSameInSlicesAndEndsWhateverBecomesOfItsGrid) {
    support::Dice dice(5);
    Grid grid = random_open_grid(dice);
    const Stops via = random_stops(dice, grid, 6);
    OrderSearch sliced(grid, {0, 0}, via, {11, 11});
    while (!sliced.done()) EXPECT_LT(sliced.advance(10), 20);
    EXPECT_EQ(sliced.result().via, best_order(grid, {0, 0}, via, {11, 11}).via);

    OrderSearch orphan(grid, {0, 0}, via, {11, 11});
    orphan.advance(10);
    grid = Grid(2, 2);
    orphan.advance();
    EXPECT_TRUE(orphan.done() && std::ranges::is_permutation(orphan.result().via, via));
}

TEST(BestOrder, RefusesTooManyWaypoints) {
    EXPECT_THROW(best_order(Grid(2, 2), {0, 0}, Stops(max_ordered_waypoints + 1), {1, 1}),
                 std::invalid_argument);
}

}  // namespace
}  // namespace wayfare::pathing
