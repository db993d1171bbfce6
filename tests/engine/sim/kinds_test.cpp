#include "tests/engine/sim/scenes.hpp"

namespace wayfare {
namespace {

using namespace support;

Point tile_drawn_at(const AgentView& agent) {
    return {static_cast<int>(std::floor(agent.drawn_at.x + 0.5)),
            static_cast<int>(std::floor(agent.drawn_at.y + 0.5))};
}

TEST(Kinds, TakeOnlyGapsThatTheyFit) {
    // Gaps of 1, 2 and 3 tiles, from the top down.
    Simulation simulation(
        text_scene("111#111/1111111/111#111/1111111/1111111/111#111/1111111/1111111/1111111"));
    const std::array gap_rows{1, 3, 7};
    for (int width = 1; width <= 3; ++width) {
        const std::string name = "wide " + std::to_string(width);
        simulation.apply(command::SetKind{name, {.name = name, .width = width}});
        simulation.apply(
            command::Spawn{.at = Point{1, 1}, .to = Point{5, 1}, .speed = 1, .kind = name});
        simulation.tick();
        const std::vector<Point> tiles = simulation.route_of(width - 1).tiles;
        EXPECT_EQ(std::ranges::count(tiles, Point{3, gap_rows[width - 1]}), 1) << width;
    }
}

TEST(Kinds, PayTheirOwnCostsForTheSameTrip) {
    Scene scene{.world = {.map = TileMap(12, 8)}};
    Simulation simulation(scene);
    simulation.apply(command::Paint{.rects = {{0, 6, 12, 2}}, .terrain = "road"});
    for (const char* kind : {"walker", "cart"}) {
        simulation.apply(command::Spawn{.at = Point{0, 2}, .to = Point{10, 2}, .kind = kind});
    }
    simulation.tick();
    const auto uses_road = [&](AgentId id) {
        return std::ranges::count(simulation.route_of(id).tiles, 6, &Point::y) > 0;
    };
    EXPECT_FALSE(uses_road(0));
    EXPECT_TRUE(uses_road(1));
}

TEST(Kinds, OfBoatStartOnTheNearestWaterAndNeedSome) {
    Simulation simulation(text_scene("11111/11111"));
    const command::Spawn boat{.at = Point{0, 0}, .to = Point{4, 1}, .kind = "boat"};
    EXPECT_THROW(simulation.apply(boat), Refused);
    EXPECT_EQ(simulation.grid(2), nullptr);
    simulation.apply(command::Paint{.rects = {{2, 1, 3, 1}}, .terrain = "water"});
    simulation.apply(boat);
    run_to_rest(simulation);
    EXPECT_EQ(simulation.agent(0).cost_paid, 2);
}

TEST(Kinds, HaveAGridOnlyWhileInUseAndFollowLiveEdits) {
    Simulation simulation(text_scene("11111/11111"));
    EXPECT_EQ(simulation.grid(1), nullptr);
    simulation.apply(command::Spawn{.at = Point{0, 0}, .to = Point{3, 0}, .kind = "cart"});
    ASSERT_NE(simulation.grid(1), nullptr);
    simulation.apply(command::SetKind{"cart", {.name = "barrow", .costs = {{"grass", Cost{7}}}}});
    simulation.apply(command::SetTerrain{"grass", {.name = "meadow"}});
    simulation.apply(paint_of({0, 0, 5, 2}, Cost{2}));
    EXPECT_EQ(simulation.grid(1)->cost({4, 1}), Cost{7});
    simulation.apply(command::Remove{});
    EXPECT_EQ(simulation.grid(1), nullptr);
}

TEST(Crowds, PassAOneTileGapBothWaysAndPayWhatALoneAgentPays) {
    pathing::Grid grid(31, 15);
    grid.fill({15, 0, 1, 15}, Cost::wall());
    grid.set({15, 7}, Cost{1});
    Simulation simulation(scene_of(grid));
    simulation.apply(command::Spawn{.count = 200, .at = Point{0, 7}, .to = Point{30, 7}});
    simulation.apply(command::Spawn{.count = 200, .at = Point{30, 7}, .to = Point{0, 7}});
    for (int tick = 0; tick < 160; ++tick) {
        simulation.tick();
        for (std::size_t i = 0; i < 400; ++i)
            ASSERT_TRUE(grid.is_open(tile_drawn_at(simulation.agent(i))));
    }
    EXPECT_EQ(simulation.statistics().last_tick.agents.arrived, 400);
    for (std::size_t i = 0; i < 400; ++i) EXPECT_EQ(simulation.agent(i).cost_paid, 30);
}

double least_gap(const Simulation& simulation) {
    double least = 1e9;
    for (std::size_t i = 0; i < simulation.agent_count(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const Location a = simulation.agent(i).drawn_at;
            const Location b = simulation.agent(j).drawn_at;
            least = std::min(least, std::hypot(a.x - b.x, a.y - b.y));
        }
    }
    return least;
}

TEST(Crowds, PassOneAnotherOnARoad) {
    Simulation simulation(text_scene("###############/111111111111111/###############"));
    simulation.apply(command::Spawn{.at = Point{0, 1}, .to = Point{14, 1}});
    simulation.apply(command::Spawn{.at = Point{14, 1}, .to = Point{0, 1}});
    for (int tick = 0; tick < 70; ++tick) {
        simulation.tick();
        // Each has a radius of a third, and keeps out of the walls.
        ASSERT_GT(least_gap(simulation), 0.33) << tick;
    }
}

TEST(Crowds, GatherRoundASharedGoalUnlessSwitchedOff) {
    Simulation simulation(scene_of(pathing::Grid(21, 21)));
    simulation.apply(command::Spawn{.count = 40, .to = Point{10, 10}});
    run_ticks(simulation, 400);
    EXPECT_GT(least_gap(simulation), 0.4);
    for (std::size_t i = 0; i < 40; ++i) {
        const Location at = simulation.agent(i).drawn_at;
        EXPECT_LT(std::hypot(at.x - 10, at.y - 10), 4);
    }
    simulation.apply(command::Set{{"crowds", false}});
    EXPECT_EQ(least_gap(simulation), 0);
}

TEST(Congestion, SpreadsTrafficOverParallelRoadsAndTurnsNobodyRound) {
    const auto share_on_longer_road = [](double congestion) {
        Simulation simulation(
            text_scene("11111111111111111111/1##################1/11111111111111111111",
                       {.congestion = congestion}));
        for (int tick = 0; tick < 6000; ++tick) {
            if (tick % 30 == 0)
                simulation.apply(command::Spawn{.at = Point{0, 0}, .to = Point{19, 0}});
            simulation.tick();
            for (std::size_t i = simulation.agent_count();
                 i-- > 0 && i + 12 > simulation.agent_count();) {
                const AgentView agent = simulation.agent(i);
                EXPECT_FALSE(agent.heading.x < 0 && agent.tile.x > 1) << tick;
            }
        }
        return simulation.traffic({10, 2}) /
               (simulation.traffic({10, 0}) + simulation.traffic({10, 2}));
    };
    EXPECT_EQ(share_on_longer_road(0), 0);
    EXPECT_NEAR(share_on_longer_road(1), 0.5, 0.2);
}

}  // namespace
}  // namespace wayfare
