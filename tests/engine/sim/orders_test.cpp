// Groups, queues, fleeing, tolls and breaking, as scripts give them and as files keep them.

#include <gmock/gmock.h>

#include <set>

#include "engine/formats/native.hpp"
#include "engine/formats/script.hpp"
#include "engine/sim/packing.hpp"
#include "engine/sim/reversal.hpp"
#include "pathing/stage/stage.hpp"
#include "tests/engine/sim/scenes.hpp"

namespace wayfare {
namespace {

using support::run_ticks;
using support::run_to_rest;
using testing::HasSubstr;

class Scripted : public testing::Test {
protected:
    /// Applies lines that lack their tick and their braces, and returns what takes them back.
    std::vector<Command> say(const std::vector<std::string>& lines) {
        std::vector<Command> undo;
        for (const std::string& line : lines) {
            const std::string text = R"({"tick": 0, )" + line + "}\n";
            const Script script = read_script({"a.jsonl", text});
            // A recording says the same.
            const std::string written = write_script(script);
            const Script again = read_script({"b.jsonl", written});
            EXPECT_EQ(write_script(again), written);
            const std::vector<Command> reversal = apply_reversibly(simulation, again.at(0).command);
            undo.insert(undo.begin(), reversal.begin(), reversal.end());
        }
        return undo;
    }

    void take_back(const std::vector<Command>& undo) {
        for (const Command& command : undo) {
            const std::string line = write_script({{0, command}});
            simulation.apply(read_script({"undo.jsonl", line}).at(0).command);
        }
    }

    Scene saved() const {
        const std::string bytes = write_native(simulation.scene());
        const Scene scene = read_native({"a.wayfare", bytes}, {}).scene;
        EXPECT_TRUE(scene == simulation.scene());
        return scene;
    }

    std::string refusal_of(const std::string& line) {
        try {
            say({line});
        } catch (const std::exception& error) {
            return error.what();
        }
        return "";
    }

