#include <gtest/gtest.h>

#include <array>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "engine/formats/native.hpp"
#include "engine/sim/clip.hpp"
#include "engine/sim/reversal.hpp"
#include "tests/engine/sim/scenes.hpp"

namespace wayfare {
namespace {

/// A hall with an exit at each end, and a spawner across its middle.
Scene hall_with_two_exits(const Settings& settings = {}) {
    Scene scene = support::text_scene(
        "11111111111111111111/"
        "111111111##111111111/"
        "111111111##111111111/"
        "11111111111111111111",
        settings);
    scene.world.spawners = {{.name = "hall",
                             .at = {6, 0},
                             .to = {0, 1},
                             .every = 10,
                             .count = 4,
                             .size = {8, 4},
                             .other_exits = {{19, 1}},
                             .total = 30}};
    return scene;
}

/// The column in which each agent was first seen, and last seen.
std::vector<std::pair<int, int>> columns_crossed(const Scene& scene) {
    Simulation simulation(scene, 1);
    std::vector<std::pair<int, int>> columns;
    for (int tick = 0; tick < 300; ++tick) {
        simulation.tick();
        for (std::size_t index = 0; index < simulation.agent_count(); ++index) {
            const int x = simulation.tile_of(index).x;
            if (simulation.id_of(index) == columns.size()) columns.emplace_back(x, x);
            columns.at(simulation.id_of(index)).second = x;
        }
    }
    EXPECT_EQ(simulation.agent_count(), 0U);
    return columns;
}

constexpr std::array<Settings, 3> every_mover{{{}, {.solid = true}, {.steer = true}}};

TEST(Spawners, SendTheirTotalFromAllOverTheirAreaToTheNearestExit) {
    for (const Settings& settings : every_mover) {
        const auto columns = columns_crossed(hall_with_two_exits(settings));
        EXPECT_EQ(columns.size(), 30U);
        std::set<int> starts;
        for (const auto& [first, last] : columns) {
            starts.insert(first);
            EXPECT_TRUE(first >= 6 && first <= 13) << first;
            if (first == 9 || first == 10) continue;
            EXPECT_TRUE(first < 9 ? last <= 3 : last >= 16) << first << " to " << last;
        }
        EXPECT_GE(starts.size(), 6U);
    }
}

TEST(Spawners, UseNoExitThatIsWalledUpOrShut) {
    for (const Settings& settings : every_mover) {
        Scene walled = hall_with_two_exits(settings);
        Scene shut = walled;
        walled.world.map.set({0, 1}, {*find_terrain(walled.world.palette, "wall")});
        shut.world.doors = {{"door", {0, 1, 1, 1}, 0, false}};
        for (const Scene& scene : {walled, shut}) {
            for (const auto& [first, last] : columns_crossed(scene)) EXPECT_GE(last, 16);
        }
    }
}

TEST(Spawners, KeepToTheirTotalThroughAnEditItsUndoingAndAFile) {
    Simulation simulation(hall_with_two_exits(), 1);
    support::run_ticks(simulation, 15);
    Spawner slower = simulation.world().spawners[0];
    EXPECT_EQ(slower.sent, 8);
    slower.count = 1;
    const std::vector<Command> undoing =
        apply_reversibly(simulation, command::SetSpawner{"hall", slower});
    support::run_ticks(simulation, 20);
    for (const Command& command : undoing) simulation.apply(command);
    EXPECT_EQ(simulation.world().spawners[0].sent, 10);
    EXPECT_EQ(simulation.world().spawners[0].count, 4);

    const std::string bytes = write_native(simulation.scene());
    EXPECT_TRUE(bytes.starts_with("wayfare 3"));
    const Scene saved = read_native({"a.wayfare", bytes}, {}).scene;
    EXPECT_EQ(saved, simulation.scene());
    EXPECT_TRUE(saved.agents.back().from_spawner);
    EXPECT_EQ(columns_crossed(saved).size(), saved.agents.size() + 20);
}

TEST(Spawners, KeepWhatIsLeftOfTheirAreaAndExitsOnASmallerMap) {
    Simulation simulation(hall_with_two_exits(), 1);
    simulation.apply(command::Resize{{8, 1, 12, 3}});
    const Spawner& left = simulation.world().spawners.at(0);
    EXPECT_EQ(left.start(), (Rect{0, 0, 6, 3}));
    EXPECT_EQ(left.exits(), (std::vector<Point>{{11, 0}}));
}

TEST(Spawners, AreCopiedOnlyWholeAndTurnWithTheirArea) {
    const World world = hall_with_two_exits().world;
    EXPECT_TRUE(Clip(world, {0, 0, 20, 3}).content().spawners.empty());
    EXPECT_TRUE(Clip(world, {0, 0, 19, 4}).content().spawners.empty());
    Clip clip(world, world.map.bounds());
    clip.rotate_right();
    EXPECT_EQ(clip.content().spawners.at(0).start(), (Rect{0, 6, 4, 8}));
    EXPECT_EQ(clip.content().spawners[0].exits(), (std::vector<Point>{{2, 0}, {2, 19}}));
}

TEST(Spawners, AreRefusedWithAnAreaOrExitOffTheMapOrABadNumber) {
    Simulation simulation(hall_with_two_exits(), 1);
    for (const Spawner& bad : std::vector<Spawner>{{.name = "s", .at = {19, 0}, .size = {2, 1}},
                                                   {.name = "s", .size = {1, 0}},
                                                   {.name = "s", .other_exits = {{0, 4}}},
                                                   {.name = "s", .total = -1},
                                                   {.name = "s", .speed_spread = 0.6}})
        EXPECT_THROW(simulation.apply(command::SetSpawner{"s", bad}), Refused);
}

}  // namespace
}  // namespace wayfare
