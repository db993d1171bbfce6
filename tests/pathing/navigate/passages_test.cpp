#include <gtest/gtest.h>

#include <algorithm>

#include "pathing/pathing.hpp"
#include "tests/pathing/navigate/frames.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/reference.hpp"

namespace wayfare::pathing {
namespace {

using namespace support;

NavigatorOptions options_by_seed(unsigned seed) {
    constexpr std::array algorithms{Algorithm::automatic, Algorithm::astar, Algorithm::flow_field,
                                    Algorithm::sectors, Algorithm::blocks};
    return searching_with(algorithms[seed % 5],
                          seed % 3 == 0 ? static_cast<Smoothing>(seed / 3 % 4) : Smoothing::none);
}

TEST(AgentsInABuilding, PayTheBestCostWithTheirTurns) {
    for (unsigned seed = 0; seed < rounds_of(40) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        const Grid grid = random_building(dice, 24, {.turn_cost = seed % 2 * 0.8});
        Navigator navigator(
            grid, searching_with(seed % 4 == 0 ? Algorithm::flow_field : Algorithm::automatic));
        const AgentHandle agent = navigator.add({.at = random_place(dice, grid), .speed = 500});
        const Point goal = random_place(dice, grid);
        const double best = reference_cost(grid, navigator.tile(agent), goal);
        navigator.send(agent, goal);
        run_frames(navigator, 60, {1, unlimited});
        if (best == no_route) {
            EXPECT_EQ(navigator.status(agent).state, AgentState::stranded);
            continue;
        }
        expect_arrived(navigator, agent, goal);
        EXPECT_NEAR(navigator.status(agent).cost_paid, best, 1e-4 * (1 + best));
    }
}

TEST(AgentsInABuilding, KeepTheRulesUnderAlterationsAndArriveIfTheyCan) {
    for (unsigned seed = 0; seed < rounds_of(45) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Grid grid =
            random_building(dice, seed % 4 == 0 ? 80 : 30, {.turn_cost = seed % 10 == 1 ? 1.0 : 0});
        if (seed % 7 == 0) grid.set_body_width(2);
        Navigator navigator(grid, options_by_seed(seed));
        const Point shared_goal = random_place(dice, grid);
        std::vector<AgentHandle> agents;
        for (int i = 0; i < 24; ++i) {
            const Point at = random_place(dice, grid);
            agents.push_back(
                add_bound_for(navigator, at, i < 18 ? shared_goal : random_place(dice, grid), 40));
        }

        for (int frame = 0; frame < 120; ++frame) {
            if (dice.roll(0, 3) == 0) random_alteration(dice, grid);
            if (dice.roll(0, 99) == 0) grid.set_levels(dice.roll(1, 3));
            if (dice.roll(0, 9) == 0) {
                const Point goal = random_place(dice, grid);
                navigator.send(agents[dice.roll(18, 23)], goal, {.nearest = frame % 2 == 0});
            }
            navigator.advance({0.03, seed % 2 == 0 ? 300 : 50'000});
            for (const AgentHandle agent : agents) {
                const AgentStatus status = navigator.status(agent);
                ASSERT_TRUE(grid.is_open(status.tile) || status.state == AgentState::stranded);
                ASSERT_LE(std::abs(status.location.y - status.tile.y), 0.5);
                if (frame % 20 != 0 || status.state != AgentState::moving) continue;
                ASSERT_NE(reference_price(grid, navigator.route(agent).tiles), no_route);
            }
        }

        run_frames(navigator, 100, {50, unlimited});
        for (const AgentHandle agent : agents) {
            const AgentStatus status = navigator.status(agent);
            EXPECT_TRUE(status.state == AgentState::arrived ||
                        status.state == AgentState::stranded);
            EXPECT_TRUE(status.tile == status.goal || !grid.connected(status.tile, status.goal));
        }
    }
}

TEST(AnAgent, DoesNotWalkPastAPointOfNoReturnWhileItPlans) {
    Grid grid(60, 40);
    grid.fill({0, 1, 59, 1}, Cost::wall());
    grid.fill({58, 0, 1, 1}, Cost::wall());
    grid.set_links({{{0, 0}, {0, 2}}});
    grid.set_one_way({20, 0, 1, 1}, OneWay::east);
    Navigator navigator(grid, searching_with(Algorithm::dijkstra));
    const AgentHandle agent = add_bound_for(navigator, {18, 0}, {57, 0});
    run_frames(navigator, 1);
    navigator.send(agent, {57, 2});
    run_frames(navigator, 1500, {1.0 / 60, 10});
    expect_arrived(navigator, agent, {57, 2});
}

TEST(AStrandedAgent, WakesWhenAnArrowALinkOrADoorLetsItOn) {
    Grid grid = text_grid("111#111");
    grid.set_one_way({1, 0, 1, 1}, OneWay::west);
    grid.set_doors({{{5, 0, 1, 1}, false}});
    Navigator navigator(grid);
    const AgentHandle agent = navigator.add({.at = {0, 0}, .speed = 60});
    navigator.send(agent, {6, 0}, {.nearest = true});
    const auto expect_at = [&](int x) {
        run_frames(navigator, 10);
        expect_arrived(navigator, agent, {x, 0});
    };
    expect_at(0);
    grid.set_one_way(grid.bounds(), OneWay::none);
    expect_at(2);
    grid.set_links({{{2, 0}, {4, 0}, 1, true}});
    expect_at(4);
    grid.set_doors({{{5, 0, 1, 1}, true}});
    expect_at(6);
}

TEST(AnAgentAtATimedDoor, WaitsIfThatBeatsTheWayRound) {
    for (unsigned seed = 0; seed < 20; ++seed) {
        SCOPED_TRACE(seed);
        const double shut_for = seed % 2 == 0 ? 2 : 9;
        Grid grid(21, 21);
        grid.fill({10, 1, 1, 19}, Cost::wall());
        grid.set_doors({{{10, 0, 1, 1}, true, Timetable{1, shut_for, 1}}});
        NavigatorOptions options = options_by_seed(seed);
        if (options.settings.search.algorithm == Algorithm::flow_field) continue;
        Navigator navigator(grid, options);
        const AgentHandle agent = add_bound_for(navigator, {0, 0}, {20, 0}, 10);
        bool waited = false;
        while (navigator.status(agent).state != AgentState::arrived && navigator.seconds() < 20) {
            navigator.advance(usual_frame);
            waited = waited || navigator.status(agent).at_door;
            if (navigator.tile(agent) == Point{10, 0}) {
                EXPECT_GT(navigator.seconds(), shut_for);
            }
        }
        EXPECT_EQ(waited, shut_for == 2);
        EXPECT_NEAR(navigator.seconds(), shut_for == 2 ? 3.1 : 4.8, 0.25);
    }
}

TEST(AFollower, TakesTheStairsAfterItsLeader) {
    Grid grid(20, 5);
    grid.set_levels(2);
    grid.fill(grid.extent().bounds(1), Cost{1});
    grid.set_links({{Place{19, 0, 0}, Place{19, 0, 1}}});
    Navigator navigator(grid);
    const AgentHandle leader = add_bound_for(navigator, {1, 0}, Place{0, 0, 1});
    const AgentHandle follower = navigator.add({.at = {0, 0}, .speed = 12});
    navigator.follow(follower, leader);
    run_frames(navigator, 240);
    EXPECT_EQ(place_of(navigator.tile(follower)), (Place{1, 0, 1}));
}

TEST(AnAgentTooSlowForATimedDoor, GoesRoundOrIsStrandedUntilItIsFaster) {
    for (const int crowd : {1, 20}) {
        for (const bool solid : {false, true}) {
            SCOPED_TRACE(testing::Message() << crowd << ' ' << solid);
            Grid grid(40, 30);
            grid.fill({10, 1, 12, 28}, Cost::wall());
            const Door slow{{10, 0, 12, 1}, true, Timetable{0.5, 1}};
            grid.set_doors({slow, {{10, 29, 1, 1}, false}});
            Navigator navigator(grid,
                                {.settings = {.search = {Algorithm::greedy}, .solid = solid}});
            if (crowd > 1) navigator.set_settings({.solid = solid});
            std::vector<AgentHandle> agents(crowd);
            for (AgentHandle& agent : agents) agent = add_bound_for(navigator, {5, 2}, {30, 2});
            run_frames(navigator, 100, {0.1, 80'000});
            ASSERT_GE(navigator.counts().stranded, 1);
            EXPECT_EQ(navigator.counts().arrived, 0);

            if (crowd == 1) {
                navigator.set_speed(agents.front(), 60);
            } else {
                grid.set_doors({slow});
            }
            run_frames(navigator, 200, {0.1, 80'000});
            EXPECT_EQ(navigator.counts().arrived, crowd);
        }
    }
}

TEST(ANavigator, GoesOnWithAStarWhenAnEditRefusesTheSearchUnderWay) {
    Grid grid(200, 200);
    grid.fill({100, 0, 1, 199}, Cost::wall());
    Navigator navigator(grid, searching_with(Algorithm::bidirectional));
    const AgentHandle agent = add_bound_for(navigator, {0, 0}, {199, 0}, 600);
    run_frames(navigator, 1, {0.01, 100});
    grid.set_one_way({5, 5, 1, 1}, OneWay::east);
    EXPECT_THROW(navigator.set_settings(searching_with(Algorithm::jps).settings),
                 std::invalid_argument);
    run_frames(navigator, 100);
    expect_arrived(navigator, agent, {199, 0});
}

}  // namespace
}  // namespace wayfare::pathing
