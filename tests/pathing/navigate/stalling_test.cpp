// Streams of changes that must not keep an agent from its goal.

#include "tests/pathing/navigate/frames.hpp"

namespace wayfare::pathing {
namespace {

const std::vector<NavigatorOptions> ways_to_plan{
    searching_with(Algorithm::automatic), searching_with(Algorithm::astar, Smoothing::line),
    searching_with(Algorithm::theta), searching_with(Algorithm::flow_field),
    searching_with(Algorithm::automatic, Smoothing::bspline)};

TEST(Replanning, AtEveryFrameCostsNothingOnAStraightRoad) {
    const Grid grid(21, 3);
    for (const NavigatorOptions& options : ways_to_plan) {
        Navigator navigator(grid, options);
        const AgentHandle agent = add_bound_for(navigator, {0, 1}, {20, 1});
        run_frames(navigator, 100, usual_frame, [&](int) { navigator.replan(agent); });
        expect_arrived(navigator, agent, {20, 1});
        EXPECT_NEAR(navigator.status(agent).cost_paid, 20, 1e-4);
    }
}

TEST(AGoalThatKeepsMoving, IsWalkedTowardsThoughEachSearchOutlastsIt) {
    Grid grid(50, 30, Cost{5});
    grid.set({0, 29}, Cost{1});
    for (const NavigatorOptions& options : ways_to_plan) {
        for (const int crowd : {1, 20}) {
            Navigator navigator(grid, options);
            std::vector<AgentHandle> agents;
            agents.reserve(crowd);
            for (int i = 0; i < crowd; ++i) agents.push_back(navigator.add({.speed = 12}));
            run_frames(navigator, crowd == 1 ? 90 : 1000, {usual_frame.seconds, 200},
                       [&](int frame) {
                           for (const AgentHandle agent : agents)
                               navigator.send(agent, {49, frame % 30});
                       });
            EXPECT_GE(navigator.tile(agents[0]).x, 1)
                << name_of(options.settings.search.algorithm) << " for " << crowd;
        }
    }
}

TEST(PaintingElsewhere, LeavesTheSearchesTheirShareOfTheBudget) {
    Grid grid(120, 40, Cost{5});
    grid.set({0, 0}, Cost{1});
    Navigator navigator(grid);
    const AgentHandle agent = add_bound_for(navigator, {0, 20}, {119, 20});
    run_frames(navigator, 60, {usual_frame.seconds, 1000}, [&](int frame) {
        grid.set({119, 0}, Cost(6 + frame % 2));
    });
    EXPECT_GE(navigator.tile(agent).x, 1);
}

TEST(ADoorThatOpensAndShuts, IsGivenUpForTheWayRound) {
    for (const NavigatorOptions& options : ways_to_plan) {
        Grid grid = text_grid("111111111/1#######1/1#######1/1#######1/1#######1/111111111");
        Navigator navigator(grid, options);
        const AgentHandle agent = add_bound_for(navigator, {0, 0}, {8, 0});
        run_frames(navigator, 400, usual_frame, [&](int frame) {
            grid.set({7, 0}, frame / 30 % 2 == 1 ? Cost::wall() : Cost{1});
        });
        expect_arrived(navigator, agent, {8, 0});
        EXPECT_LT(navigator.status(agent).cost_paid, 60);
    }
}

TEST(TwoDoorsThatTakeTurns, AreGivenUpForAThirdWay) {
    for (const NavigatorOptions& options : ways_to_plan) {
        Grid grid(11, 30);
        grid.fill({1, 1, 9, 1}, Cost::wall());
        grid.fill({1, 3, 9, 26}, Cost::wall());
        Navigator navigator(grid, options);
        const AgentHandle agent = add_bound_for(navigator, {0, 1}, {10, 1});
        run_frames(navigator, 1500, usual_frame, [&](int frame) {
            grid.set({9, 0}, frame / 30 % 2 == 1 ? Cost::wall() : Cost{1});
            grid.set({9, 2}, frame / 30 % 2 == 0 ? Cost::wall() : Cost{1});
        });
        expect_arrived(navigator, agent, {10, 1});
    }
}

TEST(AnAgentThatGaveUpOnADoor, TakesItAgainOnceAllIsCalm) {
    Grid grid(9, 600);
    grid.fill({1, 1, 7, 598}, Cost::wall());
    Navigator navigator(grid);
    const AgentHandle agent = add_bound_for(navigator, {0, 0}, {8, 0});
    for (int time = 0; time < 4; ++time) {
        for (const Cost door : {Cost::wall(), Cost{1}}) {
            navigator.advance({.work = usual_frame.work});
            grid.set({7, 0}, door);
        }
    }
    run_frames(navigator, 60);
    EXPECT_GT(navigator.route(agent).cost, 1000);
    run_frames(navigator, 400);
    expect_arrived(navigator, agent, {8, 0});
}

TEST(StrandedAgents, AllWakeThoughOthersComeAndGoDuringTheRound) {
    Grid grid = text_grid("1#15");
    Navigator navigator(grid);
    std::vector<AgentHandle> agents;
    agents.reserve(40);
    for (int i = 0; i < 40; ++i) agents.push_back(add_bound_for(navigator, {0, 0}, {2, 0}));
    run_frames(navigator, 1000, {usual_frame.seconds, 20}, [&](int frame) {
        if (frame == 10) grid.set({1, 0}, Cost{1});
        const AgentHandle visitor = navigator.add({.at = {3, 0}});
        if (frame % 2 == 0) navigator.remove(visitor);
    });
    for (const AgentHandle agent : agents) expect_arrived(navigator, agent, {2, 0});
}

TEST(AnAgentThatHasArrived, GoesRoundAWallThatClosedItsLastStep) {
    Grid grid(2, 2);
    Navigator navigator(grid);
    const AgentHandle agent = add_bound_for(navigator, {0, 0}, {1, 1});
    run_frames(navigator, 30);
    grid.set({1, 0}, Cost::wall());
    navigator.send(agent, {0, 0});
    run_frames(navigator, 30);
    expect_arrived(navigator, agent, {0, 0});
    EXPECT_NEAR(navigator.status(agent).cost_paid, 3.4142, 1e-4);
}

TEST(ARouteThatWasGivenUp, IsNoLongerChecked) {
    Grid grid(30, 1);
    Navigator navigator(grid);
    const AgentHandle agent = add_bound_for(navigator, {0, 0}, {29, 0});
    run_frames(navigator, 1);
    navigator.set_settings(searching_with(Algorithm::flow_field).settings);
    navigator.send(agent, {3, 0});
    run_frames(navigator, 1);
    navigator.set_settings(searching_with(Algorithm::astar).settings);
    run_frames(navigator, 100, {usual_frame.seconds, 1}, [&](int frame) {
        grid.set({10, 0}, frame < 5 ? Cost{1} : Cost::wall());
    });
    expect_arrived(navigator, agent, {3, 0});
}

}  // namespace
}  // namespace wayfare::pathing
