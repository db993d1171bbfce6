#include "engine/study/pin_search.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "engine/study/paving.hpp"
#include "engine/world/standard_terrain.hpp"
#include "pathing/route/waypoints.hpp"
#include "pathing/schedule/find_path.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/reference.hpp"

namespace wayfare {
namespace {

PinAnswer answer_pins(const pathing::Grid& grid, const PinQuestion& question) {
    const auto search = make_pin_search(grid, question);
    while (!search->done()) search->advance(9);
    return search->take().value();
}

/// Random tiles that are all joined; none if the first that it tries is a wall.
std::vector<Point> joined_tiles(support::Dice& dice, const pathing::Grid& grid, std::size_t count) {
    std::vector<Point> tiles{support::random_tile(dice, grid.bounds())};
    if (!grid.is_open(tiles.front())) return {};
    while (tiles.size() < count) {
        const Point tile = support::random_tile(dice, grid.bounds());
        if (grid.connected(tiles.front(), tile)) tiles.push_back(tile);
    }
    return tiles;
}

TEST(Pins, ANetworkIsOfferedRoughlyAndThenExactly) {
    const pathing::Grid grid(9, 9);
    const auto search = make_pin_search(grid, {.pins = {{0, 0}, {8, 0}, {4, 8}}});
    std::vector<PinAnswer> answers;
    while (!search->done()) {
        search->advance(1);
        if (auto answer = search->take()) answers.push_back(std::move(*answer));
    }
    ASSERT_EQ(answers.size(), 2U);
    EXPECT_GT(answers[0].bound, 1);
    EXPECT_EQ(answers[1].bound, 1);
    EXPECT_NEAR(answers[1].cost, 15.3137, 1e-4);
}

TEST(Pins, ARouteCallsAtThemInTheGivenOrTheBestOrder) {
    const pathing::Grid grid = support::text_grid("1111111");
    PinQuestion question{PinUse::in_order, {{5, 0}, {1, 0}, {3, 0}}, Point{0, 0}, Point{6, 0}};
    EXPECT_EQ(answer_pins(grid, question).cost, 14);
    EXPECT_EQ(answer_pins(grid, question).route.size(), 15U);
    question.use = PinUse::best_order;
    EXPECT_EQ(answer_pins(grid, question).cost, 6);
    EXPECT_EQ(answer_pins(grid, question).stops, (std::vector<Point>{{1, 0}, {3, 0}, {5, 0}}));
}

TEST(Pins, WithNoMarkersARouteRunsFromTheFirstToTheLast) {
    const PinAnswer answer =
        answer_pins(support::text_grid("11111"), {PinUse::best_order, {{3, 0}, {1, 0}}});
    EXPECT_EQ(answer.route, (std::vector<Point>{{3, 0}, {2, 0}, {1, 0}}));
}

TEST(Pins, TheSlicedBestOrderCostsWhatTheLibrarysDoes) {
    support::Dice dice(7);
    for (int round = 0; round < 25; ++round) {
        const pathing::Grid grid = support::random_grid(dice, 16);
        const std::vector<Point> tiles = joined_tiles(dice, grid, 3 + round % 14);
        if (tiles.empty()) continue;
        const std::vector<Point> pins(tiles.begin() + 2, tiles.end());
        const pathing::Result right = route_via(*make_search(grid), {tiles[0], tiles[1]},
                                                best_order(grid, tiles[0], pins, tiles[1]).via);
        const PinAnswer answer = answer_pins(grid, {PinUse::best_order, pins, tiles[0], tiles[1]});
        EXPECT_NEAR(answer.cost, right.cost, 1e-6) << round;
        EXPECT_NEAR(support::reference_price(grid, answer.route), answer.cost, answer.cost * 1e-5);
    }
}

TEST(Pins, TheNearestIsTheCheapestToReach) {
    const PinAnswer answer = answer_pins(support::text_grid("19111#1"),
                                         {PinUse::nearest, {{6, 0}, {0, 0}, {4, 0}}, Point{2, 0}});
    EXPECT_EQ(answer.stops, (std::vector<Point>{{4, 0}}));
    EXPECT_EQ(answer.cost, 2);
}

TEST(Pins, ARangeHoldsEachTileOnceAtItsLeastCost) {
    const PinAnswer answer =
        answer_pins(support::text_grid("1111911"),
                    {.use = PinUse::range, .pins = {{0, 0}, {3, 0}}, .range = 2});
    EXPECT_EQ(answer.tiles_in_range, 4);
    EXPECT_EQ(answer.costs.at({2, 0}), 1);
    EXPECT_FALSE(answer.costs.at({4, 0}));
}

TEST(Pins, TroubleNamesTheTile) {
    const pathing::Grid grid = support::text_grid("11#1");
    EXPECT_TRUE(
        answer_pins(grid, {.pins = {{0, 0}, {2, 0}}}).trouble->starts_with("2,0 is a wall"));
    EXPECT_TRUE(answer_pins(grid, {PinUse::in_order, {{1, 0}}, Point{0, 0}, Point{3, 0}})
                    .trouble->starts_with("No route joins 0,0 and 3,0"));
    EXPECT_TRUE(answer_pins(grid, {PinUse::nearest, {{1, 0}}}).trouble);
}

TEST(Pins, EverySearchEndsThoughTheMapIsPaintedBetweenItsSlices) {
    support::Dice dice(11);
    for (int round = 0; round < 100; ++round) {
        pathing::Grid grid = support::random_grid(dice, 14);
        const std::vector<Point> pins = joined_tiles(dice, grid, 4);
        if (pins.empty()) continue;
        const auto search =
            make_pin_search(grid, {static_cast<PinUse>(round % 5), pins, pins[0], pins[1], 50});
        for (int slice = 0; slice < 100'000 && !search->done(); ++slice) {
            if (slice < 12) support::random_edit(dice, grid);
            search->advance(20);
        }
        EXPECT_TRUE(search->done() && search->take()) << round;
    }
}

TEST(Paving, TheRoadAloneJoinsThePinsUnderEveryRule) {
    support::Dice dice(3);
    int networks = 0;
    for (const pathing::Movement movement : support::all_movements()) {
        for (int round = 0; round < 6; ++round) {
            const pathing::Grid grid = support::random_grid(dice, 14, movement);
            const std::vector<Point> pins = joined_tiles(dice, grid, 3);
            const std::vector<pathing::Edge> edges = connect(grid, pins).edges;
            if (paving_refusal(grid, standard_palette(), edges)) continue;
            ++networks;
            pathing::Grid road(grid.width(), grid.height(), Cost::wall());
            road.set_movement(movement);
            const std::vector<Command> edits = paving(grid, standard_palette(), edges);
            for (const Rect rect : std::get<command::Paint>(edits.at(0)).rects) {
                EXPECT_TRUE(grid.is_open({rect.x, rect.y}));
                road.fill(rect, Cost{1});
            }
            for (const Point pin : pins) EXPECT_TRUE(road.connected(pins[0], pin));
        }
    }
    EXPECT_GT(networks, 30);
}

TEST(Paving, AMissingRoadIsAddedAndABlockedOneRefused) {
    pathing::Grid grid = support::text_grid("11");
    const std::vector<pathing::Edge> edges{{{0, 0}, {1, 0}}};
    Palette palette = standard_palette();
    palette[standard::road].wall = true;
    EXPECT_TRUE(paving_refusal(grid, palette, edges));
    palette.resize(1);
    EXPECT_EQ(std::get<command::SetTerrain>(paving(grid, palette, edges).at(0)).name, "road");
    grid.set({1, 0}, Cost::wall());
    EXPECT_TRUE(paving_refusal(grid, palette, edges));
}

}  // namespace
}  // namespace wayfare
