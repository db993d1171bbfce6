#include <array>
#include <string>

#include "tests/engine/formats/godot_scenes.hpp"

namespace wayfare::tscn {
namespace {

class GodotWalls : public InProject {
protected:
    /// Declares custom data. Type 1 is a bool, 2 an int, 3 a float and 4 a string.
    static std::string data_layer(std::string_view name, int type) {
        return fmt::format("custom_data_layer_0/name = \"{}\"\ncustom_data_layer_0/type = {}\n",
                           name, type);
    }

    static std::string data(int tile, std::string_view value) {
        return fmt::format("{}:0/0/custom_data_0 = {}\n", tile, value);
    }

    /// A floor of 4 x 3 cells, and a body with one shape at its centre.
    static std::string with_body(std::string_view shape, std::string_view of_shape = "",
                                 std::string_view type = "StaticBody2D",
                                 std::string_view of_body = "") {
        return scene(
            tile_set() + fmt::format("[sub_resource id=\"shape\" type={}", shape),
            layer("Map", "0000/0000/0000") +
                node("Rock", type, ".", fmt::format("position = Vector2(32, 24)\n{}", of_body)) +
                node("Shape", "CollisionShape2D", "Rock",
                     fmt::format("shape = SubResource(\"shape\")\n{}", of_shape)));
    }

