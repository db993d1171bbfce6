#include "pathing/grid/grid.hpp"

#include <gtest/gtest.h>

#include <climits>
#include <cmath>

#include "pathing/grid/door_times.hpp"
#include "pathing/grid/segment.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/reference.hpp"

namespace wayfare::pathing {
namespace {

using namespace support;

TEST(Cost, RoundsToHundredthsAndRefusesWhatItCannotHold) {
    EXPECT_EQ(Cost{2.499}.hundredths(), 250);
    EXPECT_EQ(Cost{0.005}.hundredths(), 1);
    EXPECT_EQ(Cost{600.004}.hundredths(), 60'000);
    for (const double bad : {0.0, -1.0, 600.01, std::nan("")}) {
        EXPECT_THROW(Cost{bad}, std::out_of_range);
    }
}

TEST(Grid, RefusesSizesOutsideTheLimit) {
    EXPECT_THROW(Grid(0, 5), std::invalid_argument);
    EXPECT_THROW(Grid(5, 8193), std::invalid_argument);
    EXPECT_THROW(Grid(INT_MAX, INT_MAX), std::invalid_argument);
}

TEST(Grid, IsWalledInAndClipsEdits) {
    Grid grid(3, 3);
    grid.fill({2, 2, INT_MAX, INT_MAX}, Cost{4});
    grid.set({-1, 0}, Cost{4});
    EXPECT_EQ(grid.count(Cost{4}), 1);
    EXPECT_FALSE(grid.is_open({3, 0}));
    EXPECT_THROW(grid.assign({2, 2, 2, 1}, std::vector<Cost>(2)), std::invalid_argument);
}

TEST(Grid, KnowsItsCheapestTileAfterEveryEdit) {
    Grid grid = text_grid("351");
    EXPECT_EQ(grid.cheapest(), Cost{1});
    grid.set({2, 0}, Cost::wall());
    EXPECT_EQ(grid.cheapest(), Cost{3});
    grid.fill(grid.bounds(), Cost::wall());
    EXPECT_TRUE(grid.cheapest().is_wall());
    grid.set({0, 0}, Cost{7});
    EXPECT_EQ(grid.cheapest(), Cost{7});
}

TEST(Grid, LogsOnlyWhatChangedAndWhichWay) {
    Grid grid = text_grid("22#/212");
    const Version start = grid.version();
    grid.set({0, 0}, Cost{2});
    grid.fill({0, 1, 3, 1}, Cost{2});
    grid.set({2, 0}, Cost{9});
    const auto changes = grid.changes_since(start);
    ASSERT_EQ(changes.size(), 2U);
    EXPECT_EQ(changes[0].area, (Rect{1, 1, 1, 1}));
    EXPECT_TRUE(changes[0].dearer && !changes[0].cheaper);
    EXPECT_TRUE(changes[1].cheaper && !changes[1].dearer);
}

TEST(Grid, TellsAReaderFarBehindThatEverythingChanged) {
    Grid grid(4, 4);
    for (int i = 0; i < 20'000; ++i) grid.set({0, 0}, Cost(2 + i % 2));
    ASSERT_EQ(grid.changes_since(0).size(), 1U);
    EXPECT_EQ(grid.changes_since(0)[0].area, grid.bounds());
    EXPECT_EQ(grid.changes_since(grid.version() - 5000).size(), 5000U);
}

TEST(Grid, RefusesRulesThatCannotWork) {
    Grid grid(2, 2);
    EXPECT_THROW(
        grid.set_movement({Diagonals::strict, DiagonalLength::textbook, Neighbours::sixteen}),
        std::invalid_argument);
    EXPECT_EQ(grid.movement(), Movement{});
}

TEST(Grid, PricesStepsAsTheReferenceDoesAndAsSegments) {
    Dice dice(1);
    for (const Movement movement : all_movements()) {
        const Grid grid = random_grid(dice, 20, movement);
        for_each_tile(grid.bounds(), [&](Point from) {
            for (const Point step : detail::steps) {
                const double expected = reference_step(grid, from, from + step);
                const auto cost = grid.step_cost(from, from + step);
                ASSERT_EQ(cost.has_value(), expected != no_route) << from << " by " << step;
                if (!cost) continue;
                ASSERT_NEAR(to_cost(*cost), expected, expected * 1e-6);
                ASSERT_EQ(segment_cost(grid, from, from + step), cost);
            }
        });
    }
}

TEST(Grid, ChangesALinkOrADoorByItsNameAndLeavesTheOthers) {
    Grid grid(5, 1);
    grid.set_door({.area = {1, 0, 1, 1}});
    grid.set_door({.area = {3, 0, 1, 1}});
    grid.set_door({.area = {4, 0, 1, 1}, .name = "gate"});
    grid.set_door({.area = {2, 0, 1, 1}, .name = "gate"});
    EXPECT_EQ(grid.doors().size(), 3);
    EXPECT_FALSE(grid.set_door_open("", false));
    EXPECT_FALSE(grid.set_door_open("Gate", false));
    EXPECT_TRUE(grid.connected({0, 0}, {4, 0}));
    EXPECT_TRUE(grid.set_door_open("gate", false));
    EXPECT_FALSE(grid.connected({0, 0}, {4, 0}));

    grid.set_link({.from = {0, 0}, .to = {4, 0}, .cost = 9, .name = "tunnel"});
    grid.set_link({.from = {0, 0}, .to = {4, 0}, .cost = 20, .name = "tunnel"});
    EXPECT_THROW(grid.set_link({.from = {0, 0}, .to = {5, 0}, .name = "tunnel"}),
                 std::invalid_argument);
    EXPECT_EQ(grid.step_cost({0, 0}, {4, 0}), 20 * distance_per_cost);
    EXPECT_TRUE(grid.remove_link("tunnel"));
    EXPECT_FALSE(grid.remove_link("tunnel"));
    EXPECT_FALSE(grid.connected({0, 0}, {4, 0}));
    EXPECT_TRUE(grid.remove_door("gate"));
    EXPECT_TRUE(grid.connected({0, 0}, {4, 0}));
    EXPECT_EQ(grid.doors().size(), 2);
}

TEST(Grid, KnowsItsLinksAndFindsItsDoorsAfterEveryEdit) {
    for (unsigned seed = 0; seed < rounds_of(24); ++seed) {
        Dice dice(seed);
        Grid grid = random_building(dice, 40);
        grid.set_body_width(1 + static_cast<int>(seed % 3));
        for (int edit = 0; edit < 12; ++edit) {
            random_alteration(dice, grid);
            Grid fresh = grid;
            fresh.set_links({});
            EXPECT_TRUE(fresh.tiles().hops.ports().empty());
            fresh.set_links(grid.links());
            const detail::Hops& hops = grid.tiles().hops;
            ASSERT_TRUE(std::ranges::equal(hops.all(), fresh.tiles().hops.all()));
            EXPECT_TRUE(std::ranges::equal(hops.ports(), fresh.tiles().hops.ports()));
            EXPECT_EQ(hops.least_rate(), fresh.tiles().hops.least_rate());
            EXPECT_EQ(hops.directed(), std::ranges::any_of(hops.all(), [&](detail::Hop hop) {
                          return hops.cost_between(hop.to, hop.from) != hop.cost;
                      }));
            for (const Door& door : grid.doors()) {
                const Point tile = random_tile(dice, grid.places_covering(door.area));
                int found = 0;
                detail::for_each_door_near(grid, {tile.x, tile.y, 1, 1},
                                           [&](const Door& near) { found += &near == &door; });
                EXPECT_EQ(found, 1);
            }
        }
    }
}

TEST(Segment, CostsItsLengthInEachTile) {
    EXPECT_NEAR(to_cost(*segment_cost(text_grid("123/456"), {0, 0}, {2, 1})), 7.826, 1e-3);
    EXPECT_EQ(to_cost(*segment_cost(text_grid("19991/11111"), {0, 0}, {4, 0})), 28);
}

TEST(Segment, PassesACornerOnlyWhereTheDiagonalRuleAllows) {
    const auto* const map = "11#1/1111";
    EXPECT_FALSE(segment_cost(text_grid(map), {0, 0}, {3, 1}));
    EXPECT_TRUE(segment_cost(text_grid(map, {Diagonals::loose}), {0, 0}, {3, 1}));
}

TEST(Segment, AgreesWithFineSamplingAndWithItsCrossings) {
    Dice dice(2);
    Grid grid(12, 12);
    for_each_tile(grid.bounds(), [&](Point tile) { grid.set(tile, Cost(dice.roll(1, 9))); });
    for (int round = 0; round < 100; ++round) {
        const Point from = random_tile(dice, grid.bounds());
        const Point span = random_tile(dice, grid.bounds()) - from;
        constexpr int samples = 4000;
        double sampled = 0;
        for (int i = 0; i < samples; ++i) {
            const double t = (i + 0.5) / samples;
            const Point tile{static_cast<int>(std::lround(from.x + span.x * t)),
                             static_cast<int>(std::lround(from.y + span.y * t))};
            sampled += grid.cost(tile).value() * std::hypot(span.x, span.y) / samples;
        }
        std::vector<Crossing> crossings;
        append_crossings(centre_of(from), centre_of(from + span), crossings);
        double crossed = 0;
        for (const auto& crossing : crossings)
            crossed += crossing.length * grid.cost(crossing.tile).value();

        const double cost = to_cost(*segment_cost(grid, from, from + span));
        EXPECT_NEAR(cost, sampled, sampled * 0.005);
        EXPECT_NEAR(cost, crossed, crossed * 1e-5);
    }
}

}  // namespace
}  // namespace wayfare::pathing
