#include "engine/formats/script.hpp"

#include <set>

#include "tests/engine/formats/folder.hpp"

namespace wayfare {
namespace {

Script script_of(std::string_view text) {
    return read_script({"a.jsonl", text});
}

std::string script_fault(std::string_view text) {
    return message_of([&] { script_of(text); });
}

TEST(ScriptFile, IsReadInOrderOfTicks) {
    const Script script = script_of(R"(
{"tick": 30, "do": "paint", "rect": [2, 0, 1, 3], "terrain": "wall"}
# A comment.
{"tick": 0, "do": "spawn", "at": [0, 1], "to": [4, 0], "speed": 12}
{"tick": 0, "do": "spawn", "count": 1000, "seed": 1, "roam": true}
{"tick": 60, "do": "set", "weight": 1.5, "neighbours": 16, "diagonal_length": 1.4})");
    ASSERT_EQ(script.size(), 4);
    EXPECT_TRUE(std::get<command::Spawn>(script[0].command).at == (Point{0, 1}));
    EXPECT_EQ(std::get<command::Spawn>(script[1].command).roam, Roaming::anywhere);
    EXPECT_EQ(script[2].line, 2);
    EXPECT_TRUE(std::get<command::Paint>(script[2].command).rects ==
                (std::vector<Rect>{{2, 0, 1, 3}}));
    const auto& set = std::get<command::Set>(script[3].command);
    const Settings settings = changed({}, set);
    EXPECT_EQ(settings.search.weight, 1.5);
    EXPECT_EQ(settings.movement.neighbours, pathing::Neighbours::sixteen);
    EXPECT_EQ(settings.movement.diagonal_length, pathing::DiagonalLength::textbook);
    EXPECT_FALSE(set.has("algorithm"));
}

TEST(ScriptFile, KeepsEveryFieldOfEveryCommand) {
    const std::string_view text =
        R"({"tick":0,"do":"paint","rects":[[1,2,3,4],[-5,6,7,8]],"terrain":"森","cost":0.07}
{"tick":1,"do":"set_terrain","terrain":{"name":"b","colour":"#0102ff","cost":2.5,"wall":true,"pattern":"reeds"},"name":"a"}
{"tick":2,"do":"remove_terrain","name":"a \"b\""}
{"tick":3,"do":"set_kind","kind":{"name":"b","colour":"#010203","speed":0.30000000000000004,"width":2,"costs":{"a":"wall","b":1.5},"only_listed":true},"name":"a"}
{"tick":4,"do":"remove_kind","name":"a"}
{"tick":5,"do":"spawn","count":2,"at":[1,2],"scatter":3,"to":[4,5],"roam":"towns","speed":6.5,"kind":"a","seed":18446744073709551615,"nearest":true}
{"tick":6,"do":"send","agents":[1,2],"to":[3,4]}
{"tick":7,"do":"roam","agents":[],"roam":"no"}
{"tick":8,"do":"remove"}
{"tick":9,"do":"set","algorithm":"dstar-lite","heuristic":"zero","weight":1.100000023841858,"weighting":"dynamic","diagonals":"loose","diagonal_length":"1.4","neighbours":"4","smoothing":"line","budget":7,"guide_memory":8,"crowds":false,"congestion":0.5}
{"tick":10,"do":"replan","agents":[3]}
{"tick":11,"do":"follow","agents":[3],"target":1,"within":2.5}
{"tick":12,"do":"patrol","stops":[[1,2],[3,4]]}
{"tick":13,"do":"send","to":[3,4],"nearest":true}
{"tick":14,"do":"stop","agents":[3]}
{"tick":15,"do":"hold"}
{"tick":20,"do":"add_level"}
{"tick":20,"do":"remove_level"}
{"tick":20,"do":"paint","rect":[1,2,3,4],"level":2,"one_way":"east"}
{"tick":20,"do":"set","turn_cost":0.5,"wall_clearance":1.5}
{"tick":20,"do":"set_link","link":{"name":"b","from":[1,2],"to":[3,4,5],"cost":0.5,"one_way":true,"closed_to":["a"]},"name":"a"}
{"tick":20,"do":"remove_link","name":"a"}
{"tick":20,"do":"set_door","door":{"name":"b","rect":[1,2,3,4],"level":5,"open":false,"timetable":{"open_for":1,"shut_for":2,"offset":3},"kinds":[]},"name":"a"}
{"tick":20,"do":"remove_door","name":"a"}
{"tick":20,"do":"set_spawner","spawner":{"name":"b","at":[1,2],"to":[3,4,5],"every":6,"count":7,"kind":"c","leave":false,"offset":2},"name":"a"}
{"tick":20,"do":"set_spawner","spawner":{"name":"b","at":[1,2],"size":[3,2],"to_any":[[3,4],[5,6,1]],"every":6,"count":7,"leave":true,"total":50,"sent":8,"speed_spread":0.1,"seed":3},"name":"b","keep_sent":true}
{"tick":20,"do":"remove_spawner","name":"a"}
{"tick":20,"do":"send","to":[1,2],"leave":true}
{"tick":20,"do":"set","solid":true}
{"tick":20,"do":"set","guide_memory_follows_map":true}
{"tick":20,"do":"resize","rect":[-1,2,3,4],"towns":[[1,2]]}
{"tick":20,"do":"restore","agents":[{"agent":3,"kind":1,"x":1.5,"y":2.25,"level":1,"to":[3,4],"roam":"towns","speed":2.0,"cost_paid":1.5,"leave":true,"nearest":true}]}
{"tick":20,"do":"restore","agents":[{"agent":3,"x":1.0,"y":2.0,"level":0,"to":[3,4],"target":2,"within":1.0}]}
{"tick":20,"do":"restore","agents":[{"agent":3,"x":1.0,"y":2.0,"level":0,"to":[3,4],"stops":[[1,2],[3,4]],"bound_for":1}]}
)";
    const Script script = script_of(text);
    std::set<std::size_t> commands;
    for (const TimedCommand& timed : script) commands.insert(timed.command.index());
    EXPECT_EQ(commands.size(), std::variant_size_v<Command>);
    EXPECT_EQ(write_script(script), text);
}

TEST(ScriptFile, ThatRelease1WroteIsReadWhole) {
    const std::string text = read_file(WAYFARE_SOURCE_DIR "/tests/released/commands.jsonl");
    EXPECT_EQ(write_script(script_of(text)), text);
}

TEST(ScriptFile, NamesTheLineAndKeyOfAFault) {
    EXPECT_THAT(script_fault("\n{\"tick\": 0, \"do\": \"fly\"}"),
                says("line 2", "\"fly\"", "spawn"));
    EXPECT_THAT(script_fault(R"({"do": "remove"})"), says("\"tick\" is missing"));
    EXPECT_THAT(script_fault(R"({"tick": -1, "do": "remove"})"), says("from 0 to"));
    EXPECT_THAT(script_fault(R"({"tick": 1e30, "do": "remove"})"),
                says("0 to 9223372036854775807"));
    EXPECT_THAT(script_fault(R"({"tick": 0.5, "do": "remove"})"), says("whole number"));
    EXPECT_THAT(script_fault(R"({"tick": 0, "do": "set", "wieght": 2})"), says("wieght", "weight"));
    EXPECT_THAT(script_fault(R"({"tick": 0, "do": "set", "heuristic": "best"})"), says("octile"));
    EXPECT_THAT(script_fault(R"({"tick": 0, "do": "send", "to": [1]})"), says("\"to\"", "[x, y]"));
    EXPECT_THAT(script_fault(R"({"tick": 0, "do": "spawn", "count": 99999999999})"),
                says("\"count\"", "from 0 to 1000000,"));
    EXPECT_THAT(script_fault(R"({"tick": 0, "do": "remove")"), says("line 1", "stops short"));
    EXPECT_THAT(script_fault("{\"a\":" + std::string(64, '[')), says("limit of 64"));
}

TEST(ScriptFile, OverridesReplaceOnlyTheSettingsThatItSets) {
    const Script script = script_of(R"({"tick": 9, "do": "set", "weight": 2, "budget": 5})");
    EXPECT_EQ(write_script(with_overrides(script, {{"weight", 3}, {"crowds", false}})),
              "{\"tick\":9,\"do\":\"set\",\"weight\":3.0,\"budget\":5}\n");
}

}  // namespace
}  // namespace wayfare
