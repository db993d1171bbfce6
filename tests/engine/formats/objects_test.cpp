#include "engine/formats/levels/object_uses.hpp"
#include "engine/formats/levels/off_floor.hpp"
#include "tests/engine/formats/godot_scenes.hpp"
#include "tests/engine/formats/tiled_maps.hpp"

namespace wayfare {
namespace {

class LevelObjects : public InFolder {
protected:
    /// Each as "SORT X,Y WIDTHxHEIGHT".
    static std::string listed(const OpenedScene& opened) {
        std::string text;
        for (const auto& [name, tile, area, sort] : opened.level->objects)
            text += fmt::format("{} {},{} {}x{};", sort, area.x, area.y, area.width, area.height);
        return text;
    }

    static std::string point(std::string_view name, Point tile) {
        return fmt::format("<object name='{}' x='{}5' y='{}5'><point/></object>", name, tile.x,
                           tile.y);
    }

    /// '9' is a wall, '1' has a picture and '.' has none.
    OpenedScene read_drawn(std::string_view rows, const std::string& objects = "") const {
        std::string walls(rows);
        std::ranges::replace(walls, '1', '.');
        const Point size{static_cast<int>(rows.find('/')),
                         1 + static_cast<int>(std::ranges::count(rows, '/'))};
        return open_scene(write(
            "a.tmx", level_of(size, tile_layer("Ground", rows) + tile_layer("Collision", walls) +
                                        object_layer("Things", objects))));
    }

    /// With 'x' for the tiles off the floor.
    static std::string floor_of_level(const OpenedScene& opened) {
        const World& world = opened.scene.world;
        std::string rows = walls_of(world);
        for (const Rect block : tiles_off_floor(*opened.level, world))
            for_each_tile(block,
                          [&](Point at) { rows[at.y * (world.map.width() + 1) + at.x] = 'x'; });
        return rows;
    }
};

TEST_F(LevelObjects, TiledsHaveTheirTilesAndASortByClassNameOrLayer) {
    const std::string things =
        "<object name='North' type='Door' x='10' width='20' height='10'/>"
        "<object name='gate_2' type='event' x='12' y='14' width='16' height='3'/>"
        "<object name='Chest 3' gid='1' x='30' y='20' width='10' height='10'/>"
        "<object type='collision' width='10' height='10'/><object width='10' height='10'/>";
    const std::string exits = "<object y='10'><polygon points='0,0 10,0 10,20'/></object>";
    EXPECT_EQ(
        listed(open_scene(write("a.tmx", level_of({4, 3}, object_layer("Things", things) +
                                                              object_layer("Exits", exits))))),
        "Door 1,0 2x1;gate 1,1 2x1;Chest 3,1 1x1;Exits 0,1 1x2;");
}

TEST_F(LevelObjects, LdtksEntitiesHaveTheirTiles) {
    EXPECT_EQ(
        listed(open_scene(write("a.ldtk", R"({"defs": {}, "levels": [{"pxWid": 32, "pxHei": 16,
        "layerInstances": [{"__gridSize": 8, "entityInstances": [
        {"__identifier": "Door", "px": [8, 8], "__pivot": [0, 0], "width": 16, "height": 8},
        {"__identifier": "Item", "px": [4, 4], "__pivot": [0.5, 0.5], "width": 10, "height": 10}
        ]}]}]})"))),
        "Door 1,1 2x1;Item 0,0 1x1;");
}

TEST_F(LevelObjects, GodotsAreFoundByNameOrHolderAndCoverTheirShapes) {
    using namespace tscn;
    const std::string nodes = layer("Map", "0000/0000") + node("Doors", "Node2D") +
                              node("North", "Area2D", "Doors", "position = Vector2(16, 0)") +
                              node("Shape", "CollisionPolygon2D", "Doors/North",
                                   "polygon = PackedVector2Array(0, 0, 32, 0, 32, 16, 0, 16)") +
                              node("DoorSprite", "Sprite2D", "Doors/North") +
                              node("Rock", "Node2D") +
                              node("EnemySpawner2", "Node2D", ".", "position = Vector2(56, 24)");
    EXPECT_EQ(listed(open_scene(write("a.tscn", scene(tile_set(), nodes)))),
              "Doors 1,0 2x1;EnemySpawner 3,1 1x1;");
}

TEST_F(LevelObjects, BecomeDoorsWithDoorwaysAndSpawnersThatReachAnExitOnlyOnce) {
    const OpenedScene opened =
        read_drawn("11911/11911/99999/11111", point("Door", {2, 0}) + point("Start", {0, 1}) +
                                                  point("Exit", {4, 1}) + point("Start", {1, 3}) +
                                                  point("DoorKey", {1, 1}) + point("Exit", {3, 0}));
    Simulation simulation(opened.scene, 1);
    const std::vector<ObjectSort> sorts = sorts_of(opened.level->objects);
    for (int times = 0; times < 2; ++times) {
        for (const Command& edit : doors_from(sorts, simulation.world())) simulation.apply(edit);
        for (const Command& edit : spawners_from(sorts, simulation)) simulation.apply(edit);
    }
    const World& world = simulation.world();
    EXPECT_EQ(walls_of(world), "...../..#../#####/.....");
    EXPECT_TRUE(world.doors == (std::vector<Door>{{"Door", {2, 0, 1, 1}}}));
    ASSERT_EQ(world.spawners.size(), 2U);
    EXPECT_TRUE(world.spawners[0].exits() == (std::vector<Point>{{4, 1}, {3, 0}}));
    EXPECT_EQ(spell(world.spawners[1].to), "4,3") << "it reaches no exit";
}

TEST_F(LevelObjects, TheFloorIsInsideADungeonsWallsUnlessTheUserPaintsOutside) {
    OpenedScene opened = read_drawn("111111/199999/191111/191119/199999");
    EXPECT_EQ(floor_of_level(opened), "xxxxxx/x#####/x#..../x#...#/x#####");
    opened.scene.world.map.set({0, 0}, {1});
    EXPECT_EQ(floor_of_level(opened).substr(0, 3), ".xx");
    EXPECT_EQ(floor_of_level(read_drawn("9999999/9119..9/9999999")), "#######/#..#xx#/#######");
}

TEST_F(LevelObjects, ATownsStreetsAreItsFloorAndAHollowHouseIsNotUnlessItIsLivedIn) {
    const char* const town = "11111/19991/19191/19991/11111";
    EXPECT_EQ(floor_of_level(read_drawn(town)), "...../.###./.#x#./.###./.....");
    EXPECT_EQ(floor_of_level(read_drawn(town, point("Cat", {2, 2}) + point("Dog", {0, 0}))),
              "...../.###./.#.#./.###./.....");
}

}  // namespace
}  // namespace wayfare