    Simulation simulation{{.world = {.map = TileMap(40, 24)}}, 1};
};

TEST_F(Scripted, AGroupGoesFromPlaceToPlaceAndASavedOneGoesOnInItsShape) {
    say({R"("do": "spawn", "count": 6, "at": [3, 3], "to": [3, 3], "speed": 30)",
         R"("do": "send", "to": [30, 4], "group": true)",
         R"("do": "send", "to": [30, 18], "queue": true, "group": {"shape": "line", "facing": [0, -1]})"});
    run_ticks(simulation, 60);
    EXPECT_EQ(simulation.agent(0).arrival, std::nullopt);
    Simulation opened(saved(), 1);
    for (Simulation* const one : {&simulation, &opened}) {
        run_ticks(*one, 300);
        std::set<Point> tiles;
        for (std::size_t i = 0; i < 6; ++i) tiles.insert(one->agent(i).tile);
        EXPECT_EQ(tiles.size(), 6U);
        EXPECT_TRUE(std::ranges::all_of(tiles, [](Point tile) { return tile.y == 18; }));
        EXPECT_EQ(one->statistics().arrivals, 12);
    }
}

TEST_F(Scripted, OrdersOfEverySortAreSavedAndUndone) {
    say({R"("do": "spawn", "count": 5, "at": [9, 9], "to": [30, 9])",
         R"("do": "remove", "agents": [0])",
         R"("do": "send", "agents": [1], "to_area": {"rect": [2, 2, 3, 3]}, "queue": true, "leave": true)",
         R"("do": "flee", "agents": [2, 3], "from": [3, 4], "from_places": [[1, 1]], "distance": 7)",
         R"("do": "patrol", "agents": [2], "stops": [[1, 1], [5, 5]], "queue": true)",
         R"("do": "follow", "agents": [3], "target": 4, "within": 6, "sight": true)",
         R"("do": "wander", "agents": [4], "to": [20, 20], "from": [1])"});
    EXPECT_TRUE(simulation.orders_of(2).front() ==
                Order::flee({naming(3), naming(4)}, 7, {{1, 1}}));
    EXPECT_TRUE(simulation.orders_of(4).front().goal == pathing::Goal({20, 20}).within(5));
    const Scene before = saved();
    EXPECT_TRUE(before.agents[1].all_orders().front().agents ==
                (std::vector{naming(2), naming(3)}));
    EXPECT_THAT(write_native(before), testing::StartsWith("wayfare 3"));

    for (const std::string line :
         {R"("do": "stop")", R"("do": "hold", "queue": true)", R"("do": "remove", "agents": [4])",
          R"("do": "send", "to": [1, 1], "group": true)",
          R"("do": "resize", "rect": [5, 5, 10, 10])"}) {
        const std::vector<Command> undo = say({line});
        EXPECT_FALSE(simulation.scene() == before) << line;
        take_back(undo);
        EXPECT_TRUE(simulation.scene() == before) << line;
    }
}

TEST_F(Scripted, ASpawnersAgentsGoOnAndItsOrdersFollowTheMap) {
    say({R"("do": "set_spawner", "spawner": {"name": "gate", "at": [2, 2], "to": [12, 2], "every": 9999, )"
         R"("then": [{"do": "send", "to": [12, 12]}, {"do": "patrol", "stops": [[2, 12], [2, 20]]}]})"});
    run_ticks(simulation, 600);
    ASSERT_EQ(simulation.agent_count(), 1U);
    EXPECT_EQ(simulation.agent(0).order, OrderType::patrol);
    const Scene before = saved();
    const std::vector<Command> undo = say({R"("do": "resize", "rect": [1, 1, 14, 14])"});
    EXPECT_TRUE(simulation.world().spawners[0].then ==
                (std::vector{Order::go({11, 11}), Order::patrol({{1, 11}, {1, 13}})}));
    take_back(undo);
    EXPECT_TRUE(simulation.world().spawners[0].then == before.world.spawners[0].then);
}

TEST_F(Scripted, ATollSteersOneKindAndIsSavedAndUndoneWithItsKindAndItsTiles) {
    say({R"("do": "set_kind", "kind": {"name": "deer"})",
         R"("do": "paint", "rect": [15, 0, 4, 20], "toll": 30, "kind": "deer")",
         R"("do": "spawn", "at": [2, 2], "to": [35, 2], "speed": 60)",
         R"("do": "spawn", "at": [2, 2], "to": [35, 2], "speed": 60, "kind": "deer")"});
    run_to_rest(simulation);
    EXPECT_NEAR(simulation.agent(0).cost_paid, 33 * 2.5, 0.01);
    EXPECT_GT(simulation.agent(1).cost_paid, 50 * 2.5);
    EXPECT_EQ(pack_of(saved()).kinds.back().grid->toll({16, 3}), 30);

    const World before = simulation.world();
    for (const std::string line :
         {R"("do": "paint", "rect": [10, 5, 7, 30], "toll": 1.25, "kind": "deer")",
          R"("do": "paint", "rect": [0, 0, 99, 99], "toll": 0, "kind": "deer")",
          R"("do": "paint", "rect": [0, 0, 2, 2], "toll": 4, "terrain": "road")",
          R"("do": "set_kind", "name": "deer", "kind": {"name": "elk"})",
          R"("do": "remove_kind", "name": "deer")", R"("do": "resize", "rect": [0, 0, 17, 9])"}) {
        const std::vector<Command> undo = say({line});
        EXPECT_FALSE(saved().world == before) << line;
        take_back(undo);
        EXPECT_TRUE(simulation.world() == before) << line;
        EXPECT_EQ(simulation.grid(3)->cost({18, 3}), Cost{32.5}) << line;
    }
}

TEST_F(Scripted, ABrokenWallBecomesGroundAndAnOpenedDoorStaysOpenAsInAPack) {
    say({R"("do": "paint", "rect": [10, 0, 1, 24], "terrain": "wall")",
         R"("do": "paint", "rect": [20, 0, 1, 24], "terrain": "water")",
         R"("do": "paint", "rect": [20, 9, 1, 1], "terrain": "road")",
         R"("do": "set_door", "door": {"name": "gate", "rect": [20, 9, 1, 1], "open": false})",
         R"("do": "set_kind", "kind": {"name": "raider", "speed": 40, "breaks": {"wall": 20}, "opens_doors": 5})",
         R"("do": "spawn", "at": [2, 9], "to": [30, 9], "kind": "raider")",
         R"("do": "spawn", "at": [2, 2], "to": [30, 2], "speed": 40)"});
    pathing::Stage stage(pathing::read_pack(write_pack(pack_of(saved()))).pack.value());
    Simulation opened(saved(), 1);
    for (int tick = 0; tick < 400; ++tick) {
        opened.tick();
        stage.advance(1.0 / 60);
        ASSERT_TRUE(opened.agent(1).at == stage.navigator().location(stage.agents()[1])) << tick;
    }
    EXPECT_EQ(opened.agent(1).tile, (Point{30, 2}));
    EXPECT_TRUE(opened.world().map.at({10, 9}) == Tile{});
    EXPECT_EQ(opened.grid()->count(Cost::wall()), 2 * 23);
    EXPECT_TRUE(opened.world().doors[0].open);

    // The kind follows the wall's new name.
    const std::vector<Command> undo =
        say({R"("do": "set_terrain", "name": "wall", "terrain": {"name": "fence", "wall": true})"});
    EXPECT_EQ(simulation.grid(3)->break_cost({10, 0}), 20);
    take_back(undo);
    take_back(say({R"("do": "remove_terrain", "name": "wall")"}));
    EXPECT_EQ(simulation.grid(3)->break_cost({10, 0}), 20);
}

TEST_F(Scripted, WhatCannotBeDoneIsRefusedWithItsCause) {
    say({R"("do": "spawn")"});
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"("do": "flee", "distance": 4)", R"("from" is missing)"},
        {R"("do": "flee", "from": [5])", "no agent 5 to flee"},
        {R"("do": "flee", "from": [0], "distance": 900)", "at most 200"},
        {R"("do": "send", "to": [1, 1], "group": "yes")", "true or false"},
        {R"("do": "send", "to": [1, 1], "group": {"shape": "wedge"})", "keep, line, column, box"},
        {R"("do": "paint", "rect": [0, 0, 1, 1], "toll": -1)", "from 0 to 600"},
        {R"("do": "paint", "rect": [0, 0, 1, 1], "toll": 1, "kind": "elf")", "no kind called"},
        {R"("do": "paint", "rect": [0, 0, 1, 1], "terrain": "road", "kind": "cart")",
         "only a toll"},
        {R"("do": "set_spawner", "spawner": {"name": "a", "at": [0, 0], "to": [1, 1], "then": [{"to": [1, 1]}]})",
         R"(needs "do")"},
        {R"("do": "set_spawner", "spawner": {"name": "a", "at": [0, 0], "to": [1, 1], "then": [{"do": "follow", "target": 0}]})",
         "cannot name agents"}};
    for (const auto& [line, cause] : cases) EXPECT_THAT(refusal_of(line), HasSubstr(cause));
}

}  // namespace
}  // namespace wayfare
