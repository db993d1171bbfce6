#include "engine/sim/packing.hpp"

#include <gtest/gtest.h>

#include <filesystem>

#include "engine/formats/files.hpp"
#include "engine/world/generate.hpp"
#include "pathing/stage/stage.hpp"
#include "tests/engine/sim/turmoil.hpp"

namespace wayfare {
namespace {

/// A scene from the middle of a run, with all that a pack can hold.
Scene random_tuned_scene(unsigned seed) {
    support::Dice dice(seed);
    const int side = seed % 8 == 0 ? 150 : 30;
    Settings settings = support::random_settings(dice);
    settings.solid = seed % 3 == 0;
    settings.steer = seed % 3 == 1;
    settings.congestion = seed % 2;
    Simulation simulation({generate(Landscape::countryside, side, side, seed), settings}, 1);
    simulation.apply(command::Spawn{.count = 12});
    simulation.apply(command::Spawn{.count = 20, .to = Point{9, 9}});
    simulation.apply(command::SetSpawner{"gate", {"gate", {2, 2}, {25, 25}, 15, 2, "cart"}});
    simulation.apply(support::random_spawner(dice, simulation, "hall"));
    for (int step = 0; step < 20; ++step) {
        std::vector<Command> commands = support::random_building_work(dice, simulation);
        commands.push_back(support::random_order(dice, simulation, 0));
        commands.emplace_back(command::Spawn{.kind = simulation.kinds()[dice.roll(0, 2)].name});
        if (step % 8 == 0) commands.emplace_back(support::random_body_change(dice, simulation));
        for (const Command& command : commands) {
            try {
                simulation.apply(command);
            } catch (const Refused&) {
                continue;
            }
        }
        simulation.tick();
    }
    return simulation.scene();
}

void expect_same_walk(const Scene& scene, int ticks) {
    Simulation simulation(scene, 1);
    pathing::Stage stage(pathing::read_pack(write_pack(pack_of(scene))).pack.value(), 2);
    for (int tick = 0; tick < ticks; ++tick) {
        simulation.tick();
        stage.advance(1.0 / 60);
        const std::vector<pathing::AgentHandle>& agents = stage.agents();
        ASSERT_EQ(agents.size(), simulation.agent_count()) << "tick " << tick;
        for (std::size_t i = 0; i < agents.size(); ++i) {
            const AgentView agent = simulation.agent(i);
            const double to_middle = scene.kinds[agent.kind].width == 2 ? 0.5 : 0;
            const Location at = stage.location(agents[i]);
            ASSERT_TRUE((agent.drawn_at == Location{at.x + to_middle, at.y + to_middle}))
                << "agent " << i << " at tick " << tick;
        }
    }
}

TEST(Packing, AgentsInAGameAreDrawnExactlyAsInTheSimulator) {
    support::for_each_seed(16,
                           [](unsigned seed) { expect_same_walk(random_tuned_scene(seed), 90); });
}

TEST(Packing, AGameShutsADoorByItsNameJustAsTheSimulatorWould) {
    Scene scene{{.map = TileMap(9, 3)}};
    scene.kinds[0].opens_doors = Cost{5};
    scene.world.links = {{"stairs", {0, 0}, {8, 2}}};
    scene.world.doors = {{"gate", {4, 0, 1, 3}},
                         {.name = "bar", .rect = {6, 0, 1, 3}, .kinds = {{scene.kinds[1].name}}}};
    pathing::Stage stage(pathing::read_pack(write_pack(pack_of(scene))).pack.value());
    stage.set_door_open("gate", false);
    stage.set_door_open("bar", false);
    EXPECT_THROW(stage.set_door_open("stairs", false), std::invalid_argument);

    for (Door& door : scene.world.doors) door.open = false;
    const pathing::Pack shut = pack_of(scene);
    for (int kind = 0; kind < stage.kind_count(); ++kind)
        EXPECT_EQ(stage.kind(kind).grid->doors(), shut.kinds[kind].grid->doors());
    EXPECT_EQ(stage.kind(0).grid->break_cost({4, 1}), 5);
    EXPECT_TRUE(stage.kind(0).grid->remove_link("stairs"));
}

TEST(Packing, EveryExampleRunsInAGameAsInTheSimulator) {
    int examples = 0;
    for (const auto& entry :
         std::filesystem::directory_iterator(WAYFARE_SOURCE_DIR "/assets/examples")) {
        SCOPED_TRACE(entry.path());
        expect_same_walk(open_scene(entry.path()).scene, static_cast<int>(support::rounds_of(100)));
        ++examples;
    }
    EXPECT_GE(examples, 13);
}

}  // namespace
}  // namespace wayfare
