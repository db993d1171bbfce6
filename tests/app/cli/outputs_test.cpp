#include <fmt/format.h>

#include <csignal>
#include <thread>

#include "tests/app/cli/terminal.hpp"
#include "tests/engine/formats/tiled_maps.hpp"

namespace wayfare::cli {
namespace {

namespace fs = std::filesystem;

class Outputs : public Terminal {
protected:
    Outputs() {
        draw_map("1111/1111");
        draw_level("...9");
    }

    void draw_level(std::string_view walls) const {
        const auto width = static_cast<int>(walls.size());
        write("town.tmx", level_of({width, 1}, tile_layer("Collision", walls)));
    }

    static std::size_t files() {
        return std::distance(fs::directory_iterator("."), fs::directory_iterator());
    }

    /// A run that would never end, if it began.
    const std::string endless = "simulate map.csv --agents 2 --ticks 9000000000000 ";
};

TEST_F(Outputs, AreAllCheckedBeforeTheFirstTick) {
    fs::create_directory("folder.csv");
    const std::size_t before = files();
    for (const std::string option : {"--save", "--record", "--routes", "--trace", "--statistics"}) {
        EXPECT_THAT(complaint(endless + option + " no/a.csv"),
                    says("no/a.csv", "Create the folder"));
        EXPECT_THAT(complaint(endless + option + " folder.csv"), says("directory"));
    }
    EXPECT_THAT(complaint(endless + "--trace a.csv --save a.doc"), says(".wayfare"));
    EXPECT_THAT(complaint(endless + "--save a.ldtk"), says("not written"));
    EXPECT_THAT(complaint(endless + "--routes a.txt"), says(".csv or .json"));
    EXPECT_THAT(complaint(endless + "--trace a.csv --routes ./a.csv"),
                says("--trace and --routes"));
    EXPECT_THAT(complaint("path map.csv --from 0,0 --to 1,1 --save a.txt"), says(".csv or .json"));
    EXPECT_EQ(files(), before);
}

TEST_F(Outputs, TheWholeScriptIsCheckedBeforeTheFirstTick) {
    const auto fault = [&](const std::string& last) {
        write("a.jsonl", R"({"tick": 5, "do": "set_terrain", "terrain": {"name": "ice"}}
{"tick": 6, "do": "resize", "rect": [0, 0, 9, 9]}
{"tick": 7, "do": "set_door", "door": {"name": "gate", "rect": [8, 8, 1, 1]}}
{"tick": 8, "do": "remove_door", "name": "gate"}
{"tick": 9, "do": "paint", "rect": [0, 0, 1, 1], "terrain": "ice"}
{"tick": 9000000000, )" + last);
        return complaint(endless + "--script a.jsonl --trace a.csv");
    };
    EXPECT_THAT(fault(R"("do": "paint", "rect": [0, 0, 1, 1], "terrain": "icy"})"),
                says("line 6", "icy"));
    EXPECT_THAT(fault(R"("do": "remove_door", "name": "gate"})"), says("line 6", "gate"));
    EXPECT_THAT(fault(R"("do": "send", "to": [9, 0]})"), says("line 6", "off the map"));
    EXPECT_THAT(fault(R"("do": "follow", "target": 2})"), says("line 6", "no agent 2"));
    EXPECT_FALSE(fs::exists("a.csv"));
}

TEST_F(Outputs, AnAgentThatASpawnerWillSendCanBeFollowed) {
    write("a.jsonl",
          R"({"tick": 0, "do": "set_spawner", "spawner": {"name": "a", "at": [0, 0], "to": [3, 0]}}
{"tick": 2, "do": "follow", "target": 1})");
    EXPECT_EQ(run("simulate map.csv --agents 1 --ticks 3 --script a.jsonl"), done) << err;
}

TEST_F(Outputs, AreWrittenUpToAFaultThatOnlyTheRunCanShow) {
    write("a.jsonl", R"({"tick": 3, "do": "spawn", "count": 50})");
    EXPECT_THAT(complaint(endless + "--solid --script a.jsonl --trace a.csv --save a.wayfare"),
                says("line 1", "no room", "after 3 ticks"));
    EXPECT_EQ(std::ranges::count(read_file("a.csv"), '\n'), 7);
    EXPECT_EQ(open_scene("a.wayfare").scene.agents.size(), 2U);
}

TEST_F(Outputs, TheTraceGrowsDuringTheRunAndCtrlCWritesWhatThereIs) {
    const std::jthread user([](const std::stop_token& stop) {
        while (!fs::exists("a.csv") || fs::is_empty("a.csv")) {
            if (stop.stop_requested()) return;
            std::this_thread::yield();
        }
        std::raise(SIGINT);
    });
    const auto result =
        answer(endless + "--trace a.csv --statistics b.csv --record a.jsonl --save a.wayfare",
               interrupted);
    const int ticks = result["ticks"];
    EXPECT_EQ(result["interrupted"], true);
    EXPECT_EQ(std::ranges::count(read_file("a.csv"), '\n'), 1 + 2 * ticks);
    EXPECT_EQ(std::ranges::count(read_file("b.csv"), '\n'), 1 + ticks);
    EXPECT_EQ(open_scene("a.wayfare").scene.agents.size(), 2U);
    EXPECT_EQ(
        answer("simulate map.csv --script a.jsonl --ticks " + std::to_string(ticks))["state_hash"],
        result["state_hash"]);
}

TEST_F(Outputs, RecordingOverAScriptKeepsIt) {
    const std::string mine = R"({"tick":0,"do":"add_level"}
{"tick":500,"do":"remove_level"}
)";
    write("mine.jsonl", mine);
    ASSERT_EQ(run("simulate map.csv --ticks 1 --script mine.jsonl --record mine.jsonl"), done);
    EXPECT_EQ(read_file("mine.old.jsonl"), mine);
}

TEST_F(Outputs, ReplacingAnotherSceneKeepsACopyButSavingOverTheOpenedOneDoesNot) {
    for (const std::string name : {"a.wayfare", "a.csv"}) {
        const fs::path copy = "a.old" + fs::path(name).extension().string();
        for (const std::string line :
             {"generate --size 9x9 ", "convert map.csv ", "simulate town.tmx --ticks 1 --save "}) {
            fs::remove(name);
            ASSERT_EQ(run("generate --size 5x5 " + name), done);
            const std::string work = read_file(name);
            ASSERT_EQ(run(line + name), done);
            EXPECT_THAT(err, says("kept as " + copy.string()));
            EXPECT_EQ(read_file(copy), work);
            fs::remove(copy);
            ASSERT_EQ(run(line + name), done);
            ASSERT_EQ(run(fmt::format("simulate {0} --agents 1 --ticks 1 --save ./{0}", name)),
                      done);
            EXPECT_FALSE(fs::exists(copy)) << line;
        }
    }
}

TEST_F(Outputs, ASceneFollowsItsLevelInEveryCommandUnlessItIsDetached) {
    ASSERT_EQ(run("convert town.tmx a.wayfare"), done);
    EXPECT_THAT(err, says("stands on town.tmx"));
    ASSERT_EQ(run("convert town.tmx alone.wayfare --detach"), done);
    draw_level(".9.9");
    EXPECT_EQ(run("path a.wayfare --from 0,0 --to 2,0"), failed);
    EXPECT_EQ(cost("path alone.wayfare --from 0,0 --to 2,0"), 2);
    ASSERT_EQ(run("convert a.wayfare a.pack"), done);
    ASSERT_EQ(run("convert town.tmx b.pack"), done);
    EXPECT_EQ(read_file("a.pack"), read_file("b.pack"));

    fs::rename("town.tmx", "city.tmx");
    EXPECT_EQ(cost("path a.wayfare --from 0,0 --to 2,0"), 2);
    EXPECT_THAT(err, says("town.tmx", "missing", "--level-file"));
    ASSERT_EQ(run("convert a.wayfare a.wayfare --level-file city.tmx"), done);
    EXPECT_EQ(run("path a.wayfare --from 0,0 --to 2,0"), failed);
}

TEST_F(Outputs, SavingOverWorkThatASmallerLevelCutOffKeepsACopy) {
    write("a.jsonl",
          R"({"tick": 0, "do": "set_door", "door": {"name": "a", "rect": [2, 0, 1, 1]}})");
    ASSERT_EQ(run("simulate town.tmx --ticks 0 --script a.jsonl --save a.wayfare"), done);
    const std::string work = read_file("a.wayfare");
    draw_level("..");
    ASSERT_EQ(run("convert a.wayfare a.wayfare"), done);
    EXPECT_THAT(err, says("cuts off 1 door"));
    EXPECT_EQ(read_file("a.old.wayfare"), work);
}

TEST_F(Outputs, AScriptThatResizesTakesTheSceneOffItsLevel) {
    write("a.jsonl", R"({"tick": 0, "do": "resize", "rect": [1, 0, 4, 1]})");
    const std::string line = "simulate town.tmx --ticks 0 --script a.jsonl --save ";
    EXPECT_THAT(complaint(line + "town.tmx"), says("resizes"));
    ASSERT_EQ(run(line + "a.wayfare"), done);
    EXPECT_THAT(err, says("no longer stands"));
    EXPECT_FALSE(open_scene("a.wayfare").base);
}

TEST_F(Outputs, WriteBackPutsAScenesTilesIntoItsLevel) {
    write("a.jsonl", R"({"tick": 0, "do": "paint", "rect": [1, 0, 1, 1], "terrain": "wall"}
{"tick": 0, "do": "set_door", "door": {"name": "a", "rect": [2, 0, 1, 1]}})");
    ASSERT_EQ(run("simulate town.tmx --ticks 0 --script a.jsonl --save a.wayfare"), done);
    ASSERT_EQ(run("write-back a.wayfare"), done);
    EXPECT_THAT(err, says("1 edited tile", "cannot hold 1 door"));
    EXPECT_THAT(read_file("town.tmx"), says("0,0,0,9", "Wayfare edits"));
    ASSERT_EQ(run("write-back a.wayfare --collision"), done);
    EXPECT_EQ(read_file("town.tmx"), level_of({4, 1}, tile_layer("Collision", ".9.9")));
    EXPECT_THAT(complaint("write-back map.csv"), says("no level"));
}

}  // namespace
}  // namespace wayfare::cli
