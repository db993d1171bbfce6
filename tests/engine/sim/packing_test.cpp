#include "engine/sim/packing.hpp"

#include <gmock/gmock.h>

#include "engine/world/generate.hpp"
#include "tests/engine/sim/turmoil.hpp"

namespace wayfare {
namespace {

/// A scene from the middle of a run, with all that a pack can hold.
Scene random_tuned_scene(unsigned seed) {
    support::Dice dice(seed);
    const int side = seed % 8 == 0 ? 150 : 30;
    Settings settings = support::random_settings(dice);
    settings.solid = seed % 3 == 0;
    Simulation simulation({generate(Landscape::countryside, side, side, seed), settings}, 1);
    simulation.apply(command::Spawn{.count = 12});
    simulation.apply(command::Spawn{.count = 20, .to = Point{9, 9}});
    for (int step = 0; step < 20; ++step) {
        std::vector<Command> commands = support::random_building_work(dice, simulation);
        commands.push_back(support::random_order(dice, simulation, 0));
        commands.emplace_back(command::Spawn{.kind = simulation.kinds()[dice.roll(0, 2)].name});
        for (const Command& command : commands) {
            try {
                simulation.apply(command);
            } catch (const Refused&) {
                continue;
            }
        }
        simulation.tick();
    }
    simulation.apply(command::Roam{.roam = Roaming::no});
    return simulation.scene();
}

TEST(Packing, AgentsInAGameWalkExactlyAsInTheSimulator) {
    support::for_each_seed(24, [](unsigned seed) {
        const Scene scene = random_tuned_scene(seed);
        ASSERT_THAT(left_out_of_pack(scene), testing::IsEmpty());
        Simulation simulation(scene, 1);
        pathing::Stage stage(pathing::read_pack(write_pack(pack_of(scene))).pack.value(), 2);
        for (int tick = 0; tick < 120; ++tick) {
            simulation.tick();
            stage.advance(1.0 / 60);
            for (std::size_t i = 0; i < scene.agents.size(); ++i)
                ASSERT_TRUE(simulation.agent(i).at == stage.navigator().location(stage.agents()[i]))
                    << "agent " << i << " at tick " << tick;
        }
    });
}

TEST(Packing, WhatOnlyTheSimulatorDoesIsNamed) {
    const Scene scene{
        {.spawners = {{"a"}}}, {.congestion = 1}, standard_kinds(), {{.roam = Roaming::towns}}};
    using testing::HasSubstr;
    EXPECT_THAT(
        left_out_of_pack(scene),
        testing::ElementsAre(HasSubstr("roam"), HasSubstr("Spawners"), HasSubstr("Congestion")));
}

}  // namespace
}  // namespace wayfare
