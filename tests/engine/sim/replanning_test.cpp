#include "tests/engine/sim/scenes.hpp"

namespace wayfare {
namespace {

using namespace support;
using command::Spawn;

TEST(Agent, SpendsItsSpeedEachSecondAndEachHalfStepAtItsOwnTilesPace) {
    Simulation simulation(text_scene("1391"));
    simulation.apply(Spawn{.at = Point{0, 0}, .to = Point{3, 0}, .speed = 6});
    run_ticks(simulation, 5);
    EXPECT_NEAR(simulation.agent(0).at.x, 0.5, 0.01);
    run_ticks(simulation, 55);
    EXPECT_NEAR(simulation.agent(0).cost_paid, 6, 1e-6);
    run_ticks(simulation, 70);
    EXPECT_EQ(simulation.agent(0).state, AgentState::arrived);
    EXPECT_EQ(simulation.agent(0).cost_paid, 13);
}

TEST(Agent, TurnsBackFromANewWall) {
    Simulation simulation(text_scene("11111/1###1/11111"));
    simulation.apply(Spawn{.at = Point{0, 0}, .to = Point{4, 0}});
    run_ticks(simulation, 10);
    ASSERT_EQ(simulation.agent(0).tile, (Point{2, 0}));
    simulation.apply(paint_of({3, 0, 1, 1}, Cost::wall()));
    run_to_rest(simulation);
    EXPECT_NEAR(simulation.agent(0).cost_paid, 12, 1e-3);
    EXPECT_EQ(simulation.plans_of(0).back().reason, PlanReason::blocked);
    EXPECT_EQ(simulation.agent(0).replans, 1);
}

TEST(Agent, TakesANewRoadThoughNoTileOfItsRouteChanged) {
    Simulation simulation(text_scene("33333/33333"));
    simulation.apply(Spawn{.at = Point{0, 0}, .to = Point{4, 0}, .speed = min_speed});
    simulation.tick();
    EXPECT_NEAR(simulation.route_of(0).cost, 12, 1e-3);
    simulation.apply(paint_of({0, 1, 5, 1}, Cost{1}));
    simulation.tick();
    EXPECT_NEAR(simulation.route_of(0).cost, 7.6569, 1e-3);
    EXPECT_EQ(simulation.plans_of(0).back().reason, PlanReason::shortcut);
}

TEST(Agent, LeavesARoadThatTurnsToSwamp) {
    Simulation simulation(text_scene("1111111/1111111"));
    simulation.apply(Spawn{.at = Point{0, 0}, .to = Point{6, 0}});
    simulation.tick();
    simulation.apply(paint_of({4, 0, 1, 1}, Cost{9}));
    run_to_rest(simulation);
    EXPECT_NEAR(simulation.agent(0).cost_paid, 6.8284, 1e-3);
    EXPECT_EQ(simulation.plans_of(0).back().reason, PlanReason::dearer);
}

TEST(Agent, WaitsWithoutSearchingUntilItsGoalOpens) {
    Simulation simulation(text_scene("1111#1/1111#1/1111#1"));
    simulation.apply(Spawn{.at = Point{0, 1}, .to = Point{5, 1}});
    run_ticks(simulation, 100);
    EXPECT_EQ(simulation.agent(0).state, AgentState::stranded);
    EXPECT_EQ(simulation.statistics().expanded, 0);
    EXPECT_EQ(simulation.statistics().last_tick.work, 0);
    simulation.apply(paint_of({4, 1, 1, 1}, Cost{1}));
    run_to_rest(simulation);
    EXPECT_EQ(simulation.agent(0).cost_paid, 5);
}

TEST(Agent, StepsOutOfAWallThatIsPaintedOverIt) {
    Simulation simulation(text_scene("11111/11111/11111/11111/11111"));
    simulation.apply(Spawn{.at = Point{1, 1}, .to = Point{1, 1}});
    simulation.apply(paint_of({0, 0, 3, 5}, Cost::wall()));
    simulation.tick();
    EXPECT_EQ(simulation.agent(0).tile, (Point{3, 1}));
    EXPECT_EQ(simulation.agent(0).state, AgentState::stranded);
}

TEST(Agent, DoesNoSearchForEditsThatCannotAffectIt) {
    pathing::Grid grid(60, 60, Cost{2});
    grid.fill({0, 10, 30, 1}, Cost::wall());
    grid.fill({30, 0, 1, 11}, Cost::wall());
    Simulation simulation(scene_of(grid));
    simulation.apply(Spawn{.at = Point{0, 5}, .to = Point{20, 5}, .speed = 1});
    simulation.tick();
    simulation.apply(paint_of({50, 50, 5, 5}, Cost{1}));     // Too far to be a shortcut.
    simulation.apply(paint_of({5, 12, 10, 1}, Cost{1}));     // Near, but out of reach.
    simulation.apply(paint_of({8, 7, 2, 2}, Cost::wall()));  // Beside the route.
    run_ticks(simulation, 30);
    EXPECT_EQ(simulation.agent(0).replans, 0);
}

TEST(Agents, AllArriveWhenSixHundredStartInOneTick) {
    for (const auto algorithm : {pathing::Algorithm::astar, pathing::Algorithm::automatic}) {
        Simulation simulation(text_scene("111", {.search = {.algorithm = algorithm}}));
        simulation.apply(Spawn{.count = 600, .at = Point{0, 0}, .to = Point{2, 0}});
        run_ticks(simulation, 12);
        EXPECT_EQ(simulation.statistics().last_tick.agents.arrived, 600);
    }
}

TEST(Agents, ThatAreBlockedPlanBeforeABacklog) {
    pathing::Grid grid(40, 40, Cost{9});
    grid.set({39, 0}, Cost{1});
    Simulation simulation(scene_of(grid, {.search = {}, .budget = 1000}));
    simulation.apply(Spawn{.at = Point{0, 20}, .to = Point{39, 20}});
    run_ticks(simulation, 10);
    simulation.apply(Spawn{.count = 500, .at = Point{0, 0}, .to = Point{39, 39}});
    run_ticks(simulation, 100);
    simulation.apply(paint_of({30, 15, 1, 10}, Cost::wall()));
    run_ticks(simulation, 30);
    EXPECT_EQ(simulation.agent(0).replans, 1);
    EXPECT_GT(simulation.statistics().last_tick.agents.queued, 300);
}

TEST(Agents, ShareOneFieldThatGoesWithTheLastOfThem) {
    Simulation simulation(scene_of(pathing::Grid(30, 30)));
    simulation.apply(Spawn{.count = 50, .to = Point{3, 3}});
    simulation.tick();
    EXPECT_EQ(simulation.flow_fields().size(), 1U);
    run_to_rest(simulation);
    EXPECT_EQ(simulation.statistics().expanded, 0);
    EXPECT_TRUE(simulation.flow_fields().empty());
}

TEST(Agents, LeaveTheRoadWhenTheWeightRisesUnlessAHugeCrowdSharesAField) {
    pathing::Grid grid(31, 7, Cost{2});
    grid.fill({0, 6, 31, 1}, Cost{1});
    Simulation simulation(scene_of(grid));
    simulation.apply(Spawn{.at = Point{0, 0}, .to = Point{29, 0}, .speed = 0.1});
    simulation.apply(Spawn{.count = 300, .at = Point{0, 0}, .to = Point{30, 0}, .speed = 0.1});
    run_ticks(simulation, 3);
    EXPECT_LT(simulation.route_of(0).cost, 55);

    simulation.apply(command::Set{{"weight", 5}});
    run_ticks(simulation, 3);
    EXPECT_NEAR(simulation.route_of(0).cost, 58, 0.1);
    EXPECT_LT(simulation.route_of(40).cost, 55);
    EXPECT_EQ(simulation.statistics().last_tick.agents.outdated, 0);
    EXPECT_EQ(simulation.statistics().last_tick.agents.sharing, 300);

    simulation.apply(command::Set{{"algorithm", pathing::Algorithm::astar}});
    run_ticks(simulation, 3);
    EXPECT_GT(simulation.route_of(40).cost, 59);
    EXPECT_TRUE(simulation.flow_fields().empty());
}

TEST(Agents, RoamFromGoalToGoal) {
    Scene scene = text_scene("11111#1/11111#1");
    scene.world.towns = {{0, 0}, {4, 1}, {6, 0}};
    Simulation simulation(scene);
    simulation.apply(Spawn{.at = Point{2, 0}, .roam = Roaming::towns});
    for (int i = 0; i < 300; ++i) {
        simulation.tick();
        const Point goal = simulation.agent(0).goal;
        ASSERT_TRUE(goal == scene.world.towns[0] || goal == scene.world.towns[1]);
    }
    EXPECT_GT(simulation.statistics().arrivals, 10);
}

}  // namespace
}  // namespace wayfare
