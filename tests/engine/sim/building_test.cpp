#include "engine/sim/building.hpp"

#include <set>

#include "engine/sim/scene_editing.hpp"
#include "engine/sim/stairs.hpp"
#include "engine/world/footing.hpp"
#include "tests/engine/sim/turmoil.hpp"

namespace wayfare {
namespace {

/// A scene whose levels are drawn with '#' for wall, '~' for water, '.' for grass, 'o' for floor,
/// '=' for road and ' ' for air, with '/' between rows.
class Building : public testing::Test {
protected:
    void draw(std::initializer_list<std::string_view> levels) {
        const std::string_view first = *levels.begin();
        scene = {{.map = TileMap(static_cast<int>(std::min(first.find('/'), first.size())),
                                 1 + static_cast<int>(std::ranges::count(first, '/')))}};
        for (int level = 0; const std::string_view rows : levels) {
            if (level > 0) edit_scene(scene, command::AddLevel{});
            for (Place place{0, 0, level++}; const char letter : rows) {
                if (letter == 'o') make({command::SetTerrain{"floor", floor_terrain({})}});
                if (letter != '/')
                    world.map.set(place, {*find_terrain(world.palette, names.at(letter))});
                place = letter == '/' ? Place{0, place.y + 1, place.level}
                                      : Place{place.x + 1, place.y, place.level};
            }
        }
    }

    void make(const std::vector<Command>& edits) {
        for (const Command& edit : edits) edit_scene(scene, edit);
    }

    std::string drawn(int level = 0) const {
        std::string rows;
        for_each_tile(world.map.bounds(level), [&](Point tile) {
            if (tile.x == 0 && !rows.empty()) rows += '/';
            for (const auto& [letter, name] : names) {
                if (world.palette[world.map.at(tile).terrain].name == name) rows += letter;
            }
        });
        return rows;
    }

    std::string lanes(Place from, Place to, bool turned = false) const {
        std::string ends;
        for (const Link& lane : stairs(world, from, to, turned))
            ends += spell(lane.from) + '>' + spell(lane.to) + ' ';
        return ends;
    }

