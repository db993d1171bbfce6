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
