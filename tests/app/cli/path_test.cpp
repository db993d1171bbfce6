#include "tests/app/cli/terminal.hpp"

namespace wayfare::cli {
namespace {

using PathCommand = Terminal;

TEST_F(PathCommand, GivesTheRouteAsJson) {
    draw_map("22222/11111");
    auto found = answer("path map.csv --from 0,0 --to 4,0");
    EXPECT_EQ(found["status"], "found");
    EXPECT_NEAR(found["cost"].get<double>(), 6.2426, 1e-4);
    EXPECT_EQ(found["path"].dump(), "[[0,0],[1,1],[2,1],[3,1],[4,0]]");
    EXPECT_EQ(answer("path map.csv --from 0,0 --to 4,0 --slice 1")["expanded"], found["expanded"]);
    EXPECT_EQ(cost("path --diagonals never --from 0,0 --to 4,0 map.csv"), 7);
}

TEST_F(PathCommand, SaysWhyThereIsNoRoute) {
    draw_map("1##11/11#1#/1##11");
    const std::string trip = "path map.csv --from 0,0 --why --to ";
    EXPECT_EQ(answer(trip + "4,0", failed)["blockers"].dump(), "[[2,1]]");
    EXPECT_EQ(answer(trip + "4,1", failed)["blockers"].dump(), "[[2,1],[4,1]]");
    EXPECT_EQ(answer(trip + "4,1 --to 3,2 --nearest")["blockers"].dump(), "[[2,1]]");
    EXPECT_FALSE(answer(trip + "1,1").contains("blockers"));
    EXPECT_FALSE(answer("path map.csv --from 0,0 --to 4,0", failed).contains("blockers"));
    run(trip + "4,0");
    EXPECT_EQ(out, "S##.G\nooX.#\no##..\nunreachable: 1 tile would have to open.\n  wall at 2,1\n");
}

TEST_F(PathCommand, RunsEveryAlgorithm) {
    draw_map("11111/####1/11111");
    for (const auto name : pathing::Names<pathing::Algorithm>::all) {
        EXPECT_EQ(cost("path map.csv --from 0,0 --to 0,2 --algorithm " + std::string(name)), 10)
            << name;
    }
}

TEST_F(PathCommand, FailsWithTheStatusWhenThereIsNoRoute) {
    draw_map("1111#1/1111#1");
    const std::string trip = "path map.csv --from 0,1 ";
    EXPECT_EQ(answer(trip + "--to 5,1", failed)["status"], "unreachable");
    EXPECT_EQ(answer(trip + "--to 4,1", failed)["status"], "goal_blocked");
    EXPECT_EQ(answer(trip + "--to 3,1 --max-expansions 1", failed)["status"], "limit_reached");
    EXPECT_EQ(answer(trip + "--to 5,1 --nearest")["status"], "partial");
}

TEST_F(PathCommand, TakesStopsAndSeveralGoals) {
    draw_map("1111111");
    EXPECT_EQ(cost("path map.csv --from 0,0 --to 6,0 --via 4,0 --via 2,0"), 10);
    EXPECT_EQ(cost("path map.csv --from 0,0 --to 6,0 --via 4,0 --via 2,0 --best-order"), 6);
    EXPECT_EQ(cost("path map.csv --from 4,0 --to 0,0 --to 6,0"), 2);
    EXPECT_EQ(answer("path map.csv --from 0,0 --within 1.5")["tiles"].dump(),
              "[[0,0,0.0],[1,0,1.0]]");
}

TEST_F(PathCommand, SmoothsWithoutPassingItsStopsBy) {
    draw_map("11111/11111/11111");
    auto smoothed = answer("path map.csv --from 0,0 --to 4,0 --via 3,2 --smooth line");
    EXPECT_EQ(smoothed["curve"].dump(), "[[0.0,0.0],[3.0,2.0],[4.0,0.0]]");
    EXPECT_NEAR(smoothed["curve_cost"].get<double>(), std::sqrt(13) + std::sqrt(5), 1e-4);
}

TEST_F(PathCommand, SeesTheMapAsTheKindDoes) {
    draw_map("111");
    EXPECT_EQ(answer("path map.csv --from 0,0 --to 2,0 --kind boat", failed)["status"],
              "start_blocked");
    EXPECT_THAT(complaint("path map.csv --from 0,0 --to 2,0 --kind ufo"), says("ufo", "walker"));
}

TEST_F(PathCommand, DrawsTheRoutePlainlyUnlessTheScreenHasColour) {
    draw_map("111999/999199/999919/999919/#99919");
    const std::string line = "path map.csv --from 0,0 --to 4,4";
    EXPECT_EQ(run(line), done);
    EXPECT_THAT(
        out, testing::StartsWith("S--+++\n+++\\++\n++++\\+\n++++|+\n#+++G+\nfound: cost 6.8284"));
    screen.colour = true;
    run(line);
    EXPECT_THAT(out, says("\x1b[", "S--", "cost 6.8284"));
}

TEST_F(PathCommand, FitsALargeMapToTheScreen) {
    run("generate big.wayfare --kind open --size 500x300");
    screen = {.columns = 70, .rows = 20};
    EXPECT_EQ(run("path big.wayfare --from 0,0 --to 499,299"), done);
    EXPECT_LT(std::ranges::count(out, '\n'), screen.rows);
    EXPECT_LE(out.find('\n'), screen.columns);
    EXPECT_THAT(out, says("S", "G", "\\", "to a character"));
}

TEST_F(PathCommand, MentionsCostsThatLieBesideTheMap) {
    write("a.map", "type octile\nheight 1\nwidth 2\nmap\n.S");
    write("a.costs", "S 3");
    EXPECT_EQ(cost("path a.map --from 0,0 --to 1,0"), 1);
    EXPECT_THAT(err, says("--costs a.costs"));
    EXPECT_EQ(cost("path a.map --from 0,0 --to 1,0 --costs a.costs"), 2);
}

TEST_F(PathCommand, RefusesBadArgumentsWithTheCause) {
    draw_map("111");
    const std::string trip = "path map.csv --from 0,0 --to 2,0 ";
    EXPECT_THAT(complaint("path map.csv --from 0,0"), says("--to"));
    EXPECT_THAT(complaint("path map.csv --from 0 --to 1,0"), says("--from", "X,Y"));
    EXPECT_THAT(complaint("path map.csv --from 0,0 --to 3,0"), says("--to 3,0", "0,0 to 2,0"));
    EXPECT_THAT(complaint("path gone.csv --from 0,0 --to 1,0"), says("gone.csv"));
    EXPECT_THAT(complaint(trip + "--algorithm best"), says("\"best\"", "dijkstra"));
    EXPECT_THAT(complaint(trip + "--weight -1"), says("--weight", "from 0"));
    EXPECT_THAT(complaint(trip + "--slice 0"), says("--slice", "from 1"));
    EXPECT_THAT(complaint(trip + "--smooth line --diagonal-length 1.4"), says("1.4"));
    EXPECT_THAT(complaint(trip + "--fast"), says("--fast", "wayfare path --help"));
}

TEST_F(PathCommand, TurnsOnceOnEvenGroundAndCountsTurnsAtAPrice) {
    draw_map("1111111/1111111/1111111/1111111");
    EXPECT_EQ(answer("path map.csv --from 0,0 --to 6,3")["turns"], 1);
    EXPECT_NEAR(cost("path map.csv --from 0,0 --to 6,3 --turn-cost 2"), 9.2426, 1e-4);
    EXPECT_THAT(complaint("path map.csv --from 0,0 --to 6,3 --turn-cost 2 --algorithm jps"),
                says("jps", "turn"));
}

TEST_F(PathCommand, CrossesLevelsAndGivesAThirdNumberOnlyThen) {
    draw_map("111");
    write("build.jsonl", R"({"tick": 0, "do": "add_level"}
{"tick": 0, "do": "paint", "rect": [0, 0, 99999, 99999], "level": 1, "cost": 2, "one_way": "west"}
{"tick": 0, "do": "set_link", "link": {"name": "up", "from": [2, 0], "to": [2, 0, 1], "cost": 3, "one_way": true}}
{"tick": 0, "do": "spawn", "at": [0, 0], "to": [0, 0, 1]})");
    auto run_to_end = answer(
        "simulate map.csv --script build.jsonl --ticks 60 --list-agents --trace trace.csv --save "
        "house.wayfare");
    EXPECT_EQ(run_to_end["agent_list"][0]["at"].dump(), "[0,0,1]");
    EXPECT_TRUE(read_file("trace.csv").ends_with("59,0,0,0,1\n"));

    auto found = answer("path house.wayfare --from 1,0 --to 1,0,1");
    EXPECT_EQ(found["path"].dump(), "[[1,0,0],[2,0,0],[2,0,1],[1,0,1]]");
    EXPECT_EQ(found["cost"], 6);
    EXPECT_EQ(answer("path house.wayfare --from 1,0,1 --to 2,0,1", failed)["status"],
              "unreachable");
    run("path house.wayfare --from 0,0 --to 0,0,1");
    EXPECT_THAT(out, says("Level 0\nS-*\nLevel 1\nG-*\n"));
    EXPECT_THAT(complaint("path house.wayfare --from 0,16384 --to 0,0"), says("outside the map"));
    EXPECT_THAT(complaint("path house.wayfare --from 0,0 --to 0,0,2"), says("levels 0 to 1"));
    EXPECT_THAT(complaint("path house.wayfare --from 0,0 --to 1,0 --algorithm theta"),
                says("theta cannot"));
}

}  // namespace
}  // namespace wayfare::cli
