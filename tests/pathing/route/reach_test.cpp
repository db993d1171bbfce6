#include "pathing/route/reach.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "tests/support/maps.hpp"
#include "tests/support/reference.hpp"

namespace wayfare::pathing {
namespace {

using support::text_grid;

TEST(Reach, HoldsTilesAtExactlyTheLimit) {
    const std::vector<ReachedTile> expected{
        {{1, 0}, {1, 0}, 0}, {{0, 0}, {1, 0}, 1}, {{2, 0}, {1, 0}, 2}};
    EXPECT_EQ(tiles_within(text_grid("1131"), {1, 0}, 2), expected);
}

TEST(Reach, FromAWallIsEmpty) {
    EXPECT_TRUE(tiles_within(text_grid("#1"), {0, 0}, 5).empty());
    EXPECT_TRUE(tiles_within(text_grid("#1"), {-7, 90}, 5).empty());
}

TEST(Reach, RefusesALimitThatIsNoCost) {
    EXPECT_THROW(tiles_within(text_grid("1"), {0, 0}, -1), std::invalid_argument);
    EXPECT_THROW(tiles_within(text_grid("1"), {0, 0}, std::nan("")), std::invalid_argument);
}

TEST(Reach, AgreesWithTheReferenceHoweverItIsSliced) {
    support::Dice dice(2);
    for (const Movement movement : support::all_movements()) {
        for (int round = 0; round < 20; ++round) {
            const Grid grid = support::random_grid(dice, 24, movement);
            const Point from = support::random_tile(dice, grid.bounds());
            if (!grid.is_open(from)) continue;
            const double limit = dice.roll(0, 60) + 0.0037;
            const std::vector<double> best = support::reference_costs(grid, from);
            const std::vector<ReachedTile> tiles = tiles_within(grid, from, limit);

            ASSERT_EQ(std::ssize(tiles),
                      std::ranges::count_if(best, [&](double cost) { return cost <= limit; }));
            ASSERT_TRUE(std::ranges::is_sorted(tiles, {}, &ReachedTile::cost));
            for (const auto& [tile, parent, cost] : std::span(tiles).subspan(1)) {
                const double by_parent = best[parent.y * grid.width() + parent.x] +
                                         support::reference_step(grid, parent, tile);
                ASSERT_NEAR(cost, best[tile.y * grid.width() + tile.x], cost * 1e-5);
                ASSERT_NEAR(cost, by_parent, cost * 1e-5);
            }

            ReachSearch search(grid);
            search.start(from, 1000);
            search.advance(50);
            search.start(from, limit);
            while (!search.done()) search.advance(1);
            ASSERT_EQ(search.tiles(), tiles);
        }
    }
}

}  // namespace
}  // namespace wayfare::pathing
