#include <gtest/gtest.h>

#include <map>
#include <set>

#include "pathing/grid/grid.hpp"
#include "pathing/grid/regions.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/reference.hpp"

namespace wayfare::pathing {
namespace {

using namespace support;

/// Whether the regions are just the sets that a flood over legal steps finds.
bool regions_match_a_flood(const Grid& grid) {
    const detail::Regions& regions = grid.regions();
    std::vector<char> seen(grid.bounds().area());
    std::set<detail::Regions::Id> used;
    bool match = true;
    for_each_tile(grid.bounds(), [&](Point seed) {
        if (!grid.is_open(seed) || seen[seed.y * grid.width() + seed.x] != 0) return;
        match &= used.insert(regions.region_of(seed)).second;
        std::vector<Point> flood{seed};
        seen[seed.y * grid.width() + seed.x] = 1;
        for (std::size_t i = 0; i < flood.size(); ++i) {
            match &= regions.region_of(flood[i]) == regions.region_of(seed);
            for (const Point step : std::span(detail::steps).first(8)) {
                const Point next = flood[i] + step;
                if (!grid.step_cost(flood[i], next)) continue;
                if (std::exchange(seen[next.y * grid.width() + next.x], 1) == 0)
                    flood.push_back(next);
            }
        }
    });
    return match;
}

TEST(Regions, FollowTheDiagonalRule) {
    Grid grid = text_grid("1#/#1");
    EXPECT_FALSE(grid.connected({0, 0}, {1, 1}));
    grid.set_movement({Diagonals::always});
    EXPECT_TRUE(grid.connected({0, 0}, {1, 1}));
}

TEST(Regions, SplitAndJoinAtOneTileOfALongWall) {
    Grid grid(300, 300);
    grid.fill({150, 1, 1, 299}, Cost::wall());
    EXPECT_TRUE(grid.connected({0, 299}, {299, 299}));
    grid.set({150, 0}, Cost::wall());
    EXPECT_FALSE(grid.connected({0, 299}, {299, 299}));
    grid.set({150, 200}, Cost{1});
    EXPECT_TRUE(Grid(grid).connected({0, 299}, {299, 299}));
}

TEST(Regions, MatchAFloodAfterRandomEdits) {
    Dice dice(1);
    for (const Diagonals rule : {Diagonals::strict, Diagonals::always}) {
        // Near the density at which a map falls apart, so that small edits split and join it.
        Grid grid(170, 140);
        grid.set_movement({rule});
        for_each_tile(grid.bounds(), [&](Point tile) {
            if (dice.roll(0, 99) < (rule == Diagonals::strict ? 40 : 58))
                grid.set(tile, Cost::wall());
        });
        for (int round = 0; round < static_cast<int>(rounds_of(120)); ++round) {
            ASSERT_TRUE(regions_match_a_flood(grid)) << round;
            for (int edits = dice.roll(1, 2); edits > 0; --edits) {
                const Point at = random_tile(dice, grid.bounds());
                const Rect area{at.x, at.y, dice.roll(1, 3), dice.roll(1, 3)};
                grid.fill(area, dice.roll(0, 1) == 0 ? Cost::wall() : Cost{1});
            }
        }
    }
}

TEST(Regions, TellWhatLeadsWhereOnLevelsWithArrowsLinksAndDoors) {
    for (unsigned seed = 0; seed < rounds_of(44); ++seed) {
        Dice dice(seed);
        Grid grid = random_building(dice, seed % 4 == 0 ? 110 : 40,
                                    all_movements()[seed % all_movements().size()]);
        if (seed % 5 == 0) grid.set_body_width(2);
        for (int round = 0; round < 8; ++round) {
            const Point from = random_place(dice, grid);
            const std::vector<double> costs = reference_costs(grid, from);
            int wrong = 0;
            grid.extent().for_each_part(grid.extent().all(), [&](Rect level) {
                for_each_tile(level, [&](Point to) {
                    wrong +=
                        grid.connected(from, to) != (costs[grid.extent().number_of(to)] < no_route);
                });
            });
            ASSERT_EQ(wrong, 0) << seed << " " << round;
            random_alteration(dice, grid);
        }
    }
}

TEST(Regions, NumberEachOfTheirTilesOnce) {
    Grid grid(70, 40);
    grid.fill({35, 0, 1, 40}, Cost::wall());
    const detail::Regions& regions = grid.regions();
    const auto left = regions.reach_of(regions.region_of({0, 0}));
    ASSERT_EQ(regions.size_of(left), 35 * 40);
    std::set<Point> tiles;
    for (int rank = 0; rank < 35 * 40; ++rank) tiles.insert(regions.tile_of(left, rank));
    EXPECT_EQ(tiles.size(), 35U * 40);
    EXPECT_EQ(*tiles.rbegin(), (Point{34, 39}));
}

}  // namespace
}  // namespace wayfare::pathing