    const std::map<char, std::string> names{{'#', "wall"},  {'~', "water"}, {'.', "grass"},
                                            {'o', "floor"}, {'=', "road"},  {' ', "air"}};
    Scene scene;
    World& world = scene.world;
};

TEST_F(Building, ADoorOnAWallIsAnOpenDoorwayWithTheGroundBesideIt) {
    draw({".#o/.#o/.#o"});
    make(fitting(world, {"door", {1, 1, 1, 1}, 0, false}));
    EXPECT_EQ(drawn(), ".#o/.oo/.#o");
    EXPECT_TRUE(Simulation(scene, 1).grid()->connected({0, 0}, {2, 0}));
}

TEST_F(Building, ADoorwayGoesThroughAThickWallButNotAlongAThinOne) {
    draw({".###./.###./.###./.###./.###."});
    make(fitting(world, {"door", {1, 2, 1, 2}}));
    EXPECT_EQ(drawn(), ".###./.###./...../...../.###.");
    draw({"...../.###./.#.#./.###./....."});
    EXPECT_EQ(doorway_for(world, {1, 1, 1, 1}), (Rect{1, 1, 1, 1}));
}

TEST_F(Building, ADoorOnWaterOrGroundChangesNoTileAndStaysShut) {
    draw({".~."});
    make(fitting(world, {"sluice", {0, 0, 3, 1}, 0, false}));
    EXPECT_EQ(drawn(), ".~.");
    EXPECT_FALSE(world.doors.at(0).open);
}

TEST_F(Building, RoomsShareWallsKeepTheirDoorsAndMayJoin) {
    draw({"......./......./......./......."});
    make(room(world, {0, 0, 4, 4}, false));
    make(fitting(world, {"door", {3, 1, 1, 1}}));
    make(room(world, {3, 0, 9, 4}, false));
    EXPECT_EQ(drawn(), "#######/#ooooo#/#oo#oo#/#######");
    make(room(world, {2, 0, 3, 4}, true));
    EXPECT_EQ(drawn(), "#######/#ooooo#/#ooooo#/#######");
    EXPECT_TRUE(room(world, {0, 0, 2, 4}, false).empty());
}

TEST_F(Building, AClearedRoomLeavesNoDoorOrStairsInTheAir) {
    draw({".../.../...", "ooo/ooo/###"});
    world.links = stairs(world, Place{0, 0, 1}, Place{0, 1, 1}, false);
    make(fitting(world, {"door", {1, 2, 1, 1}, 1}));
    make(clearing(world, world.map.bounds(1)));
    EXPECT_EQ(drawn(1), "   /   /   ");
    EXPECT_TRUE(world.links.empty() && world.doors.empty());
}

TEST_F(Building, ARoomLeavesAPalettesOwnFloorAndWallAsTheyAre) {
    draw({".../.../..."});
    world.palette = {{"sand", {}}, {"floor", {}, Cost{1}, true}, {"wall", {}, Cost{3}}};
    const Palette before = world.palette;
    for (int times = 0; times < 2; ++times) make(room(world, {0, 0, 3, 3}, false));
    ASSERT_EQ(world.palette.size(), 5U);
    EXPECT_TRUE(std::ranges::equal(before, std::span(world.palette).first(3)));
    EXPECT_TRUE(is_ground(world, {1, 1}) && is_masonry(world, {0, 1}));
}

TEST_F(Building, StairsRunOffAFloorsEdgeHoweverTheyAreDragged) {
    draw({"...../...../...../.....", "oo   /oo   /oo   /oo   "});
    const std::string three = "0,0,1>2,0 0,1,1>2,1 0,2,1>2,2 ";
    EXPECT_EQ(lanes({1, 0, 1}, {2, 2, 1}), three);
    EXPECT_EQ(lanes({2, 2, 1}, {1, 0, 1}), three);
    EXPECT_EQ(lanes({1, 0, 1}, {1, 2, 1}), three);
    EXPECT_EQ(lanes({2, 0, 1}, {2, 2, 1}), three);
    EXPECT_EQ(lanes({4, 1, 0}, {1, 1, 0}), "4,1>0,1,1 ");
    EXPECT_EQ(lanes({3, 0, 1}, {4, 2, 1}), "");
}

TEST_F(Building, ACartCanTakeStairsOffAnyEdgeOfAFloor) {
    const char* const field =
        "......../......../......../......../......../......../......../........";
    draw({field, "        /        /        /   oo   /   oo   /        /        /        "});
    scene.agents = {{.kind = 1}};
    for (const auto& [from, to] : {std::pair<Point, Point>{{4, 3}, {6, 4}},
                                   {{3, 3}, {1, 4}},
                                   {{3, 4}, {4, 6}},
                                   {{3, 3}, {4, 1}}}) {
        world.links = stairs(world, on_level(from, 1), on_level(to, 1), false);
        EXPECT_TRUE(Simulation(scene, 1).grid(1)->connected(Place{3, 3, 1}, {0, 0})) << spell(to);
    }
}

TEST_F(Building, StairsWithinAFloorFollowTheDragOrAreTurned) {
    draw({"..../..../....", "oooo/oooo/oooo"});
    EXPECT_EQ(lanes({2, 0, 1}, {0, 1, 1}), "2,0,1>0,0 2,1,1>0,1 ");
    EXPECT_EQ(lanes({2, 0, 1}, {0, 1, 1}, true), "0,0,1>0,1 1,0,1>1,1 2,0,1>2,1 ");
}

TEST_F(Building, StairsGoThroughAirToTheFloorThatIsSeenAndLeaveOutLanesWithNone) {
    draw({".../~~~/...", "   /   /ooo", "o  /o  /o  "});
    EXPECT_EQ(lanes({0, 0, 2}, {2, 2, 2}), "0,0,2>2,0 0,2,2>2,2,1 ");
}

TEST_F(Building, StairsAlwaysJoinGroundToGroundAndCanBeWalked) {
    support::for_each_seed(40, [&](unsigned seed) {
        support::Dice dice(seed);
        std::array<std::string, 3> levels;
        for (std::size_t level = 0; level < levels.size(); ++level) {
            for (int i = 1; i < 42; ++i)
                levels[level] +=
                    i % 7 == 0 ? '/' : (level > 0 ? "oo#  " : "...#~")[dice.roll(0, 4)];
        }
        draw({levels[0], levels[1], levels[2]});
        const int level = dice.roll(0, 2);
        const auto place = [&] { return Place{dice.roll(-1, 6), dice.roll(-1, 6), level}; };
        const Point from = place();
        const Point to = place();
        world.links = stairs(world, from, to, dice.roll(0, 1) == 0);
        const Simulation simulation(scene, 1);
        for (const Link& lane : world.links) {
            EXPECT_TRUE(is_stairs(lane) && level_of(lane.from) == level);
            EXPECT_TRUE(simulation.grid()->connected(lane.from, lane.to));
        }
    });
}

TEST_F(Building, AFlightsLanesAreChangedAndRemovedTogether) {
    draw({"../../..", "o /o /o "});
    world.links = stairs(world, Place{0, 0, 1}, Place{1, 1, 1}, false);
    world.links.push_back(stairs(world, Place{0, 2, 1}, Place{1, 2, 1}, false).at(0));
    const Link before = world.links[1];
    for (const command::SetLink& set :
         changing_flight(world, before, {"up", before.to, before.from, 7, true}))
        make({set});
    EXPECT_TRUE(world.links[0] == (Link{"up, lane 1", {1, 0}, Place{0, 0, 1}, 7, true}));
    make(removing_flight(world, "up"));
    ASSERT_EQ(world.links.size(), 1U);
    EXPECT_EQ(world.links[0].name, "stairs 2");
}

TEST_F(Building, RoadsUpstairsAreBridgesEvenWhereTheyCrossButABroadOneIsAFloor) {
    scene.world.map = TileMap(40, 20);
    const Shape bridges{{0, 8, 16, 4}, {6, 0, 4, 20}, {17, 0, widest_bridge, 20}};
    const Rect hall{28, 3, 10, 11};
    make({command::AddLevel{}, command::Paint{.rects = bridges, .terrain = "road", .level = 1},
          command::Paint{.rects = {hall}, .terrain = "road", .level = 1}});
    for_each_tile(world.map.bounds(), [&](Point tile) {
        EXPECT_EQ(is_bridge(world, on_level(tile, 1)),
                  std::ranges::any_of(bridges, [&](Rect one) { return one.contains(tile); }))
            << spell(tile);
    });
}

TEST_F(Building, ASpawnKeepsOutOfBlocksAndSolidAgentsGetATileEach) {
    draw({"...#../...#.."});
    Simulation simulation(scene, 1);
    const auto spawn = [&](int count, Rect block) {
        simulation.apply(command::Spawn{.count = count, .not_in = {block}});
        std::set<std::string> tiles;
        for (std::size_t i = 0; i < simulation.agent_count(); ++i)
            tiles.insert(spell(simulation.tile_of(i)));
        return tiles;
    };
    const std::set<std::string> right{"4,0", "4,1", "5,0", "5,1"};
    EXPECT_THROW(spawn(1, {-5, -5, 99, 99}), Refused);
    EXPECT_EQ(spawn(30, {0, 0, 3, 2}), right);
    simulation.apply(command::Remove{});
    simulation.apply(command::Set{{"solid", true}});
    EXPECT_THROW(spawn(5, {0, 0, 3, 2}), Refused);
    EXPECT_EQ(spawn(4, {0, 0, 3, 2}), right);
}

}  // namespace
}  // namespace wayfare