    const std::string bar = "\"RectangleShape2D\"]\nsize = Vector2(32, 16)";
    const std::string walkable = fmt::format(
        "[sub_resource type=\"NavigationPolygon\" id=\"mesh\"]\nvertices = {}\n"
        "polygons = Array[PackedInt32Array]([PackedInt32Array(0, 1, 2, 3)])\n",
        whole_cell);
};

TEST_F(GodotWalls, AHiddenLayerCollidesAndADisabledOneDoesNot) {
    const auto with = [&](std::string_view properties) {
        return walls(
            scene(tile_set(solid(1)), layer("Map", "00") + layer("Walls", ".1", properties)));
    };
    EXPECT_EQ(with("visible = false"), ".#");
    EXPECT_EQ(with("enabled = false"), "..");
    EXPECT_EQ(with("collision_enabled = false"), "..");
}

TEST_F(GodotWalls, APolygonReachesPastItsCellAndTurnsWithIt) {
    const std::string set = tile_set(solid(1, "PackedVector2Array(-8, -8, 24, -8, 24, 8, -8, 8)"));
    const auto flipped = [&](int flips) {
        return walls(
            scene(set, layer("Map", "000/000/000") + layer("Log", "", cells("1", {1, 1}, flips))));
    };
    EXPECT_EQ(flipped(0), ".../.##/...");
    EXPECT_EQ(flipped(4096), ".../##./...");
    EXPECT_EQ(flipped(16384), ".../.#./.#.");
    EXPECT_EQ(flipped(16384 + 8192), ".#./.#./...");
}

TEST_F(GodotWalls, SlopesAndFencesBlockAndAPebbleDoesNot) {
    const std::string set = tile_set(solid(1, "PackedVector2Array(-8, -8, 8, -8, -8, 8)") +
                                     solid(2, "PackedVector2Array(8, 8, 8, -8, -8, 8)") +
                                     solid(3, "PackedVector2Array(-8, -8, 8, -8, 8, -6, -8, -6)") +
                                     solid(4, "PackedVector2Array(4, 4, 7, 4, 7, 7)"));
    EXPECT_EQ(walls(scene(set, layer("Map", "1020304"))), "#.#.#..");
}

TEST_F(GodotWalls, AnAlternativeTileHasItsOwnCollision) {
    EXPECT_EQ(walls(scene(tile_set(solid(1) + "1:0/1 = 1"),
                          layer("Map", "1") + layer("Secret", "", cells(".1", {}, 1)))),
              "#.");
}

TEST_F(GodotWalls, OneWayCollisionIsAnArrow) {
    const std::string text =
        scene(tile_set(solid(1) + "1:0/0/physics_layer_0/polygon_0/one_way = true\n" + solid(2)),
              layer("Map", "012"));
    const World world = read(text).scene.world;
    EXPECT_EQ(walls_of(world), "..#");
    EXPECT_EQ(world.map.one_way({1, 0}), OneWay::north);
    EXPECT_EQ(world.map.one_way({0, 0}), OneWay::none);
    EXPECT_EQ(walls(text, {"auto", "shapes:one-way"}), ".##");
    EXPECT_EQ(read(with_body(bar, "one_way_collision = true\nrotation = 1.5708"))
                  .scene.world.map.one_way({1, 1}),
              OneWay::east);
}

TEST_F(GodotWalls, ThePlayersMaskOrElseTheirNamesChooseAmongCollisionLayers) {
    write("project.godot",
          "[layer_names]\n2d_physics/layer_2=\"Water\"\n2d_physics/layer_3=\"Line of sight\"");
    const std::string text =
        scene(tile_set(solid(1) + solid(2, whole_cell, 1) + solid(3, whole_cell, 2) +
                           solid(4, whole_cell, 3),
                       "physics_layer_1/collision_layer = 2\nphysics_layer_2/collision_layer = 4\n"
                       "physics_layer_3/collision_layer = 0"),
              layer("Map", "1234"));
    EXPECT_EQ(walls(text), "##..");
    EXPECT_EQ(walls(text + node("Player", "CharacterBody2D", ".", "collision_mask = 5")), "#.#.");
    EXPECT_EQ(walls(text + node("Player", "CharacterBody2D", ".", "collision_mask = 0")), "##..");
    EXPECT_EQ(walls(text + node("Ghost", "CharacterBody2D", ".", "collision_mask = 4")), "##..");
    EXPECT_EQ(walls(text, {"shapes:water", "shapes:3"}), ".##.");
    EXPECT_THAT(refusal_of<UnknownChoice>("a.tscn", text, {.walls = {"shapes:lava"}}),
                says("\"shapes:Water\""));
}

TEST_F(GodotWalls, StaticBodiesBlockByEachKindOfShape) {
    EXPECT_EQ(walls(with_body(bar)), "..../.##./....");
    EXPECT_EQ(walls(with_body(bar, "scale = Vector2(2, 1)\nposition = Vector2(0, 16)")),
              "..../..../####");
    EXPECT_EQ(walls(with_body("\"CircleShape2D\"]\nradius = 25.0")), ".##./####/.##.");
    EXPECT_EQ(walls(with_body("\"CapsuleShape2D\"]\nheight = 48.0")), ".##./.##./.##.");
    EXPECT_EQ(walls(with_body("\"WorldBoundaryShape2D\"]\ndistance = -8.0")), "..../..../####");
    EXPECT_EQ(walls(with_body("\"SegmentShape2D\"]\nb = Vector2(0, -24)")), "..#./..#./....");
    EXPECT_EQ(
        walls(with_body("\"ConcavePolygonShape2D\"]\nsegments = PackedVector2Array(-32, 8, 0, 8)")),
        "..../..../##..");
    const auto polygon = [&](int build_mode) {
        return walls(with_body(bar, "disabled = true") +
                     node("Edge", "CollisionPolygon2D", "Rock",
                          fmt::format("build_mode = {}\npolygon = PackedVector2Array(-30, -22, 30, "
                                      "-22, 30, 22, -30, 22)",
                                      build_mode)));
    };
    EXPECT_EQ(polygon(0), "####/####/####");
    EXPECT_EQ(polygon(1), "####/#..#/####");
}

TEST_F(GodotWalls, OtherBodiesBlockOnlyIfTheyAreChosen) {
    const std::string open = "..../..../....";
    EXPECT_EQ(walls(with_body(bar, "", "StaticBody2D", "process_mode = 4")), open);
    EXPECT_EQ(walls(with_body(bar, "", "StaticBody2D", "collision_layer = 0")), open);
    EXPECT_EQ(walls(with_body(bar, "", "AnimatableBody2D")), open);
    EXPECT_EQ(walls(with_body(bar, "", "Area2D")), open);
    EXPECT_EQ(walls(with_body(bar, "", "Area2D"), {"class:Area2D"}), "..../.##./....");
    EXPECT_EQ(walls(with_body(bar, "", "Area2D"), {"class:rock"}), "..../.##./....");
}

TEST_F(GodotWalls, ASceneThatIsPaintedAsATileBringsItsBody) {
    write("crate.tscn",
          scene("", node("Box", "CollisionPolygon2D", ".", fmt::format("polygon = {}", whole_cell)),
                R"(name="Crate" type="StaticBody2D")"));
    const std::string resources =
        external("1", "res://crate.tscn") +
        "[sub_resource type=\"TileSetScenesCollectionSource\" id=\"scenes\"]\n"
        "scenes/3/scene = ExtResource(\"1\")\n" +
        tile_set("", "sources/7 = SubResource(\"scenes\")");
    EXPECT_EQ(
        walls(scene(resources, layer("Map", "0000") + layer("Props", "", cells(".0.0", {}, 3, 7)))),
        ".#.#");
}

TEST_F(GodotWalls, CustomDataWithAUsualNameBlocks) {
    for (const char* name : {"solid", "is_wall", "IsCellBlocked", "Collidable"}) {
        EXPECT_EQ(walls(scene(tile_set(data(1, "true"), data_layer(name, 1)), layer("Map", "01"))),
                  ".#")
            << name;
    }
    const std::string text =
        scene(tile_set(data(1, "\"lava\"") + data(2, "\"ice\""), data_layer("Type", 4)),
              layer("Map", "012"));
    EXPECT_TRUE(read(text).level->lacks_walls);
    EXPECT_EQ(walls(text, {"property:type=Lava"}), ".#.");
}

TEST_F(GodotWalls, ATileIsNotWalkableUntilItSaysSoUnlessItIsDecoration) {
    const std::string set = tile_set(data(1, "true"), data_layer("walkable", 1));
    EXPECT_EQ(walls(scene(set, layer("Map", "1001") + layer("Bridge", ".1.."))), "..#.");
    EXPECT_EQ(
        walls(scene(set, layer("Map", "1110") + layer("Trees", "2...") + layer("Decor", ".2.."))),
        "#..#");
    EXPECT_EQ(walls(scene(tile_set("", data_layer("walkable", 1)), layer("Map", "00"))), "..");
}

TEST_F(GodotWalls, WithNoOtherMarkTheyAreWhereThereIsNoNavigationPolygon) {
    const std::string navigable = "0:0/0/navigation_layer_0/polygon = SubResource(\"mesh\")\n";
    const std::string text = scene(walkable + tile_set(navigable), layer("Map", "010.0"));
    EXPECT_EQ(walls(text), ".#.#.");
    const std::string air =
        node("Air", "NavigationRegion2D", ".",
             "navigation_polygon = SubResource(\"mesh\")\nnavigation_layers = 2\n"
             "scale = Vector2(4, 4)");
    EXPECT_EQ(walls(text + air), ".#.#.");
    EXPECT_EQ(walls(text + air, {"empty:navigation@Air"}), "..###");
    const std::string both = scene(walkable + tile_set(navigable + solid(2)), layer("Map", "012"));
    EXPECT_EQ(walls(both), "..#");
    EXPECT_EQ(walls(both, {"empty:navigation"}), ".##");
}

TEST_F(GodotWalls, ARegionThatIsNotBakedHasItsHolesAndItsCost) {
    const std::string text =
        scene(tile_set() +
                  "[sub_resource type=\"NavigationPolygon\" id=\"mesh\"]\noutlines = ["
                  "PackedVector2Array(0, 0, 48, 0, 48, 32, 0, 32), PackedVector2Array(18, 2, 30, "
                  "2, 30, 14, 18, 14)]",
              layer("Map", "0000/0000") +
                  node("Mud", "NavigationRegion2D", ".",
                       "navigation_polygon = SubResource(\"mesh\")\ntravel_cost = 3.0"));
    EXPECT_EQ(costs_of(read(text).scene.world), "3 # 3 #/3 3 3 #");
}

TEST_F(GodotWalls, NamesCountIfNothingElseDoes) {
    const std::string layers = layer("Map", "002") + layer("Walls", "1..");
    EXPECT_EQ(walls(scene(tile_set(), layers)), "#..");
    EXPECT_EQ(walls(scene(tile_set(solid(2)), layers)), "..#");
    EXPECT_EQ(walls(scene(tile_set(solid(2)), layers + layer("Collision", ".1."))), ".##");
    EXPECT_EQ(walls(scene(tile_set("resource_name = \"obstacles\""),
                          layer("Map", "00") + layer("Grid", ".1"))),
              ".#");
}

TEST_F(GodotWalls, ALoneLayerOfScatteredBlocksIsNoFloor) {
    EXPECT_EQ(walls(scene(tile_set(), layer("Map", "0..00/...../0...0"))), "#..##/...../#...#");
    EXPECT_TRUE(read(scene(tile_set(), layer("Map", "00000/0..../0...0"))).level->lacks_walls);
}

TEST_F(GodotWalls, EachRuleThatIsOfferedCanBeChosen) {
    const std::string text =
        scene(tile_set(), layer("Floor", "0000/0.00/0000") + layer("Things", "12"));
    const auto opened = read(text);
    EXPECT_THAT(opened.level->summary, says("No walls were found", "--walls"));
    for (const WallOption& option : opened.level->wall_options) {
        EXPECT_THAT(walls(text, {option.rule}), says("#")) << option.rule;
    }
    EXPECT_EQ(walls(text, {"things"}), "##../..../....");
    EXPECT_EQ(walls(text, {"empty"}), "..../.#../....");
    EXPECT_EQ(walls(text, {"empty@Things"}), "..##/####/####");
    EXPECT_EQ(walls(text, {"tile:0:2:0"}), ".#../..../....");
    EXPECT_EQ(walls(text, {"tile:0@Things"}), "##../..../....");
}

TEST_F(GodotWalls, CostsComeFromTheTopmostTileThatHasOne) {
    const std::string priced = data(1, "2.5") + data(2, "-1") + data(3, "0.5") + data(4, "0.0");
    const std::string layers = layer("Map", "01224") + layer("Road", ".0.3.", "visible = false");
    EXPECT_EQ(
        costs_of(read(scene(tile_set(priced, data_layer("Move Cost", 3)), layers)).scene.world),
        "1 2.5 # 0.5 1");
    const std::string unusual = scene(tile_set(priced + solid(1), data_layer("mud", 3)), layers);
    EXPECT_EQ(costs_of(read(unusual).scene.world), "1 # 1 1 1");
    EXPECT_EQ(costs_of(read(unusual, {.cost_property = "Mud"}).scene.world), "1 # # 0.5 1");
    EXPECT_EQ(costs_of(read(scene(tile_set(),
                                  layer("Map", "00") + layer("Bog", ".0", "metadata/cost = 4")))
                           .scene.world),
              "1 4");
}

TEST_F(GodotWalls, GodotsTerrainsKeepTheirNames) {
    const std::string text =
        scene(tile_set("resource_name = \"cave\"\n1:0/0/terrain_set = 0\n1:0/0/terrain = 1",
                       "terrain_set_0/terrain_1/name = \"Bog\""),
              layer("Map", "01"));
    const World world = read(text).scene.world;
    EXPECT_EQ(terrain_at(world, {0, 0}), "cave 0:0");
    EXPECT_EQ(terrain_at(world, {1, 0}), "Bog");
    EXPECT_EQ(walls(text, {"property:terrain=bog"}), ".#");
}

TEST_F(GodotWalls, EmptyCellsAroundAFloorAreOutsideButASkyIsOpen) {
    const std::string set = tile_set(solid(1));
    const std::string island = scene(set, layer("Map", "000./0.01/000."));
    EXPECT_EQ(walls(island), "...#/...#/...#");
    EXPECT_EQ(walls(island, {"none"}), "..../..../....");
    EXPECT_EQ(walls(island + node("Hero", "CharacterBody2D", ".", "position = Vector2(56, 8)")),
              "..../...#/...#");
    EXPECT_EQ(walls(scene(set, layer("Map", "0.0.0/11111"))), "...../#####");
    EXPECT_EQ(walls(scene(set, layer("Map", "0.../0.00/1111"))), "..../..../####");
    EXPECT_EQ(walls(scene(set, layer("Map", "...1111/...1001/...1001/1111111"))),
              "#######/####..#/####..#/#######");
    const std::string forest = tile_set(data(1, "true"), data_layer("blocked", 1));
    EXPECT_EQ(walls(scene(forest, layer("Map", "1111/1110/111."))), "####/###./####");
}

TEST_F(GodotWalls, LayersFollowTheNodesAboveThem) {
    const std::string set = tile_set(solid(1));
    const auto under = [&](std::string_view type, std::string_view properties) {
        return walls(scene(set, layer("Map", "0000/0000/1111") +
                                    node("Holder", type, ".", properties) +
                                    layer("Part", "1", "position = Vector2(16, 0)", "Holder")));
    };
    EXPECT_EQ(under("Node2D", "position = Vector2(19, 14)"), "..../..#./####");
    EXPECT_EQ(under("Node2D", "scale = Vector2(2, 2)"), "..##/..##/####");
    EXPECT_EQ(under("Node2D", "position = Vector2(16, 0)\nrotation = 1.5708"), "..../#.../####");
    EXPECT_EQ(under("Node", "position = Vector2(16, 16)"), ".#../..../####");
    EXPECT_EQ(under("CanvasLayer", ""), "..../..../####");
    EXPECT_EQ(walls(scene(set, node("View", "SubViewport") +
                                   layer("Map", "01", "scale = Vector2(3, 3)", "View"))),
              ".#");
}

TEST_F(GodotWalls, EveryIsometricLayoutGivesTheSameShape) {
    // A cell, then its neighbours below on the right and below on the left.
    struct Case {
        int layout;
        int axis;
        Point right;
        Point left;
    };
    for (const auto& [layout, axis, right, left] : std::to_array<Case>({{0, 0, {0, 1}, {-1, 1}},
                                                                        {1, 0, {1, 1}, {0, 1}},
                                                                        {2, 0, {0, 1}, {-1, 1}},
                                                                        {3, 0, {1, 0}, {-1, 1}},
                                                                        {4, 0, {0, 1}, {-1, 0}},
                                                                        {5, 0, {1, 0}, {0, 1}},
                                                                        {0, 1, {1, 0}, {-1, 0}},
                                                                        {1, 1, {1, 1}, {-1, 1}},
                                                                        {2, 1, {0, 1}, {-1, 1}},
                                                                        {3, 1, {1, 0}, {-1, 1}},
                                                                        {4, 1, {0, 1}, {-1, 0}},
                                                                        {5, 1, {1, 0}, {0, 1}}})) {
        const std::string set =
            tile_set(solid(2, "PackedVector2Array(0, -8, 16, 0, 0, 8, -16, 0)") + data(0, "2") +
                         data(1, "3"),
                     data_layer("cost", 2) +
                         fmt::format("tile_shape = 1\ntile_layout = {}\ntile_offset_axis = {}\n"
                                     "tile_size = Vector2i(32, 16)",
                                     layout, axis));
        const World world = read(scene(set, layer("A", "0") + layer("B", "", cells("1", right)) +
                                                layer("C", "", cells("2", left))))
                                .scene.world;
        // Diamond Right keeps Godot's coordinates, which are a quarter turn from the others.
        EXPECT_EQ(costs_of(world), layout == 4 ? "# 2/# 3" : "2 3/# #") << layout << ' ' << axis;
        EXPECT_EQ(terrain_at(world, layout == 4 ? Point{0, 0} : Point{0, 1}), "wall")
            << layout << ' ' << axis;
    }
}

TEST_F(GodotWalls, ARaisedIsometricLayerKeepsItsCells) {
    const std::string set =
        tile_set("", "tile_shape = 1\ntile_layout = 5\ntile_size = Vector2i(32, 16)");
    EXPECT_EQ(walls(scene(set, layer("Map", "00/00") +
                                   layer("Walls", "../.1", "position = Vector2(0, -16)"))),
              "../.#");
}

}  // namespace
}  // namespace wayfare::tscn
