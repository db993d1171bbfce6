#include "engine/sim/packing.hpp"
#include "engine/sim/reversal.hpp"
#include "tests/app/cli/terminal.hpp"

namespace wayfare::cli {
namespace {

class SteeringRun : public Terminal {
protected:
    SteeringRun() {
        draw_map("111111111/111111111/111111111/111111111");
        write(
            "body.jsonl",
            R"({"tick": 0, "do": "set_kind", "kind": {"name": "walker", "colour": "#ffffff", "radius": 0.2, "acceleration": 9, "weight": 3, "passes_through": true}})");
    }

    nlohmann::json hash(const std::string& options, const std::string& map = "map.csv") {
        return answer("simulate " + map + " --ticks 40 " + options)["state_hash"];
    }

    std::string crowd_with(const std::string& settings) {
        write("set.jsonl", R"({"tick": 0, "do": "set", )" + settings + "}");
        return "--agents 8 --script set.jsonl ";
    }

    const pathing::BodyOptions scripted{0.2, 9, 3, true};
};

TEST_F(SteeringRun, TheOptionSteerWinsOverSolid) {
    const auto steering = hash("--agents 8 --steer");
    EXPECT_NE(hash("--agents 8 --solid"), steering);
    EXPECT_EQ(hash("--agents 8 --solid --steer"), steering);
    EXPECT_EQ(hash("--agents 8 --steer --solid"), steering);
    EXPECT_EQ(hash(crowd_with(R"("solid": true)") + "--steer"), steering);
    EXPECT_EQ(hash(crowd_with(R"("solid": false, "steer": false)") + "--steer"), steering);
}

TEST_F(SteeringRun, TheOptionSolidAloneIsTileByTile) {
    const auto tiled = hash("--agents 8 --solid");
    EXPECT_EQ(hash(crowd_with(R"("steer": true)") + "--solid"), tiled);
    hash("--steer --save steers.wayfare");
    EXPECT_EQ(hash("--agents 8", "steers.wayfare"), hash("--agents 8 --steer"));
    EXPECT_EQ(hash("--agents 8 --solid", "steers.wayfare"), tiled);
}

TEST_F(SteeringRun, AScriptsBodyIsSavedPackedAndReplayed) {
    const auto first =
        hash("--steer --agents 8 --script body.jsonl --record all.jsonl --save out.wayfare");
    EXPECT_NE(hash("--steer --agents 8"), first);
    EXPECT_EQ(hash("--script all.jsonl --threads 3"), first);
    const Scene saved = open_scene("out.wayfare").scene;
    EXPECT_TRUE(saved.kinds[0].body == scripted);
    const pathing::Pack pack = pathing::read_pack(write_pack(pack_of(saved))).pack.value();
    EXPECT_TRUE(pack.kinds[0].body == scripted && pack.settings.steer);
}

TEST_F(SteeringRun, AnUndoneBodyMovesAsIfItWasNeverSet) {
    hash("--steer --agents 8 --save out.wayfare");
    const Scene scene = open_scene("out.wayfare").scene;
    const auto speed_reached = [&](bool undoes) {
        Simulation simulation(scene, 1);
        simulation.apply(command::Remove{});
        Kind kind = scene.kinds[0];
        kind.body = scripted;
        const auto reversal = apply_reversibly(simulation, command::SetKind{kind.name, kind});
        for (const Command& command : undoes ? reversal : decltype(reversal){})
            simulation.apply(command);
        simulation.apply(command::Spawn{.at = Point{0, 1}, .to = Point{8, 1}});
        for (int tick = 0; tick < 20; ++tick) simulation.tick();
        return simulation.agent(0).velocity.x;
    };
    EXPECT_NEAR(speed_reached(false), 3, 0.3);
    EXPECT_NEAR(speed_reached(true), 12, 0.3);
}

TEST_F(SteeringRun, AFileHasKeysOnlyForWhatWasSet) {
    const auto header_after = [&](const std::string& options) {
        hash(options + " --save out.wayfare");
        std::ifstream file("out.wayfare", std::ios::binary);
        std::string line;
        std::getline(file, line);
        EXPECT_EQ(line, options.empty() ? "wayfare 2" : "wayfare 3");
        std::getline(file, line);
        return nlohmann::json::parse(line);
    };
    const auto plain = header_after("");
    const auto steering = header_after("--steer --script body.jsonl");
    EXPECT_TRUE(steering["settings"].contains("steer") && !plain["settings"].contains("steer"));
    for (const char* key : {"radius", "acceleration", "weight", "passes_through"})
        EXPECT_TRUE(steering["kinds"][0].contains(key) && !plain["kinds"][0].contains(key)) << key;
}

TEST_F(SteeringRun, ABodyOutOfRangeIsRefusedWithItsLine) {
    for (const std::string key : {"radius", "acceleration", "weight"}) {
        write("bad.jsonl",
              R"({"tick": 0, "do": "set_kind", "kind": {"name": "ant", "colour": "#ffffff", ")" +
                  key + R"(": 0}})");
        EXPECT_THAT(complaint("simulate map.csv --ticks 2 --script bad.jsonl"),
                    says("line 1", key + " must be"));
    }
}

}  // namespace
}  // namespace wayfare::cli
