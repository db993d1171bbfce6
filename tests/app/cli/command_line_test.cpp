#include "tests/app/cli/terminal.hpp"

namespace wayfare::cli {
namespace {

using CommandLine = Terminal;

TEST_F(CommandLine, OpensTheWindowOnlyWithoutACommand) {
    EXPECT_EQ(run("generate a.map --size 4x4"), done);
    EXPECT_FALSE(window);
    EXPECT_EQ(
        run("a.csv --script s.jsonl --frames 3 --screenshot o.png --values penalty --weight 2"),
        done);
    ASSERT_TRUE(window);
    EXPECT_EQ(window->file, "a.csv");
    EXPECT_EQ(window->script, "s.jsonl");
    EXPECT_EQ(window->frames, 3);
    EXPECT_EQ(window->screenshot, "o.png");
    EXPECT_EQ(window->open.values, TableValues::penalty);
    EXPECT_EQ(changed({}, window->overrides).search.weight, 2);
}

TEST_F(CommandLine, HasHelpAndAVersion) {
    EXPECT_EQ(run("--help"), done);
    EXPECT_THAT(out, says("simulate", "--screenshot", ".tmx", "Exit status"));
    EXPECT_EQ(run("bench --help"), done);
    EXPECT_THAT(out, says("--limit", "dstar-lite", "Example: wayfare bench"));
    EXPECT_EQ(run("--version"), done);
    EXPECT_THAT(out, testing::MatchesRegex("wayfare [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

TEST_F(CommandLine, ConnectsPointsByTheCheapestNetwork) {
    draw_map(
        "111111111/111111111/111111111/111111111/111111111/111111111/111111111/111111111/"
        "111111111");
    EXPECT_NEAR(cost("connect map.csv --at 0,0 --at 8,0 --at 4,8"), 15.3137, 1e-4);
    draw_map("11#1");
    EXPECT_THAT(answer("connect map.csv --at 0,0 --at 1,0")["edges"].dump(),
                testing::AnyOf("[[[0,0],[1,0]]]", "[[[1,0],[0,0]]]"));
    EXPECT_EQ(answer("connect map.csv --at 0,0 --at 3,0", failed)["status"], "unreachable");
    EXPECT_THAT(complaint("connect map.csv --at 0,0"), says("two or more"));
}

TEST_F(CommandLine, SweepsTheWeightOverTrips) {
    draw_map("2222222/1111111");
    write("a.scen", "version 1\n0 map.csv 7 2 0 0 6 0 8.24\n");
    auto swept = answer("sweep map.csv --scen a.scen --weights 1,5 --loss 1");
    EXPECT_EQ(swept["rows"][0]["mean_excess"], 0);
    EXPECT_NEAR(swept["rows"][1]["mean_excess"].get<double>(), 12 / 8.2426 - 1, 1e-3);
    EXPECT_EQ(swept["fastest_weight"], 1);
    EXPECT_EQ(run("sweep map.csv --weights 2 --csv"), done);
    EXPECT_THAT(out,
                testing::StartsWith("weight,mean_expanded,mean_excess,max_excess,road_share\n2,"));
    EXPECT_EQ(run("sweep map.csv --limit 3"), done);
    EXPECT_THAT(out, says("3 trips", "The fastest weight within a loss of 2%"));
    EXPECT_THAT(complaint("sweep map.csv --weights 1,,2"), says("--weights"));
}

TEST_F(CommandLine, GeneratesWithinTheLimits) {
    EXPECT_EQ(run("generate a.csv --kind open --size 3x2 --seed 4"), done);
    EXPECT_EQ(read_file("a.csv"), "2.5,2.5,2.5\n2.5,2.5,2.5\n");
    EXPECT_THAT(complaint("generate a.csv --size 9000x2"), says("8192"));
    EXPECT_THAT(complaint("generate a.csv --size 64"), says("WxH"));
}

TEST_F(CommandLine, ConvertsAndSaysWhatIsLost) {
    write("a.csv", "0,1\n");
    EXPECT_EQ(run("convert a.csv a.wayfare --values occupancy --diagonals always"), done);
    EXPECT_EQ(open_scene("a.wayfare").scene.settings.movement.diagonals,
              pathing::Diagonals::always);
    EXPECT_EQ(run("convert a.wayfare a.map"), done);
    EXPECT_THAT(err, says("not costs"));
    EXPECT_THAT(read_file("a.map"), testing::EndsWith("map\n.@\n"));
}

}  // namespace
}  // namespace wayfare::cli
