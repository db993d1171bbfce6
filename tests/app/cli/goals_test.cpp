#include <string>

#include "tests/app/cli/terminal.hpp"

namespace wayfare::cli {
namespace {

/// Runs scripts in which one agent starts at 0,0.
class SentByScript : public Terminal {
protected:
    SentByScript() { draw_map("111111111/111111111/111111111"); }

    void write_send(const std::string& goal, const std::string& before = "") const {
        write("send.jsonl", before + R"(
{"tick": 0, "do": "spawn", "at": [0, 0], "to": [0, 0]}
{"tick": 0, "do": "send", )" + goal +
                                "}");
    }

    nlohmann::json agent_after(const std::string& options) {
        return answer("simulate " + options + " --list-agents")["agent_list"][0];
    }

    /// Where it ends and how, which a recording and a file that is saved on the way must agree on.
    std::string end_of(const std::string& goal, const std::string& before = "") {
        write_send(goal, before);
        const auto whole = agent_after("map.csv --script send.jsonl --ticks 200 --record a.jsonl");
        EXPECT_EQ(agent_after("map.csv --script a.jsonl --ticks 200"), whole);
        const auto early = agent_after("map.csv --script send.jsonl --ticks 3 --save a.wayfare");
        EXPECT_EQ(early["outcome"], nullptr);
        const auto reopened = agent_after("a.wayfare --ticks 200");
        EXPECT_EQ(reopened["at"], whole["at"]);
        EXPECT_EQ(reopened["outcome"], whole["outcome"]);
        return whole["at"].dump() + " " + whole["outcome"].dump();
    }

    std::string fault_of(const std::string& goal) {
        write_send(goal);
        return complaint("simulate map.csv --script send.jsonl --ticks 1");
    }
};

TEST_F(SentByScript, AnAgentTakesTheCheapestOfSeveralGoals) {
    draw_map("111111111/9########/111111111");
    EXPECT_EQ(end_of(R"("to_any": [[0, 2], [6, 0], [8, 0]])"), R"([6,0] "reached")");
}

TEST_F(SentByScript, AnAgentStopsAtTheEdgeOfAnAreaOrARange) {
    EXPECT_EQ(end_of(R"("to_area": {"rect": [5, 0, 40, 3]})"), R"([5,0] "reached")");
    EXPECT_EQ(end_of(R"("to": [8, 0], "within": 3)"), R"([5,0] "reached")");
}

TEST_F(SentByScript, AnAgentSeesOverWaterButNotThroughAWall) {
    const auto screen_of = [](const std::string& terrain) {
        return R"({"tick": 0, "do": "set_terrain", "terrain": {"name": "screen", "wall": true)" +
               terrain + R"(}}
{"tick": 0, "do": "paint", "rect": [6, 0, 1, 2], "terrain": "screen"})";
    };
    const std::string goal = R"("to": [8, 0], "within": 4, "sight": true)";
    EXPECT_EQ(end_of(goal, screen_of(R"(, "blocks_sight": false)")), R"([4,0] "reached")");
    EXPECT_EQ(end_of(goal, screen_of("")), R"([6,2] "reached")");
}

TEST_F(SentByScript, AnAgentSaysThatItCameOnlyNear) {
    draw_map("1111#1111");
    EXPECT_EQ(end_of(R"("to_any": [[7, 0], [8, 0]], "nearest": true)"), R"([3,0] "nearest")");
}

TEST_F(SentByScript, SolidAgentsGatherRoundAGoalThatIsTaken) {
    write("send.jsonl", R"({"tick": 0, "do": "spawn", "count": 3, "at": [0, 1], "to": [8, 1]})");
    const auto run =
        answer("simulate map.csv --script send.jsonl --ticks 400 --solid --list-agents");
    std::string outcomes;
    for (const auto& agent : run["agent_list"]) outcomes += agent["outcome"].dump();
    EXPECT_THAT(outcomes, says("reached", "gathered"));
}

TEST_F(SentByScript, AGoalThatMakesNoSenseIsRefusedWithItsLine) {
    EXPECT_THAT(fault_of(R"("within": 2)"), says("line 3", "\"to\" is missing"));
    EXPECT_THAT(fault_of(R"("to": [1, 1], "to_any": [[2, 2]])"), says("only one of"));
    EXPECT_THAT(fault_of(R"("to_any": [])"), says("at least one"));
    EXPECT_THAT(fault_of(R"("to_any": [[1, 1], [9, 1]])"), says("line 3", "off the map"));
    EXPECT_THAT(fault_of(R"("to_area": {"rect": [20, 0, 2, 2]})"), says("line 3", "map"));
    EXPECT_THAT(fault_of(R"("to_area": {"rect": [0, 0, 2, 2], "level": 1})"), says("level"));
    EXPECT_THAT(fault_of(R"("to": [1, 1], "within": -1)"), says("line 3", "from 0"));
}

TEST_F(SentByScript, AnAgentThatIsWalledInStaysSoInAReopenedFile) {
    draw_map("111#1#111");
    write("bury.jsonl", R"({"tick": 0, "do": "spawn", "at": [4, 0], "to": [4, 0]}
{"tick": 5, "do": "paint", "rect": [4, 0, 1, 1], "terrain": "wall"}
{"tick": 6, "do": "send", "to": [0, 0]})");
    const nlohmann::json buried{4, 0};
    EXPECT_EQ(agent_after("map.csv --script bury.jsonl --ticks 60 --save a.wayfare")["at"], buried);
    EXPECT_EQ(agent_after("a.wayfare --ticks 0 --save b.wayfare")["at"], buried);
    EXPECT_EQ(agent_after("b.wayfare --ticks 60")["at"], buried);
    write("free.jsonl", R"({"tick": 5, "do": "paint", "rect": [3, 0, 2, 1], "cost": 1})");
    EXPECT_EQ(agent_after("b.wayfare --script free.jsonl --ticks 120")["outcome"], "reached");
}

}  // namespace
}  // namespace wayfare::cli
