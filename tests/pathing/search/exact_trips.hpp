#pragma once

#include <gtest/gtest.h>

#include "pathing/schedule/find_path.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/reference.hpp"

namespace wayfare::pathing {

inline const Result& run_trip(Search& search, const Query& query) {
    search.start(query);
    search.advance();
    return search.result();
}

/// Expects the best route from one tile to each of several others.
inline void expect_exact_trips(support::Dice& dice, const Grid& grid, const SearchOptions& options,
                               int trips) {
    const Point from = support::random_tile(dice, grid.bounds());
    if (!grid.is_open(from)) return;
    const std::vector<double> costs = support::reference_costs(grid, from);
    const auto search = make_search(grid, options);
    for (int trip = 0; trip < trips; ++trip) {
        const Point to = support::random_tile(dice, grid.bounds());
        const double best = costs[to.y * grid.width() + to.x];
        const Result& result = run_trip(*search, {from, to});
        ASSERT_EQ(result.status == Status::found, best != support::no_route) << from << to;
        if (best == support::no_route) continue;
        ASSERT_NEAR(support::reference_price(grid, result.path), best, best * 1e-6) << from << to;
    }
}

}  // namespace wayfare::pathing
