#include "engine/world/generate.hpp"
#include "pathing/schedule/find_path.hpp"
#include "tests/engine/sim/scenes.hpp"

namespace wayfare {
namespace {

using namespace support;

/// A scene that uses every kind of planning, with painting, crowds and congestion.
void play_busy_scene(Simulation& simulation) {
    Dice dice(7);
    const Rect bounds = simulation.world().map.bounds();
    simulation.apply(
        command::Spawn{.count = 150, .roam = Roaming::anywhere, .speed = 40, .seed = 1});
    simulation.apply(command::Spawn{.count = 60, .to = simulation.world().towns.at(0), .seed = 2});
    simulation.apply(
        command::Spawn{.count = 20, .roam = Roaming::towns, .kind = "cart", .seed = 3});
    for (int tick = 0; tick < 150; ++tick) {
        const Point at = random_tile(dice, bounds);
        if (tick % 3 == 0) {
            simulation.apply(command::Paint{{{at.x, at.y, 9, 2}}, tick % 2 == 0 ? "wall" : "road"});
        }
        if (tick == 80)
            simulation.apply(
                command::Set{{"weight", 1.4}, {"smoothing", pathing::Smoothing::bezier}});
        simulation.tick();
    }
}

Scene busy_scene() {
    return {.world = generate(Landscape::countryside, 160, 160, 1),
            .settings = {.budget = 30'000, .congestion = 1}};
}

std::uint64_t busy_hash(int threads) {
    Simulation simulation(busy_scene(), threads);
    play_busy_scene(simulation);
    simulation.apply(
        command::Give{{{150, 151, 152, 153, 154}}, Order::go_together({80, 80}, {}, true)});
    simulation.apply(command::Give{{{155, 156}}, Order::flee({naming(0)}, 100)});
    simulation.apply(command::Give{{{157}}, Order::wander(pathing::Goal({80, 80}).within(90))});
    run_ticks(simulation, 40);
    return simulation.state_hash();
}

// CI runs this under GCC and Clang. A change to planning, or to the price of work, moves the hash.
TEST(State, HasOneHashOnAnyNumberOfThreadsAndWithAnyCompiler) {
    for (const int threads : {1, 2, 5})
        EXPECT_EQ(busy_hash(threads), 9557440336500071357U) << threads;
}

TEST(State, KeepsEveryAgentsPlaceAndGoalWhenSavedAndRunsOn) {
    Simulation first(busy_scene(), 1);
    play_busy_scene(first);
    const Scene saved = first.scene();
    Simulation second(saved, 1);
    EXPECT_TRUE(second.scene() == saved);
    second.apply(command::Roam{.roam = Roaming::no});
    second.apply(command::Set{{"congestion", 0}});
    run_to_rest(second);
    for (std::size_t i = 0; i < second.agent_count(); ++i) {
        const AgentView agent = second.agent(i);
        EXPECT_EQ(agent.goal, saved.agents[i].goal);
        EXPECT_EQ(agent.state == AgentState::arrived,
                  find_path(*second.grid(agent.kind), agent.tile, agent.goal).status ==
                      pathing::Status::found);
    }
}

TEST(Commands, ThatAreRefusedChangeNothingAndNameTheCause) {
    Simulation simulation(text_scene("111/111"));
    simulation.apply(command::Spawn{});
    const Scene before = simulation.scene();
    const std::vector<std::pair<Command, std::string>> cases{
        {command::Paint{{{0, 0, 1, 1}}, "lava"}, "no terrain called \"lava\""},
        {command::Paint{{{0, 0, 1, 1}}}, "a terrain, a cost, a toll or one_way"},
        {command::Paint{.terrain = "road", .level = 1}, "no level 1"},
        {command::RemoveLevel{}, "only level"},
        {command::SetLink{"a", {"a", {0, 0}, Place{0, 0, 1}}}, "0,0,1 is off the map"},
        {command::SetLink{"a", {"a", {0, 0}, {1, 0}, -1}}, "cost"},
        {command::SetLink{"a", {"a", {0, 0}, {1, 0}, 1, false, {"dragon"}}}, "no kind called"},
        {command::RemoveLink{"a"}, "no link called"},
        {command::SetDoor{"a", {"a", {2, 0, 2, 1}}}, "lie on the map"},
        {command::SetDoor{"a", {"a", {0, 0, 1, 1}, 0, true, Timetable{0, 1}}},
         "1 to 10000000 ticks"},
        {command::Set{{"algorithm", pathing::Algorithm::jps}, {"turn_cost", 1}},
         "jps cannot count turns"},
        {command::Spawn{.at = Point{3, 0}}, "3,0 is off the map"},
        {command::Spawn{.count = max_agents}, "limit is 1000000"},
        {command::Spawn{.speed = 0}, "speed"},
        {command::Spawn{.kind = "{}"}, "no kind called \"{}\""},
        {command::Give{.order = Order::go(Point{0, -1})}, "off the map"},
        {command::Set{{"weight", -1}}, "weight"},
        {command::Set{{"budget", 0}}, "budget"},
        {command::SetTerrain{"road", {.name = "grass"}}, "already a terrain"},
        {command::SetKind{"cart", {.name = "cart", .width = 4}}, "width"},
        {command::RemoveKind{"walker"}, "first kind"},
    };
    for (const auto& [refused, cause] : cases) {
        try {
            simulation.apply(refused);
            ADD_FAILURE() << "not refused: " << cause;
        } catch (const Refused& error) {
            EXPECT_NE(std::string(error.what()).find(cause), std::string::npos) << error.what();
        }
    }
    EXPECT_TRUE(simulation.scene() == before);
}

TEST(Commands, OnThePaletteRepriceTheMap) {
    Simulation simulation(Scene{.world = {.map = TileMap(3, 1)}});
    simulation.apply(command::Paint{{{1, 0, 1, 1}}, "road"});
    simulation.apply(command::Paint{{{2, 0, 1, 1}}, "forest"});
    simulation.apply(command::SetTerrain{"grass", {.name = "grass", .cost = Cost{3}}});
    simulation.apply(command::RemoveTerrain{"road"});
    EXPECT_EQ(simulation.grid()->cost({1, 0}), Cost{3});
    EXPECT_EQ(simulation.grid()->cost({2, 0}), Cost{5});
}

}  // namespace
}  // namespace wayfare
