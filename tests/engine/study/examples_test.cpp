#include "engine/study/examples.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include <set>

#include "engine/formats/files.hpp"
#include "engine/sim/simulation.hpp"
#include "engine/study/narration.hpp"
#include "engine/study/paving.hpp"
#include "engine/study/route_explainer.hpp"
#include "engine/study/sweep.hpp"
#include "engine/study/timeline.hpp"
#include "engine/world/standard_terrain.hpp"
#include "pathing/schedule/find_path.hpp"
#include "tests/support/maps.hpp"

namespace wayfare {
namespace {

const std::filesystem::path examples_folder = WAYFARE_SOURCE_DIR "/assets/examples";

Scene open_example(const std::string& title) {
    for (const ExampleFile& example : examples_in(examples_folder)) {
        if (example.title == title) return open_scene(example.file).scene;
    }
    throw std::out_of_range("there is no example called " + title);
}

/// An example as the window runs it.
struct RunningExample {
    explicit RunningExample(const std::string& title)
        : scene(open_example(title)), simulation(scene, 1) {}

    const pathing::Grid& grid() const { return *simulation.grid(); }
    pathing::Query trip() const { return {*scene.annotations.start, *scene.annotations.goal}; }
    pathing::Result route() const {
        return find_path(grid(), trip(), simulation.settings().search);
    }

    std::int64_t tiles_of(TerrainId terrain, const std::vector<Point>& path) const {
        return std::ranges::count_if(
            path, [&](Point tile) { return simulation.world().map.at(tile).terrain == terrain; });
    }
    void run(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) simulation.tick();
    }
    std::size_t agents_that_are(AgentState state) const {
        std::size_t count = 0;
        for (std::size_t i = 0; i < simulation.agent_count(); ++i) {
            if (simulation.agent(i).state == state) ++count;
        }
        return count;
    }

