#include <cmath>

#include "tests/pathing/navigate/throng.hpp"

namespace wayfare::pathing {
namespace {

Grid with_neighbours(Grid grid, Neighbours neighbours) {
    grid.set_movement({.neighbours = neighbours});
    return grid;
}

class Solid : public testing::TestWithParam<Neighbours> {
protected:
    static Grid ruled(Grid grid) { return with_neighbours(std::move(grid), GetParam()); }
};

INSTANTIATE_TEST_SUITE_P(, Solid, testing::Values(Neighbours::four, Neighbours::eight));

TEST_P(Solid, AnAgentAloneKeepsItsSpeedAndPaysForTheGround) {
    Throng throng(ruled(Grid(21, 1, Cost{3})));
    throng.add({0, 0}, {20, 0}, 6);
    EXPECT_NEAR(throng.run_until_all_arrive(), 600, 2);
    EXPECT_NEAR(throng.navigator.status(throng.agents[0]).cost_paid, 60, 1e-6);
}

TEST_P(Solid, TwoPassInTheOpenWithoutStopping) {
    Throng throng(ruled(Grid(21, 5)));
    throng.add({0, 2}, {20, 2});
    throng.add({20, 2}, {0, 2});
    EXPECT_LE(throng.run_until_all_arrive(), 22 * 5 + 2);
}

TEST_P(Solid, OneBacksOutOfACorridorForAnother) {
    Grid grid(16, 3);
    grid.fill({3, 0, 13, 1}, Cost::wall());
    grid.fill({3, 2, 13, 1}, Cost::wall());
    Throng throng(ruled(std::move(grid)));
    throng.add({8, 1}, {15, 1});
    throng.add({12, 1}, {5, 1});
    throng.run_until_all_arrive();
    expect_arrived(throng.navigator, throng.agents[0], {15, 1});
    expect_arrived(throng.navigator, throng.agents[1], {5, 1});
}

TEST_P(Solid, OneThatIsIdleStepsAsideAndReturns) {
    Grid grid(9, 2);
    grid.fill({0, 1, 9, 1}, Cost::wall());
    grid.set({4, 1}, Cost{1});
    Throng throng(ruled(std::move(grid)));
    throng.agents.push_back(throng.navigator.add({.at = {4, 0}, .speed = 12}));
    throng.add({0, 0}, {8, 0});
    throng.run_until_all_arrive();
    expect_arrived(throng.navigator, throng.agents[0], {4, 0});
    expect_arrived(throng.navigator, throng.agents[1], {8, 0});
}

TEST_P(Solid, ACrowdSpawnsRoundOneTileAndGathersRoundAnother) {
    Throng throng(ruled(Grid(40, 20)));
    for (int i = 0; i < 60; ++i) throng.add({6, 10}, {32, 10});
    for (const AgentHandle agent : throng.agents)
        EXPECT_LE(std::abs(throng.navigator.tile(agent).x - 6), 6);
    throng.run_until_all_arrive();
    for (const AgentHandle agent : throng.agents) {
        const Point off = throng.navigator.tile(agent) - Point{32, 10};
        EXPECT_LE(std::hypot(off.x, off.y), 7);
    }
}

TEST_P(Solid, FourHundredCrossBothWaysThroughOneTile) {
    Grid grid(61, 30);
    grid.fill({30, 0, 1, 30}, Cost::wall());
    grid.set({30, 15}, Cost{1});
    Throng throng(ruled(std::move(grid)));
    const int each_way = std::min(200, static_cast<int>(support::rounds_of(200)));
    for (int i = 0; i < each_way; ++i) {
        const Point left{2 + i / 14, 1 + i % 14 * 2};
        const Point right{60 - left.x, left.y};
        throng.add(left, right);
        throng.add(right, left);
    }
    throng.run_until_all_arrive(30'000);
}

TEST_P(Solid, AJamWithNoWayOutIsShownUntilThereIsOne) {
    Grid grid(8, 2);
    grid.fill({0, 1, 8, 1}, Cost::wall());
    Throng throng(ruled(std::move(grid)));
    throng.add({0, 0}, {7, 0});
    throng.add({7, 0}, {0, 0});
    for (int frame = 0; frame < 1500; ++frame) throng.frame();
    EXPECT_GE(throng.navigator.counts().jammed, 1);
    throng.grid.set({3, 1}, Cost{1});
    throng.run_until_all_arrive();
    EXPECT_EQ(throng.navigator.counts().jammed, 0);
}

TEST_P(Solid, AFullMapRefusesAnother) {
    Throng throng(ruled(Grid(2, 1)));
    throng.add({0, 0}, {0, 0});
    EXPECT_FALSE(throng.navigator.has_room({0, 0}));
    EXPECT_TRUE(throng.navigator.has_room({1, 0}));
    throng.add({0, 0}, {1, 0});
    EXPECT_THROW(throng.add({0, 0}, {0, 0}), std::invalid_argument);
}

TEST_P(Solid, AgentsOfAllSpeedsArriveAlikeOnAnyThreadsAndWithinASmallBudget) {
    for (unsigned seed = 0; seed < 8; ++seed) {
        SCOPED_TRACE(seed);
        const auto run = [&](int threads) {
            support::Dice dice(seed);
            Grid grid(24, 24);
            for_each_tile(grid.bounds(), [&](Point tile) {
                const bool is_post = tile.x % 2 == 1 && tile.y % 2 == 1 && dice.roll(0, 1) == 0;
                grid.set(tile, is_post ? Cost::wall() : Cost(dice.roll(1, 3)));
            });
            Throng throng(ruled(std::move(grid)), {.solid = true}, threads);
            for (int i = 0; i < 60; ++i)
                throng.add(support::random_tile(dice, throng.grid.bounds()),
                           {i % 12 * 2, i / 12 * 4}, 10 * dice.roll(1, 6));
            const int frames = throng.run_until_all_arrive(
                8000, {.seconds = 1.0 / 60, .work = seed % 2 == 0 ? 300 : 80'000});
            return std::pair(frames, throng.navigator.status(throng.agents[0]).cost_paid);
        };
        EXPECT_EQ(run(1), run(3));
    }
}

}  // namespace
}  // namespace wayfare::pathing
