#include "pathing/route/route_costs.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <stdexcept>

#include "pathing/route/dissection.hpp"
#include "pathing/route/reach.hpp"
#include "pathing/search/steps.hpp"
#include "pathing/search/vectors.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/reference.hpp"

namespace wayfare::pathing {
namespace {

using Spots = std::vector<Point>;
using Cells = std::vector<std::optional<double>>;  // Row by row.

Spots random_spots(support::Dice& dice, const Grid& grid, int count) {
    Spots spots(count);
    for (Point& spot : spots) spot = support::random_place(dice, grid);
    return spots;
}

/// A plain map or a building, perhaps with tolls and a wide body.
Grid random_site(support::Dice& dice, int longest_side, Movement movement) {
    Grid grid = dice.roll(0, 2) == 0 ? support::random_grid(dice, longest_side, movement)
                                     : support::random_building(dice, longest_side, movement);
    for (const Point tile : random_spots(dice, grid, dice.roll(0, 5))) grid.set_toll(tile, 7.5);
    if (dice.roll(0, 4) == 0) grid.set_body_width(dice.roll(2, 3));
    return grid;
}

Cells cells_of(const RouteCosts& table) {
    Cells cells;
    for (std::size_t i = 0; i < table.rows() * table.columns(); ++i)
        cells.push_back(table.cost(i / table.columns(), i % table.columns()));
    return cells;
}

Cells cells_by_floods(const Grid& grid, const Spots& from, const Spots& to) {
    Cells cells;
    for (const Point start : from) {
        Cells by_tile(grid.extent().area());
        for (const ReachedTile& reached : tiles_within(grid, start, support::no_route))
            by_tile[grid.extent().number_of(reached.tile)] = reached.cost;
        for (const Point goal : to) cells.push_back(by_tile[grid.extent().number_of(goal)]);
    }
    return cells;
}

std::pair<Cells, Work> dissect(const Grid& grid, const Spots& from, const Spots& to, Work slice) {
    detail::Dissection dissection(grid, from, to);
    Work work = 0;
    while (!dissection.done()) work += dissection.advance(slice);
    Cells cells;
    std::vector<Distance> row(to.size());
    for (std::size_t start = 0; start < from.size(); ++start) {
        dissection.copy_row(start, row.data());
        for (const Distance cost : row) {
            cells.push_back(cost != detail::no_distance ? std::optional(to_cost(cost))
                                                        : std::nullopt);
        }
    }
    return {cells, work};
}

Work work_of_table(const Grid& grid, const Spots& from, const Spots& to) {
    RouteCostSearch search(grid);
    search.start(from, to);
    return search.advance();
}

TEST(RouteCosts, HaveNoCostForWallsOrWhereNoRouteLeads) {
    const Grid grid = support::text_grid("131#1");
    const RouteCosts table =
        route_costs(grid, Spots{{0, 0}, {3, 0}, {-9, 70}}, Spots{{0, 0}, {2, 0}, {3, 0}, {4, 0}});
    Cells expected(12);
    expected[0] = 0;
    expected[1] = 4;
    EXPECT_EQ(cells_of(table), expected);
    EXPECT_THROW(table.cost(3, 0), std::out_of_range);
    EXPECT_THROW(table.cost(0, 4), std::out_of_range);
}

TEST(RouteCosts, OfNoPlacesAreDoneAtOnce) {
    const Grid grid(4, 4);
    RouteCostSearch search(grid);
    EXPECT_TRUE(search.done());
    search.start(Spots(3), {});
    EXPECT_TRUE(search.done());
    EXPECT_EQ(search.result().rows(), 3U);
    EXPECT_EQ(search.result().columns(), 0U);
}

TEST(RouteCosts, AgreeWithTheReferenceAndExactlyWithFloods) {
    support::Dice dice(1);
    for (const Movement movement : support::all_movements()) {
        for (unsigned round = 0; round < support::rounds_of(8); ++round) {
            const Grid grid = random_site(dice, 24, movement);
            const Spots from = random_spots(dice, grid, dice.roll(1, 14));
            Spots to = random_spots(dice, grid, dice.roll(1, 14));
            for (Point& goal : to) {
                if (dice.roll(0, 2) == 0) goal = from[dice.roll(0, 99) % from.size()];
            }
            const Cells cells = cells_of(route_costs(grid, from, to));
            ASSERT_EQ(cells, cells_by_floods(grid, from, to));

            if (!grid.is_open(from[0])) continue;
            const std::vector<double> best = support::reference_costs(grid, from[0]);
            for (std::size_t goal = 0; goal < to.size(); ++goal) {
                const double cost = best[grid.extent().number_of(to[goal])];
                ASSERT_EQ(cells[goal].has_value(), cost != support::no_route);
                if (!cells[goal]) continue;
                ASSERT_NEAR(cells[goal].value_or(0), cost, 1e-5 * (1 + cost));
            }
        }
    }
}

TEST(RouteCosts, ByDissectionAreExactInAnySlicesAndVectors) {
    support::Dice dice(2);
    for (const Movement movement : support::all_movements()) {
        for (unsigned round = 0; round < support::rounds_of(6); ++round) {
            const Grid grid = random_site(dice, 32, movement);
            Spots from = random_spots(dice, grid, dice.roll(1, 6));
            Spots to = random_spots(dice, grid, dice.roll(1, 30));
            to.push_back(from[0]);
            if (!grid.links().empty()) from.push_back(grid.links().front().from);
            if (!grid.links().empty()) to.push_back(grid.links().back().to);
            const auto whole = dissect(grid, from, to, unlimited);
            ASSERT_EQ(whole.first, cells_by_floods(grid, from, to));

            const int limit = detail::vector_limit.exchange(16 * dice.roll(0, 2));
            const auto sliced = dissect(grid, from, to, dice.roll(1, 9));
            detail::vector_limit = limit;
            ASSERT_EQ(sliced, whole);
        }
    }
}

TEST(RouteCosts, OfManyPlacesTakeAFewFloodsOfWorkInSmallSlices) {
    support::Dice dice(3);
    Grid grid(64, 64);
    for (int block = 0; block < 20; ++block)
        grid.fill(support::random_area(dice, grid.bounds()), Cost(dice.roll(1, 9)));
    grid.set_one_way({20, 20, 9, 9}, OneWay::north);
    grid.set({0, 0}, Cost::wall());
    // The first row or column is done before the dissection takes over.
    Spots few = random_spots(dice, grid, 30);
    few[0] = {0, 0};
    const Spots many = random_spots(dice, grid, 40);
    for (const auto& [from, to] : {std::pair(few, many), std::pair(many, few)}) {
        RouteCostSearch search(grid);
        search.start(to, from);
        search.advance(3000);
        search.start(from, to);
        Work work = 0;
        while (!search.done()) {
            const Work spent = search.advance(20);
            ASSERT_LT(spent, 50);
            work += spent;
        }
        EXPECT_LT(work, 10 * grid.extent().area());
        EXPECT_EQ(cells_of(search.result()), cells_by_floods(grid, from, to));
    }
}

TEST(RouteCosts, OfFewPlacesLookAtLittleOfALargeMap) {
    support::Dice dice(4);
    Grid grid(1024, 1024);
    grid.fill({800, 0, 1, 1024}, Cost::wall());
    const Spots far_apart{{5, 5}, {790, 300}, {400, 1000}, {900, 900}};
    EXPECT_LT(work_of_table(grid, far_apart, far_apart), grid.extent().area() / 10);

    Spots far_side;
    for (int y = 0; y < 1024; y += 64) far_side.push_back({790, y});
    EXPECT_LT(work_of_table(grid, {{5, 5}}, far_side), grid.extent().area() / 4);

    Spots near(20);
    for (Point& spot : near) spot = support::random_tile(dice, {500, 500, 20, 20});
    near.push_back({900, 900});
    EXPECT_LT(work_of_table(grid, near, near), grid.extent().area() / 10);
}

TEST(RouteCosts, GiveUpAGoalThatIsWalledInMeanwhile) {
    Grid grid(512, 512);
    RouteCostSearch search(grid);
    search.start(Spots{{5, 5}}, Spots{{100, 5}, {5, 100}});
    search.advance(20);
    grid.set({100, 5}, Cost::wall());
    EXPECT_LT(search.advance(), 2000);
    EXPECT_EQ(cells_of(search.result()), (Cells{std::nullopt, 95}));
}

TEST(RouteCosts, EndWhateverIsEditedBetweenSlices) {
    support::Dice dice(5);
    for (unsigned round = 0; round < support::rounds_of(30); ++round) {
        Grid grid = support::random_building(dice, 40);
        const Spots from = random_spots(dice, grid, dice.roll(1, 30));
        const Spots to = random_spots(dice, grid, dice.roll(1, 30));
        RouteCostSearch search(grid);
        search.start(from, to);
        for (int slices = 0; !search.done(); ++slices) {
            ASSERT_LT(slices, 2000);
            search.advance(300);
            support::random_alteration(dice, grid);
        }
        for (const std::optional<double> cost : cells_of(search.result()))
            ASSERT_GE(cost.value_or(0), 0);

        search.start(from, to);
        search.advance(dice.roll(1, 3000));
        if (search.done()) continue;
        grid = support::random_building(dice, 40);
        search.advance();
        ASSERT_EQ(search.result(), route_costs(grid, from, to));
    }
}

TEST(RouteCosts, LieBetweenThoseBeforeAndAfterTilesGetCheaper) {
    support::Dice dice(6);
    for (unsigned round = 0; round < support::rounds_of(10); ++round) {
        Grid grid(40, 40, Cost{5});
        const Spots from = random_spots(dice, grid, round % 2 == 0 ? 3 : 30);
        const Spots to = random_spots(dice, grid, round % 2 == 0 ? 4 : 30);
        const Cells before = cells_of(route_costs(grid, from, to));
        RouteCostSearch search(grid);
        for (search.start(from, to); !search.done(); search.advance(200))
            grid.fill(support::random_area(dice, grid.bounds()), Cost{1});
        const Cells during = cells_of(search.result());
        const Cells after = cells_of(route_costs(grid, from, to));
        for (std::size_t i = 0; i < during.size(); ++i) {
            ASSERT_LE(during[i], before[i]);
            ASSERT_GE(during[i], after[i]);
        }
    }
}

}  // namespace
}  // namespace wayfare::pathing