    Scene scene;
    Simulation simulation;
};

bool passes_through(const std::vector<Point>& path, Rect area) {
    return std::ranges::any_of(path, [&](Point tile) { return area.contains(tile); });
}

TEST(Examples, EachOpensCleanlyWithItsSentence) {
    const std::vector<ExampleFile> examples = examples_in(examples_folder);
    ASSERT_GE(examples.size(), 9U);
    EXPECT_EQ(examples.front().title, "Road or shortcut");
    for (const ExampleFile& example : examples) {
        const OpenedScene opened = open_scene(example.file);
        EXPECT_TRUE(opened.notes.empty()) << example.title;
        EXPECT_TRUE(opened.scene.annotations.hint.ends_with('.')) << example.title;
    }
    EXPECT_TRUE(examples_in(examples_folder / "missing").empty());
}

TEST(Examples, AWeightOfThreeLeavesTheRoadForTheShortcut) {
    RunningExample example("Road or shortcut");
    const pathing::Result road = example.route();
    example.simulation.apply(command::Set{{"weight", 3}});
    const pathing::Result shortcut = example.route();
    EXPECT_EQ(example.tiles_of(standard::road, road.path), std::ssize(road.path));
    EXPECT_GT(example.tiles_of(standard::grass, shortcut.path), 25);
    EXPECT_LT(shortcut.path.size(), road.path.size());
    EXPECT_GT(shortcut.cost, road.cost * 1.2);
}

TEST(Examples, TheTrapIsFilledAndGreedyTradesCostForExpansions) {
    const RunningExample example("A concave trap");
    const Rect hollow{15, 8, 14, 14};
    Timeline timeline(*example.simulation.guides(), example.scene.settings.search, example.trip());
    timeline.advance();
    int filled = 0;
    for_each_tile(hollow,
                  [&](Point tile) { filled += timeline.log().step_expanding(tile) ? 1 : 0; });
    EXPECT_GT(filled, hollow.area() * 3 / 4);
    EXPECT_FALSE(passes_through(example.route().path, hollow));
    const pathing::Result greedy =
        find_path(example.grid(), example.trip(), {.algorithm = pathing::Algorithm::greedy});
    EXPECT_LT(greedy.expanded, example.route().expanded);
    EXPECT_GT(greedy.cost, example.route().cost * 1.05);
}

TEST(Examples, ManhattanWadesWhereOctileGoesRoundForLess) {
    RunningExample example("Manhattan overestimates");
    const pathing::Result manhattan = example.route();
    example.simulation.apply(command::Set{{"heuristic", pathing::Heuristic::octile}});
    const pathing::Result octile = example.route();
    EXPECT_GT(example.tiles_of(standard::swamp, manhattan.path), 0);
    EXPECT_EQ(example.tiles_of(standard::swamp, octile.path), 0);
    EXPECT_LT(octile.cost, manhattan.cost - 1);
}

TEST(Examples, TravellersTurnToTheLowerBridgeAndWaitWhenBothAreClosed) {
    RunningExample example("A bridge that closes");
    const Rect upper{24, 8, 1, 1};
    const Rect lower{25, 26, 1, 1};
    const std::size_t everybody = example.simulation.agent_count();
    example.run(5);
    EXPECT_TRUE(passes_through(example.route().path, upper));

    example.simulation.apply(command::Paint{{upper}, "wall"});
    example.run(5);
    EXPECT_TRUE(passes_through(example.route().path, lower));
    for (AgentId id = 0; id < everybody; ++id) {
        EXPECT_TRUE(passes_through(example.simulation.route_of(id).tiles, lower));
    }
    example.simulation.apply(command::Paint{{lower}, "wall"});
    example.run(5);
    EXPECT_EQ(example.agents_that_are(AgentState::stranded), everybody);
    example.simulation.apply(command::Paint{{upper}, "road"});
    example.run(60);
    EXPECT_EQ(example.agents_that_are(AgentState::moving), everybody);
}

TEST(Examples, LandmarksKeepToTheWayThroughTheMaze) {
    RunningExample example("A maze");
    const pathing::Result plain = example.route();
    example.simulation.apply(command::Set{{"heuristic", pathing::Heuristic::landmarks}});
    example.run(30);
    Timeline guided(*example.simulation.guides(), example.simulation.settings().search,
                    example.trip());
    guided.advance();
    EXPECT_EQ(guided.result()->cost, plain.cost);
    EXPECT_GT(plain.expanded, 2 * guided.result()->expanded);
    EXPECT_LT(guided.result()->expanded, std::ssize(plain.path) * 2);
}

TEST(Examples, TheTownsNetworkForksMovesForWaterAndPavesCheaperTrips) {
    RunningExample example("Joining towns");
    const std::vector<Point>& pins = example.scene.annotations.pins;
    const pathing::Network network = connect(example.grid(), pins);
    EXPECT_EQ(network.bound, 1);
    std::map<Point, int> branches;
    for (const pathing::Edge edge : network.edges) {
        ++branches[edge.from];
        ++branches[edge.to];
    }
    for (const Point pin : pins) branches.erase(pin);
    const auto fork = std::ranges::find_if(branches, [](auto tile) { return tile.second > 2; });
    ASSERT_NE(fork, branches.end());

    example.simulation.apply(command::Paint{{{fork->first.x, fork->first.y, 1, 1}}, "water"});
    const pathing::Network moved = connect(example.grid(), pins);
    EXPECT_NE(moved.edges, network.edges);
    const double before = find_path(example.grid(), pins.front(), pins.back()).cost;
    for (const Command& edit : paving(example.grid(), example.scene.world.palette, moved.edges)) {
        example.simulation.apply(edit);
    }
    EXPECT_LT(find_path(example.grid(), pins.front(), pins.back()).cost, before * 0.7);
}

TEST(Examples, InTheTownWalkersCrossTheBridgeWhileBoatsPassUnder) {
    RunningExample town("A town with a bridge");
    std::set<std::pair<std::string, int>> seen;
    for (int look = 0; look < 120; ++look) {
        town.run(10);
        for (std::size_t i = 0; i < town.simulation.agent_count(); ++i) {
            const AgentView agent = town.simulation.agent(i);
            if (Rect{29, 19, 6, 3}.contains(on_level(agent.tile, 0)))
                seen.emplace(town.scene.kinds[agent.kind].name, level_of(agent.tile));
        }
    }
    EXPECT_EQ(seen, (decltype(seen){{"walker", 1}, {"cart", 1}, {"boat", 0}}));
    EXPECT_EQ(town.agents_that_are(AgentState::stranded), 0U);
}

TEST(Examples, InTheCastleSomeWaitAtTheGateAndEveryRouteIsExplained) {
    RunningExample castle("A castle");
    std::set<Cause> causes;
    int at_door = 0;
    for (int look = 0; look < 12; ++look) {
        castle.run(100);
        for (AgentId id = 0; id < castle.simulation.agent_count(); ++id) {
            at_door += castle.simulation.agent(id).at_door;
            RouteExplainer explainer(castle.simulation, id);
            explainer.advance();
            if (!explainer.explanation()) continue;
            causes.insert(explainer.explanation()->cause);
            EXPECT_TRUE(explainer.explanation()->is_best()) << verdict_of(*explainer.explanation());
        }
    }
    EXPECT_GT(at_door, 0);
    EXPECT_TRUE(causes.contains(Cause::links) && causes.contains(Cause::timetable));
}

TEST(Examples, TheCastlesTripIsSteppedAndSweptAcrossItsFloors) {
    const RunningExample castle("A castle");
    Timeline timeline(*castle.simulation.guides(), {}, castle.trip());
    timeline.advance();
    const std::vector<Point> trail = timeline.log().trail_at(timeline.log().steps());
    EXPECT_EQ(std::vector(trail.rbegin(), trail.rend()), timeline.result()->path);
    EXPECT_EQ(level_of(trail.front()), 2);

    Sweep sweep(castle.scene, {{castle.trip().from, castle.trip().to}}, {1});
    sweep.advance();
    EXPECT_EQ(sweep.trips_made(), 1);
}

struct TextbookAnswer {
    const char* title;
    pathing::Query trip;
    double textbook, always, strict;
};

TEST(Examples, TheTextbookMapsGiveTheTextbookAnswersTimesTen) {
    for (const auto& [title, trip, textbook, always, strict] : std::vector<TextbookAnswer>{
             {"Textbook corridor", {{0, 0}, {7, 3}}, 82, 82.426, 94.142},
             {"Textbook wall", {{1, 2}, {7, 6}}, 118, 118.995, 130.711},
             {"Textbook penalties", {{0, 1}, {9, 0}}, 256.2, 257.309, 269.024},
             {"Textbook penalties", {{5, 4}, {6, 2}}, 179, 179.497, 195}}) {
        SCOPED_TRACE(title);
        RunningExample example(title);
        EXPECT_TRUE(example.scene.annotations.hint.ends_with(
            "the route costs " + spell_cost(example.route().cost) + "."));
        EXPECT_NEAR(find_path(example.grid(), trip).cost, textbook, 1e-9);
        example.simulation.apply(command::Set{{"diagonal_length", pathing::DiagonalLength::sqrt2}});
        EXPECT_NEAR(find_path(example.grid(), trip).cost, always, 1e-3);
        example.simulation.apply(command::Set{{"diagonals", pathing::Diagonals::strict}});
        EXPECT_NEAR(find_path(example.grid(), trip).cost, strict, 1e-3);
    }
}

TEST(Examples, TheStadiumEmptiesAndChokesAtItsEastGate) {
    RunningExample example("A stadium empties");
    const auto crowd = std::ssize(example.scene.agents);
    example.run(3600);
    EXPECT_EQ(example.simulation.statistics().arrivals, crowd);
    const Rect east_gate{66, 24, 2, 1};
    EXPECT_TRUE(east_gate.contains(example.simulation.chokes().worst(1).at(0).at));
}

TEST(Examples, TheTowerDefenceLetsEveryWaveThrough) {
    RunningExample example("Tower defence");
    example.run(3000);
    EXPECT_GE(example.simulation.agent(0).id, example.scene.agents.size());
    EXPECT_EQ(example.simulation.statistics().last_tick.agents.jammed, 0);
}

TEST(Examples, TheArmyFormsItsBlockBeyondTheBridge) {
    RunningExample army("An army crosses a bridge");
    Rect block;
    for (int tick = 0; tick < 1200 && army.simulation.agent(0).orders_queued == 4; ++tick)
        army.run(1);
    for (std::size_t i = 0; i < army.simulation.agent_count(); ++i) {
        const Point tile = army.simulation.tile_of(i);
        block = enclosing(block, {tile.x, tile.y, 1, 1});
    }
    EXPECT_TRUE(block.contains({50, 17}));
    EXPECT_EQ(block.area(), 30);
}

TEST(Examples, TheArmyChokesAtTheBridgeAndNotWhereItFormsUp) {
    RunningExample army("An army crosses a bridge");
    army.run(1500);
    const std::vector<Choke> chokes = army.simulation.chokes().worst(9);
    ASSERT_EQ(chokes.size(), 1U);
    EXPECT_EQ(chokes[0].at, (Point{30, 16}));
    EXPECT_LE(chokes[0].agents, 30);
}

TEST(Examples, InTheColonyBuildersRingTheHouseAndRaidersBreakTheWall) {
    RunningExample colony("A colony");
    colony.run(900);
    std::set<Point> places;
    for (std::size_t i = 0; i < 12; ++i) places.insert(colony.simulation.tile_of(i));
    EXPECT_EQ(std::ranges::count_if(places,
                                    [](Point tile) {
                                        return Rect{20, 16, 5, 5}.contains(tile);
                                    }),
              12);
    EXPECT_FALSE(colony.simulation.world().map == colony.scene.world.map);
}

}  // namespace
}  // namespace wayfare
