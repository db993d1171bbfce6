#include "tests/app/cli/terminal.hpp"
#include "tests/engine/formats/tiled_maps.hpp"

namespace wayfare::cli {
namespace {

class SimulateCommand : public Terminal {
protected:
    SimulateCommand() {
        run("generate land.wayfare --size 64x64");
        write("busy.jsonl", R"({"tick": 0, "do": "spawn", "count": 30, "seed": 1, "roam": true}
{"tick": 10, "do": "set", "weight": 3}
{"tick": 20, "do": "paint", "rect": [30, 5, 2, 50], "terrain": "wall"})");
    }

    nlohmann::json hash(const std::string& options) {
        return answer("simulate land.wayfare --ticks 60 " + options)["state_hash"];
    }
};

TEST_F(SimulateCommand, GivesWhatRelease1GaveForItsSceneAndScript) {
    const std::string released = WAYFARE_SOURCE_DIR "/tests/released/";
    for (const char* name : {"town.wayfare", "town.jsonl"}) write(name, read_file(released + name));
    const auto then = nlohmann::json::parse(read_file(released + "town.json"));
    const auto now = answer("simulate town.wayfare --script town.jsonl --ticks 1500 --list-agents");
    const auto keys_now = now.flatten();
    const auto keys_then = then.flatten();
    for (const auto& [key, value] : keys_then.items()) EXPECT_TRUE(keys_now.contains(key)) << key;
    EXPECT_EQ(now["agents"], then["agents"]);
    for (std::size_t i = 0; i < then["agent_list"].size(); ++i) {
        EXPECT_EQ(now["agent_list"][i]["at"], then["agent_list"][i]["at"]);
        const double paid = then["agent_list"][i]["cost_paid"];
        EXPECT_NEAR(now["agent_list"][i]["cost_paid"].get<double>(), paid, paid / 50);
    }
}

TEST_F(SimulateCommand, MeasuresAScenarioAgainstItsLowerBound) {
    write("a.map", "type octile\nheight 2\nwidth 5\nmap\n.....\n@@.@@\n");
    write("a.scen", "version 1\n0\ta.map\t5\t2\t0\t0\t4\t0\t4\n0\ta.map\t5\t2\t4\t0\t0\t0\t4\n");
    const std::string line = "simulate a.map --scen a.scen --neighbours 4 ";
    const auto alone = answer(line + "--solid --agents 1")["scenario"];
    EXPECT_EQ(alone["lower_bound"], 20);
    EXPECT_EQ(alone["last_arrival"], 20);
    EXPECT_EQ(answer(line)["scenario"]["ratio"], 1);
    const auto both = answer(line + "--solid");
    EXPECT_EQ(both["scenario"]["arrived"], 2);
    // One steps into the niche and out again, and the other waits for one step.
    EXPECT_GE(both["scenario"]["sum_of_arrivals"], 55);
    EXPECT_GT(both["lost_seconds"], 0);
}

TEST_F(SimulateCommand, ReplaysSolidAgentsAndSpawnersOnAnyThreads) {
    write(
        "waves.jsonl",
        R"({"tick": 5, "do": "set_spawner", "spawner": {"name": "a", "at": [9, 9], "to": [20, 12], "every": 9, "count": 4}})");
    const auto first = hash(
        "--solid --congestion 1 --agents 80 --script waves.jsonl --record all.jsonl --threads 1");
    EXPECT_EQ(hash("--script all.jsonl --threads 3"), first);
    EXPECT_NE(hash("--congestion 1 --agents 80 --script waves.jsonl"), first);
}

TEST_F(SimulateCommand, ListsWhatEachAgentDid) {
    draw_map("11111/1###1/11111");
    write("a.jsonl", R"({"tick": 0, "do": "spawn", "at": [0, 0], "to": [4, 0], "speed": 12}
{"tick": 0, "do": "paint", "rect": [2, 0, 1, 1], "terrain": "wall"})");
    auto result = answer("simulate map.csv --ticks 90 --script a.jsonl --list-agents");
    EXPECT_EQ(result["agents"].dump(),
              R"({"arrived":1,"moving":0,"stranded":0,"total":1,"waiting":0})");
    EXPECT_EQ(result["agent_list"][0]["at"].dump(), "[4,0]");
    EXPECT_NEAR(result["agent_list"][0]["cost_paid"].get<double>(), 8, 1e-3);
}

TEST_F(SimulateCommand, HasAgentsGoAsNearAsTheyCanIfAsked) {
    draw_map("1111#1");
    write("a.jsonl", R"({"tick": 0, "do": "spawn", "at": [0, 0], "to": [4, 0]}
{"tick": 0, "do": "spawn", "at": [1, 0], "to": [1, 0]}
{"tick": 0, "do": "send", "agents": [1], "to": [5, 0]})");
    const auto places = [&](const std::string& options) {
        auto list = answer("simulate map.csv --ticks 60 --list-agents " + options)["agent_list"];
        return list[0]["at"].dump() + list[1]["at"].dump();
    };
    EXPECT_EQ(places("--script a.jsonl"), "[0,0][1,0]");
    EXPECT_EQ(places("--script a.jsonl --nearest --record run.jsonl"), "[3,0][3,0]");
    EXPECT_EQ(places("--script run.jsonl"), "[3,0][3,0]");
}

TEST_F(SimulateCommand, TracesEachAgentAfterEachTick) {
    draw_map("111");
    write("a.jsonl", R"({"tick": 0, "do": "spawn", "at": [0, 0], "to": [2, 0]})");
    ASSERT_EQ(run("simulate map.csv --ticks 60 --script a.jsonl --crowds off --trace a.csv"), done);
    const std::string trace = read_file("a.csv");
    EXPECT_THAT(trace, testing::StartsWith("tick,agent,x,y,level\n0,0,"));
    EXPECT_THAT(trace, testing::EndsWith("\n59,0,2,0,0\n"));
    EXPECT_EQ(std::ranges::count(trace, '\n'), 61);
}

TEST_F(SimulateCommand, SavesItsEditsIntoTheLevelThatItOpened) {
    write("a.tmx", level_of({3, 1}, tile_layer("Trees", "..1") + object_layer("chest", "")));
    write("a.jsonl", R"({"tick": 0, "do": "paint", "rect": [0, 0, 1, 1], "cost": 4})");
    ASSERT_EQ(run("simulate a.tmx --walls Trees --ticks 1 --script a.jsonl --save ./a.tmx"), done);
    EXPECT_THAT(err, says("1 wall, from the layer \"Trees\"", "1 edited tile"));
    EXPECT_EQ(costs_of(open_scene("a.tmx").scene.world), "4 1 #");
    EXPECT_THAT(read_file("a.tmx"), says("chest"));
}

TEST_F(SimulateCommand, KeepsSomebodysFileThatAnOutputWouldReplace) {
    for (const std::string option : {"--save", "--record", "--routes", "--trace", "--statistics"}) {
        const std::string line = "simulate land.wayfare --ticks 1 --agents 1 " + option + " a.json";
        write("a.json", "mine");
        ASSERT_EQ(run(line), done);
        EXPECT_THAT(err, says("kept as a.old.json")) << option;
        EXPECT_EQ(read_file("a.old.json"), "mine");
        std::filesystem::remove("a.old.json");
        ASSERT_EQ(run(line), done);
        EXPECT_FALSE(std::filesystem::exists("a.old.json")) << option;
    }
}

TEST_F(SimulateCommand, ARecordingReplaysToTheSameStateWithItsOptions) {
    const auto recorded = hash(
        "--script busy.jsonl --agents 5 --budget 900 --diagonals never "
        "--kind cart --threads 2 --record run.jsonl");
    EXPECT_EQ(hash("--script run.jsonl --threads 1"), recorded);
    EXPECT_NE(hash("--script busy.jsonl"), recorded);
}

TEST_F(SimulateCommand, AnOptionWinsOverTheScript) {
    EXPECT_NE(hash("--script busy.jsonl --weight 1 --record run.jsonl"),
              hash("--script busy.jsonl"));
    EXPECT_THAT(read_file("run.jsonl"), says(R"({"tick":10,"do":"set","weight":1.0})"));
}

TEST_F(SimulateCommand, ASavedRunReopensWithEveryAgentInItsPlace) {
    auto before = answer(
        "simulate land.wayfare --ticks 40 --script busy.jsonl --list-agents "
        "--save later.wayfare")["agent_list"];
    auto after = answer("simulate later.wayfare --ticks 0 --list-agents")["agent_list"];
    ASSERT_EQ(after.size(), 30);
    for (std::size_t i = 0; i < after.size(); ++i) {
        EXPECT_EQ(after[i]["position"], before[i]["position"]);
        EXPECT_EQ(after[i]["goal"], before[i]["goal"]);
    }
}

TEST_F(SimulateCommand, WritesStatisticsAndRoutes) {
    EXPECT_EQ(run("simulate land.wayfare --ticks 15 --script busy.jsonl --statistics ticks.csv "
                  "--routes routes.json"),
              done);
    EXPECT_THAT(out, says("state_hash", "total 30"));
    EXPECT_THAT(err, says("--ticks 21"));
    const std::string ticks = read_file("ticks.csv");
    EXPECT_EQ(std::ranges::count(ticks, '\n'), 16);
    EXPECT_THAT(ticks, says("tick,agents,", "\n14,30,"));
    EXPECT_FALSE(nlohmann::json::parse(read_file("routes.json"))["routes"].empty());
}

TEST_F(SimulateCommand, NamesTheLineOfARefusedCommand) {
    write("a.jsonl",
          "\n"
          R"({"tick": 1, "do": "paint", "rect": [0, 0, 1, 1], "terrain": "lava"})");
    EXPECT_THAT(complaint("simulate land.wayfare --ticks 5 --script a.jsonl"),
                says("a.jsonl, line 2", "lava"));
}

}  // namespace
}  // namespace wayfare::cli
