#include "tests/pathing/navigate/frames.hpp"

namespace wayfare::pathing {
namespace {

TEST(AnAgentThatIsPaintedOver, LeavesThroughNoOlderWall) {
    Grid grid = text_grid("1######/1#1111#/1######");
    Navigator navigator(grid);
    const AgentHandle agent = navigator.add({.at = {2, 1}});
    grid.fill({2, 1, 3, 1}, Cost::wall());
    run_frames(navigator, 1);
    expect_arrived(navigator, agent, {5, 1});
}

TEST(AnAgentThatIsPaintedOver, WaitsInASealedPenThoughGroundOpensOutside) {
    Grid grid = text_grid("1####/1#11#/1####");
    Navigator navigator(grid);
    const AgentHandle agent = navigator.add({.at = {2, 1}});
    grid.fill({2, 1, 2, 1}, Cost::wall());
    EXPECT_EQ(run_frames(navigator, 1), std::vector{Event::stranded});
    grid.set({1, 0}, Cost{1});
    run_frames(navigator, 5);
    EXPECT_EQ(navigator.tile(agent), (Point{2, 1}));

    grid.set({4, 1}, Cost{1});
    run_frames(navigator, 1);
    expect_arrived(navigator, agent, {4, 1});
}

TEST(AnAgentThatIsBuried, GoesOnWhenAnyOfItsWallOpens) {
    Grid grid(6, 1);
    Navigator navigator(grid);
    const AgentHandle agent = add_bound_for(navigator, {0, 0}, {5, 0});
    run_frames(navigator, 1);
    grid.fill(grid.bounds(), Cost::wall());
    run_frames(navigator, 1);
    const AgentHandle newcomer = add_bound_for(navigator, {1, 0}, {4, 0});
    EXPECT_EQ(navigator.counts().stranded, 2);
    grid.fill({3, 0, 3, 1}, Cost{1});
    run_frames(navigator, 20);
    expect_arrived(navigator, agent, {5, 0});
    expect_arrived(navigator, newcomer, {4, 0});
}

TEST(AWideAgent, ArrivesWhenItsBodyCoversAGoalByAWall) {
    Grid grid = text_grid("######/#1111#/#1111#/#1111#/#1111#/######");
    grid.set_body_width(2);
    Navigator navigator(grid);
    for (const Point goal : {Point{1, 2}, Point{2, 1}, Point{4, 2}, Point{2, 4}, Point{4, 4}}) {
        const AgentHandle agent = add_bound_for(navigator, {2, 2}, goal);
        run_frames(navigator, 10);
        EXPECT_EQ(navigator.status(agent).state, AgentState::arrived);
        EXPECT_TRUE(grid.body_at(navigator.tile(agent)).contains(goal)) << goal;
    }
}

}  // namespace
}  // namespace wayfare::pathing
