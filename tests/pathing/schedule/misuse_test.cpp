// What holds a grid when that grid is replaced, and what refuses one that would not last.

#include <gtest/gtest.h>

#include <type_traits>
#include <utility>

#include "pathing/pathing.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/reference.hpp"

namespace wayfare::pathing {
namespace {

template <typename Holder, typename... More>
constexpr bool needs_a_lasting_grid = std::is_constructible_v<Holder, Grid&, More...> &&
                                      !std::is_constructible_v<Holder, Grid, More...>;

template <typename Source>
constexpr bool makes_a_search = requires { make_search(std::declval<Source>(), SearchOptions{}); };

static_assert(needs_a_lasting_grid<Guides>);
static_assert(needs_a_lasting_grid<FlowField, Point>);
static_assert(needs_a_lasting_grid<ReachSearch>);
static_assert(needs_a_lasting_grid<NetworkSearch>);
static_assert(makes_a_search<Grid&> && !makes_a_search<Grid>);
static_assert(makes_a_search<Guides&> && !makes_a_search<Guides>);

TEST(ReplacedGrid, TellsItsReadersThatEverythingChanged) {
    Grid grid(8, 8);
    for (int x = 0; x < 3; ++x) grid.set({x, 0}, Cost{2});
    const Version before = grid.version();
    EXPECT_FALSE(grid.reset_since(0));
    grid = Grid(20, 4);
    EXPECT_TRUE(grid.reset_since(before));
    EXPECT_FALSE(grid.reset_since(grid.version()));
    EXPECT_EQ(grid.changes_since(before).back().area, grid.bounds());
}

TEST(ReplacedGrid, IsFollowedByFieldsReachesAndNetworks) {
    for (const int side : {6, 30, 70}) {
        Grid grid(30, 30);
        const std::array<Point, 3> points{{{0, 0}, {5, 0}, {5, 5}}};
        FlowField field(grid, {0, 0});
        ReachSearch reach(grid);
        NetworkSearch network(grid);
        reach.start({0, 0}, 8);
        network.start(points);
        field.advance(200);
        reach.advance(20);
        network.advance(5);

        grid = Grid(side, side, Cost{2});
        EXPECT_FALSE(field.next({1, 1}));
        field.advance();
        reach.advance();
        network.advance();
        EXPECT_EQ(field.cost_from({5, 0}), 10);
        EXPECT_EQ(reach.tiles(), tiles_within(grid, {0, 0}, 8));
        EXPECT_EQ(network.result().cost, connect(grid, points).cost);
    }
}

TEST(ReplacedGrid, IsOneWallOnceItHasBeenMovedFrom) {
    auto grid = std::make_unique<Grid>(70, 70);
    Guides guides(*grid);
    guides.require({.algorithm = Algorithm::automatic});
    guides.advance();
    const auto search = make_search(guides, {.algorithm = Algorithm::sectors});
    search->start({{0, 0}, {69, 69}});
    const Grid taken = std::move(*grid);
    guides.advance();
    search->advance();
    EXPECT_EQ(search->result().status, Status::start_blocked);
    EXPECT_TRUE(taken.connected({0, 0}, {69, 69}));
}

TEST(RegionWork, DependsOnTheEditsAloneAndNotOnWhoLooked) {
    Grid watched(200, 200);
    Grid unwatched(200, 200);
    for (Grid* grid : {&watched, &unwatched}) grid->set({5, 5}, Cost{3});
    EXPECT_EQ(watched.region_work_since(0), 0);
    for (int x = 0; x < 100; x += 10) {
        for (Grid* grid : {&watched, &unwatched}) grid->set({x, 50}, Cost::wall());
        watched.connected({0, 0}, {9, 9});
    }
    EXPECT_GT(watched.region_work_since(0), watched.region_work_since(9));
    EXPECT_EQ(watched.region_work_since(0), unwatched.region_work_since(0));
    EXPECT_EQ(watched.region_work_since(watched.version()), 0);
}

}  // namespace
}  // namespace wayfare::pathing
