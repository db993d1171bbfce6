#pragma once

#include <gtest/gtest.h>

#include "pathing/schedule/find_path.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/reference.hpp"

namespace wayfare::pathing {

inline constexpr SearchOptions with_landmarks{.heuristic = Heuristic::landmarks};
inline constexpr SearchOptions with_blocks{.algorithm = Algorithm::blocks};
inline constexpr SearchOptions with_sectors{.algorithm = Algorithm::sectors};

inline Result run_search(Search& search, Point from, Point to) {
    search.start({from, to});
    search.advance();
    return search.result();
}

/// Checks that `result` is a walkable route within `bound` times the best, if there is any route.
inline void expect_route_within(double bound, const Grid& grid, Point from, Point to,
                                const Result& result) {
    const double best = support::reference_cost(grid, from, to);
    ASSERT_EQ(result.status == Status::found, best != support::no_route) << from << " to " << to;
    if (result.status != Status::found) return;
    ASSERT_EQ(result.path.front(), from);
    ASSERT_EQ(result.path.back(), to);
    const double cost = support::reference_price(grid, result.path);
    ASSERT_NEAR(cost, result.cost, result.cost * 1e-5);
    ASSERT_FALSE(cost > best * bound * (1 + 1e-5)) << cost << " against " << best;
}

/// Fields with patches of forest, lakes and roads.
inline Grid countryside(int side, unsigned seed) {
    support::Dice dice(seed);
    Grid grid(side, side, Cost{2.5});
    for (int i = 0; i < side * side / 700; ++i) {
        const Point at = support::random_tile(dice, grid.bounds());
        grid.fill({at.x, at.y, dice.roll(3, 20), dice.roll(3, 20)},
                  i % 3 == 0 ? Cost::wall() : Cost{i % 3 == 1 ? 5.0 : 9.0});
    }
    for (int i = 0; i < side / 50; ++i) {
        const Point at = support::random_tile(dice, grid.bounds());
        grid.fill({at.x - side / 3, at.y, 2 * side / 3, 1}, Cost{1});
        grid.fill({at.x, at.y - side / 3, 1, 2 * side / 3}, Cost{1});
    }
    return grid;
}

}  // namespace wayfare::pathing
