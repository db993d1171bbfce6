// The bound on what `auto` finds, whatever the backlog and the state of the guides.

#include <gtest/gtest.h>

#include <vector>

#include "pathing/guide/sectors/sector_search.hpp"
#include "tests/pathing/guide/guided_trips.hpp"

namespace wayfare::pathing {
namespace {

constexpr SearchOptions chosen_for_each_trip{.algorithm = Algorithm::automatic};

Result route_under_a_backlog(const Guides& guides, Point from, Point to) {
    const SearchOptions options = choose_search(guides, chosen_for_each_trip, from, to, 1'000'000);
    return run_search(*make_search(guides, options), from, to);
}

/// Broad one-way areas, through which the portals lead far out of the way.
Grid one_way_fields() {
    Grid grid(45, 39, Cost{2.5});
    grid.fill({13, 11, 32, 28}, Cost{1});
    grid.set_one_way({10, 1, 35, 38}, OneWay::west);
    grid.set_one_way({4, 14, 40, 25}, OneWay::south);
    return grid;
}

TEST(CheckedRoutes, ReplaceADetourOverPortalsWithTheBestRoute) {
    const Grid grid = one_way_fields();
    Guides guides(grid);
    guides.require(chosen_for_each_trip);
    guides.advance();
    int detours = 0;
    for (int y = 15; y < 39; y += 2) {
        const Point from{5, y};
        const Point to{38, 14};
        const Result checked = route_under_a_backlog(guides, from, to);
        expect_route_within(1.15, grid, from, to, checked);
        if (run_search(*make_search(guides, with_sectors), from, to).cost <= 1.15 * checked.cost)
            continue;
        EXPECT_EQ(checked.algorithm, Algorithm::blocks);
        ++detours;
    }
    EXPECT_GT(detours, 0);
    EXPECT_EQ(promise_of(chosen_for_each_trip, {}).bound, 1.15);
}

TEST(CheckedRoutes, KeepTheBoundWithArrowsLinksAndTurnsWhileGuidesAreBehind) {
    int over_portals = 0;
    for (unsigned seed = 0; seed < support::rounds_of(22) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        support::Dice dice(seed);
        Movement movement = support::all_movements()[seed % 11];
        movement.turn_cost = seed % 5 == 3 ? 0.5 * (seed % 3 + 1) : 0;
        Grid grid = seed % 2 == 0 ? countryside(movement.turn_cost > 0 ? 70 : 110, seed)
                                  : support::random_building(dice, 90);
        grid.set_movement(movement);
        Guides guides(grid);
        guides.require(chosen_for_each_trip);
        for (int moment = 0; moment < 4; ++moment) {
            guides.advance(moment == 1 ? unlimited : dice.roll(0, 60'000));
            if (moment == 2 || seed % 4 == 2) support::random_alteration(dice, grid);
            const Point from = support::random_place(dice, grid);
            const std::vector<double> best = support::reference_costs(grid, from);
            for (int trip = 0; trip < 12; ++trip) {
                const Point to = support::random_place(dice, grid);
                const Result result = route_under_a_backlog(guides, from, to);
                const double least = best[grid.extent().number_of(to)];
                ASSERT_EQ(result.status == Status::found, least != support::no_route);
                if (result.status != Status::found) continue;
                ASSERT_NEAR(support::reference_price(grid, result.path), result.cost,
                            1e-5 * (1 + result.cost));
                ASSERT_LE(result.cost, 1.15 * least + 1e-4) << from << " to " << to;
                over_portals += result.algorithm == Algorithm::sectors ? 1 : 0;
            }
        }
    }
    EXPECT_GT(over_portals, static_cast<int>(support::rounds_of(50)));
}

TEST(CheckedRoutes, CountTheWaitsAtTimedDoors) {
    Grid grid(120, 60);
    grid.fill({60, 0, 1, 50}, Cost::wall());
    grid.set({60, 10}, Cost{1});
    const auto passes_the_door = [&](double shut_for) {
        grid.set_doors({{{60, 10, 1, 1}, true, Timetable{100, shut_for, 100}}});
        Guides guides(grid);
        guides.require(chosen_for_each_trip);
        guides.advance();
        const auto search = make_search(guides, detail::checked_sectors);
        static_cast<detail::SearchBase&>(*search).set_departure({.speed = 10});
        return std::ranges::count(run_search(*search, {5, 10}, {115, 10}).path, Point{60, 10}) > 0;
    };
    EXPECT_TRUE(passes_the_door(6));
    EXPECT_FALSE(passes_the_door(15));
}

TEST(CheckedRoutes, TakeLittleMoreWorkThanUncheckedOnes) {
    const Grid grid = countryside(300, 5);
    Guides guides(grid);
    guides.require(chosen_for_each_trip);
    guides.advance();
    support::Dice dice(5);
    Work checked = 0;
    Work unchecked = 0;
    for (int trip = 0; trip < 40; ++trip) {
        const Point from = support::random_tile(dice, {0, 0, 60, 300});
        const Point to = support::random_tile(dice, {240, 0, 60, 300});
        checked += route_under_a_backlog(guides, from, to).work;
        unchecked += run_search(*make_search(guides, with_sectors), from, to).work;
    }
    EXPECT_LT((checked - unchecked) / 40, 300);
}

}  // namespace
}  // namespace wayfare::pathing
