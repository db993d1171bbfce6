// What keeps a crowd walking when its plans would take too long.

#include "tests/pathing/navigate/frames.hpp"

namespace wayfare::pathing {
namespace {

TEST(ACrowdOnAField, GoesRoundANewWallWithoutWaitingForTheRepair) {
    for (const Smoothing smoothing : {Smoothing::none, Smoothing::line}) {
        Grid grid(200, 200, Cost{3});
        grid.fill({0, 100, 200, 1}, Cost{1});
        Navigator navigator(grid, searching_with(Algorithm::automatic, smoothing));
        std::vector<AgentHandle> agents(20);
        for (int i = 0; i < 20; ++i)
            agents[i] = add_bound_for(navigator, {160 + i, 100}, {199, 100});
        run_frames(navigator, 5);
        ASSERT_EQ(navigator.counts().sharing, 20);

        // The whole field lies behind the wall, and this budget takes seconds to repair it.
        grid.fill({183, 98, 1, 5}, Cost::wall());
        run_frames(navigator, 60, {usual_frame.seconds, 400},
                   [&](int) { EXPECT_LE(navigator.counts().waiting, 2); });
        run_frames(navigator, 400);
        for (const AgentHandle agent : agents) expect_arrived(navigator, agent, {199, 100});
    }
}

TEST(AnAgentThatIsPaintedOver, MendsTheRouteThatItLostWhenSearchesAreSlow) {
    Grid grid(200, 200, Cost{5});
    grid.set({0, 0}, Cost{1});
    Navigator navigator(grid, searching_with(Algorithm::astar));
    const AgentHandle agent = add_bound_for(navigator, {5, 100}, {195, 100});
    run_frames(navigator, 30);
    grid.fill({5, 99, 4, 3}, Cost::wall());
    run_frames(navigator, 2, {usual_frame.seconds, 500});
    EXPECT_EQ(navigator.status(agent).state, AgentState::moving);
    EXPECT_EQ(navigator.route(agent).tiles.back(), (Point{195, 100}));
}

TEST(ALongQueue, LeavesARouteUncheckedOnlyIfTheTripStillKeepsTheBound) {
    // The stripes leave that side one portal, far from the road.
    Grid grid(400, 33, Cost{20});
    for (int y = 0; y < 33; ++y) grid.set({192, y}, Cost(y % 2 == 1 ? 1 : 60));
    grid.fill({0, 1, 400, 1}, Cost{1});
    constexpr double best = 399;
    for (const Smoothing smoothing : {Smoothing::none, Smoothing::line}) {
        Navigator navigator(grid, searching_with(Algorithm::automatic, smoothing));
        run_frames(navigator, 1, {0, unlimited});
        const AgentHandle slow = add_bound_for(navigator, {0, 1}, {399, 1}, 12);
        const AgentHandle fast = add_bound_for(navigator, {0, 1}, {399, 1}, 240);
        for (int i = 0; i < 6000; ++i)
            add_bound_for(navigator, {i % 300, 3 + i / 300}, {i % 300 + 1, 3 + i / 300}, 100);

        std::vector<double> slow_plans;
        std::vector<double> fast_plans;
        run_frames(navigator, 60, usual_frame, [&](int) {
            for (const AgentEvent& event : navigator.events()) {
                if (event.type != Event::planned && event.type != Event::replanned) continue;
                if (event.agent == slow) slow_plans.push_back(event.plan.cost);
                if (event.agent == fast) fast_plans.push_back(event.plan.cost);
            }
        });
        ASSERT_EQ(slow_plans.size(), 2U);
        EXPECT_GT(slow_plans.front(), 2 * best);
        EXPECT_EQ(fast_plans, std::vector{best});
        run_frames(navigator, 4, {10, 80'000});
        for (const AgentHandle agent : {slow, fast}) {
            expect_arrived(navigator, agent, {399, 1});
            EXPECT_NEAR(navigator.status(agent).cost_paid, best, 1);
        }
    }
}

TEST(ALongQueue, OnALargeMapSetsOffBeforeTheBlocksAreBuiltAndIsCheckedLater) {
    const Grid grid(4000, 101);
    Navigator navigator(grid);
    AgentHandle last;
    for (int i = 0; i < 700; ++i)
        last = add_bound_for(navigator, {i, i % 100}, {i + 1500, i % 100}, 1);
    navigator.set_speed(last, 3000);
    while (navigator.counts().waiting > 0) navigator.advance(usual_frame);
    EXPECT_FALSE(navigator.guides().ready());
    EXPECT_TRUE(navigator.status(last).replanning);

    const std::vector<Event> events = run_frames(navigator, 2, {0, unlimited});
    EXPECT_EQ(navigator.counts().queued, 0);
    EXPECT_EQ(std::ranges::count(events, Event::replanned), 0);
    EXPECT_EQ(navigator.route(last).tiles.back(), (Point{2199, 99}));
}

TEST(ALongQueue, GivesEachAHeadStartAndThenARouteToItsGoal) {
    constexpr int crowd = 400;
    Grid grid(crowd, crowd, Cost{5});
    grid.set({0, 0}, Cost{1});
    grid.fill({300, 20, 1, crowd - 20}, Cost::wall());
    for (const Smoothing smoothing : {Smoothing::none, Smoothing::bspline}) {
        Navigator navigator(grid, searching_with(Algorithm::automatic, smoothing));
        std::vector<AgentHandle> agents(crowd);
        for (int y = 0; y < crowd; ++y)
            agents[y] = add_bound_for(navigator, {1, y}, {crowd - 1, y});
        const std::vector<Event> events = run_frames(navigator, 100, {usual_frame.seconds, 600});
        EXPECT_EQ(std::ranges::count(events, Event::planned), 0);
        EXPECT_GT(navigator.counts().moving, 5);
        const AgentRoute start = navigator.route(agents[0]);
        EXPECT_TRUE(start.head_start);
        EXPECT_EQ(start.tiles.back(), (Point{129, 0}));

        run_frames(navigator, 10, {usual_frame.seconds, 1'000'000});
        for (int y = 0; y < crowd; ++y) {
            const AgentRoute route = navigator.route(agents[y]);
            EXPECT_FALSE(route.head_start);
            EXPECT_EQ(route.tiles.back(), (Point{crowd - 1, y}));
        }
    }
}

}  // namespace
}  // namespace wayfare::pathing
