#include <filesystem>
#include <string>

#include "tests/engine/formats/godot_scenes.hpp"

namespace wayfare::tscn {
namespace {

using testing::Contains;

class GodotFiles : public InProject {
protected:
    static std::string tile_set_file(std::string_view heading = "format=3") {
        return fmt::format("[gd_resource type=\"TileSet\" {}]\n{}", heading,
                           tile_set(solid(1), "", "[resource]"));
    }

    static std::string using_tile_set(std::string_view path, std::string_view more = "") {
        return scene(external("1", path, more),
                     layer("Map", "010", "tile_set = ExtResource(\"1\")"));
    }

    const std::string room = scene(tile_set(solid(1)), layer("Map", "01"));
};

TEST_F(GodotFiles, CellsAreReadFromNumbersFromBase64AndFromTheOlderTileMap) {
    const std::string set = tile_set(solid(1));
    EXPECT_EQ(walls(scene(set, layer("Map", "10/01"))), "#./.#");
    EXPECT_EQ(
        walls(scene(
            set,
            layer("Map", "",
                  R"(tile_map_data = PackedByteArray("AAAAAAAAAAABAAAAAAABAAAAAAAAAAAAAAA="))"))),
        "#.");
    const std::string old = scene(set, node("Map", "TileMap", ".", R"(tile_set = SubResource("set")
format = 2
layer_0/tile_data = PackedInt32Array(-1, 0, 0, -65536, 65536, 0, 0, 0, 0)
layer_1/name = "Props"
layer_1/tile_data = PackedInt32Array(65535, 0, 0)
layer_2/enabled = false
layer_2/tile_data = PackedInt32Array(0, 65536, 0))"));
    EXPECT_EQ(walls(old), ".#/..");
    EXPECT_EQ(walls(old, {"props"}), "../#.");
    EXPECT_EQ(walls(old, {"layer:Map/Layer2"}), "../.#");
}

TEST_F(GodotFiles, NegativeCellsAreMovedToTheCornerAndANoteSaysSo) {
    const auto opened =
        read(scene(tile_set(solid(1)), layer("Map", "", cells("01/00", {-300, -2}))));
    EXPECT_EQ(walls_of(opened.scene.world), ".#/..");
    EXPECT_EQ(opened.level->origin, (Point{-300, -2}));
    EXPECT_THAT(opened.notes, Contains(says("-300,-2")));
}

TEST_F(GodotFiles, WhatIsNotOursIsPassedOverHoweverItIsSaved) {
    const std::string text =
        scene(tile_set(solid(1)), layer("Map", "01", R"(; A comment ( with a bracket
text = "Two lines,
[node name=\"Not\" type=\"TileMapLayer\"] ; \\"
"odd = name" = {
&"a": Array[ExtResource("9")]([null, inf, -1e-05]), ; ]
^"b": Object(InputEventKey,"script":null)
}
scale = "large"
[connection signal="hit" from="." to="." method="ouch" binds= [1, "]"]])"));
    EXPECT_EQ(walls(text), ".#");
    std::string windows = "\xEF\xBB\xBF";
    for (const char letter : text) windows += letter == '\n' ? "\r\n" : std::string(1, letter);
    EXPECT_EQ(walls_of(open("LEVEL.TSCN", windows)), ".#");
}

TEST_F(GodotFiles, PathsStartAtTheNearestProjectInAnyLetterCase) {
    std::filesystem::create_directories(folder / "game/Art");
    std::filesystem::create_directories(folder / "game/levels");
    write("game/project.godot", "");
    write("game/Art/Set.tres", tile_set_file());
    for (const char* path : {"res://Art/Set.tres", "res://art/set.tres", "../Art/Set.tres"}) {
        EXPECT_EQ(walls_of(open("game/levels/a.tscn", using_tile_set(path))), ".#.") << path;
    }
    std::filesystem::remove(folder / "game/project.godot");
    std::filesystem::remove(folder / "project.godot");
    EXPECT_EQ(walls_of(open("game/levels/a.tscn", using_tile_set("res://Art/Set.tres"))), ".#.");
}

TEST_F(GodotFiles, AUidFindsAFileThatWasMoved) {
    std::filesystem::create_directory(folder / "moved");
    write("moved/set.tres", tile_set_file(R"(format=3 uid="uid://abc")"));
    EXPECT_EQ(walls(using_tile_set("res://set.tres", R"(uid="uid://abc")")), ".#.");
    EXPECT_EQ(walls(using_tile_set("uid://abc")), ".#.");
    write("set.tres", "[gd_resource type=\"TileSet\" format=3 uid=\"uid://new\"]\n[resource]");
    EXPECT_EQ(walls(using_tile_set("res://set.tres", R"(uid="uid://abc")")), ".#.");
}

TEST_F(GodotFiles, InstancesLieWhereTheyArePutAndCanBeChanged) {
    write("room.tscn", room);
    const std::string rooms = instance("A", "1") + instance("B", "1", "position = Vector2(32, 0)");
    const std::string resources = external("1", "res://room.tscn");
    EXPECT_EQ(walls(scene(resources, rooms)), ".#.#");
    EXPECT_EQ(walls(scene(resources, rooms + "[node name=\"Map\" parent=\"B\"]\n" + cells("10"))),
              ".##.");
    EXPECT_EQ(walls(scene(resources, rooms), {"B"}), "..##");
    EXPECT_EQ(walls(scene(resources, rooms), {"Map"}), "####");
}

TEST_F(GodotFiles, AnInheritedSceneAddsToItsBase) {
    write("room.tscn", room);
    EXPECT_EQ(
        walls(scene(external("1", "res://room.tscn") + tile_set(solid(2)),
                    layer("More", "..02", "", "Map"), R"(name="Hall" instance=ExtResource("1"))")),
        ".#.#");
}

TEST_F(GodotFiles, AnInstanceThatCannotBeReadIsANoteAndIsWatched) {
    write("set.tres", tile_set_file());
    const auto opened =
        read(external("2", "res://gone.tscn").insert(0, using_tile_set("res://set.tres")) +
             instance("Door", "2"));
    EXPECT_EQ(walls_of(opened.scene.world), ".#.");
    EXPECT_THAT(opened.notes, Contains(says("left out", "res://gone.tscn", "missing")));
    EXPECT_THAT(opened.level->files,
                testing::UnorderedElementsAre(folder / "project.godot", folder / "set.tres",
                                              folder / "gone.tscn"));
}

TEST_F(GodotFiles, ATileThatLeftItsSetIsAnEmptyCell) {
    const auto opened = read(scene(tile_set(solid(1)), layer("Map", "191")));
    EXPECT_EQ(walls_of(opened.scene.world), "#.#");
    EXPECT_THAT(opened.notes, Contains(says("not in the tile set", "1 cell", "\"Map\"")));
}

TEST_F(GodotFiles, MarkersAndCharactersArePointsButWhatTheyCarryIsNot) {
    const auto opened = read(scene(
        tile_set(), layer("Map", "000/000") +
                        node("Exits", "Node2D", ".", "position = Vector2(32, 0)") +
                        node("East", "Marker2D", "Exits", "position = Vector2(8, 16)") +
                        node("Player", "CharacterBody2D") + node("Muzzle", "Marker2D", "Player") +
                        node("Far", "Marker2D", ".", "position = Vector2(-1, 0)")));
    std::string points;
    for (const LevelObject& object : opened.level->objects)
        points += object.name + ' ' + spell(object.tile) + ';';
    EXPECT_EQ(points, "East 2,1;Player 0,0;");
}

TEST_F(GodotFiles, EachRefusalNamesItsRemedy) {
    EXPECT_THAT(refusal("[gd_scene load_steps=2 format=2]"), says("Godot 3", "save"));
    EXPECT_THAT(refusal(scene("", node("Map", "TileMap", ".", "format = 1"))),
                says("Godot 3", "line 7"));
    EXPECT_THAT(refusal(std::string("RSRC\0\0", 6)), says("binary", "Save As"));
    EXPECT_THAT(refusal_of("a.scn", "RSRC"), says("binary", ".tscn"));
    EXPECT_THAT(refusal("a = 1"), says("no Godot scene"));
    EXPECT_THAT(refusal(scene("", node("Hero", "Sprite2D"))),
                says("no TileMapLayer", "Open the scene"));
    EXPECT_THAT(refusal(scene(tile_set(), layer("Map", ""))), says("no tiles", "script"));
    EXPECT_THAT(refusal(scene(tile_set("", "tile_shape = 3"), layer("Map", "0"))),
                says("hexagons"));
    EXPECT_THAT(refusal(scene(tile_set("", "tile_shape = 2"), layer("Map", "0"))),
                says("half-offset"));

    EXPECT_THAT(refusal(using_tile_set("res://set.tres")), says("res://set.tres", "missing"));
    write("set.res", "RSRC");
    EXPECT_THAT(refusal(using_tile_set("res://set.res")), says("res://set.res", "binary", ".tres"));
    write("old.tres", tile_set_file("format=2"));
    EXPECT_THAT(refusal(using_tile_set("res://old.tres")), says("res://old.tres", "Godot 3"));
}

TEST_F(GodotFiles, DamageIsRefusedAtItsLine) {
    const std::string head = "[gd_scene format=3]\n[node name=\"A\" type=\"TileMapLayer\"]\n";
    EXPECT_THAT(refusal(head + "<<<<<<< HEAD\na = 1\n"), says("line 3", "merge conflict"));
    EXPECT_THAT(refusal(head + "a = Vector2(1,\n"), says("line 3", "never closed"));
    EXPECT_THAT(refusal(head + "\na = \"{}"), says("line 4", "never ends"));
    EXPECT_THAT(refusal(head + "a = [1)"), says("line 3", "should be \"]\""));
    EXPECT_THAT(refusal(head + "tile_map_data = PackedByteArray(0, 0, 1)"),
                says("line 3", "cut short"));
    EXPECT_THAT(refusal(head + "tile_map_data = PackedByteArray(\"!\")"), says("base64"));
    EXPECT_THAT(refusal(head + "tile_map_data = PackedByteArray(1, 0)"), says("version 1"));
}

TEST_F(GodotFiles, AreRefusedPastTheirLimits) {
    EXPECT_THAT(refusal(room + "a = " + std::string(65, '[')), says("nested", "64"));
    EXPECT_THAT(refusal(room + layer("Far", "", cells("0", {9000, 0}))), says("8192"));
    EXPECT_THAT(refusal(scene(external("1", "res://level.tscn"), instance("Again", "1"))),
                says("of itself"));
    std::string nested = room;
    for (std::string path = "Map"; path.size() < 500; path += "/N")
        nested += node("N", "Node", path);
    EXPECT_THAT(refusal(nested), says("nested", "200"));

    // Each scene has 200 of the one before it.
    std::string changes;
    for (int i = 0; i < 200; ++i) changes += "[node name=\"Map\" parent=\".\"]\n";
    write("0.tscn", room + changes);
    std::string copies;
    for (int i = 0; i < 200; ++i) copies += instance(std::to_string(i), "1");
    write("1.tscn", scene(external("1", "res://0.tscn"), copies));
    EXPECT_THAT(refusal(scene(external("1", "res://1.tscn"), copies)), says("2,000,000 nodes"));
}

TEST_F(GodotFiles, ASceneThatStandsOnOneFollowsItsArrowsAndKeepsItsOwn) {
    const std::string set = tile_set(solid(1) + "1:0/0/physics_layer_0/polygon_0/one_way = true");
    OpenedScene opened = read(scene(set, layer("Map", "11001")));
    opened.scene.world.map.set_one_way({1, 0}, OneWay::east);
    const std::filesystem::path file = folder / "work.wayfare";
    save_scene(file, opened.scene, opened.base);
    EXPECT_EQ(open_scene(file).scene, opened.scene);

    write("level.tscn", scene(set, layer("Map", "0010")));
    const OpenedScene followed = open_scene(file);
    const TileMap& map = followed.scene.world.map;
    EXPECT_EQ(map.one_way({0, 0}), OneWay::none);
    EXPECT_EQ(map.one_way({1, 0}), OneWay::east);
    EXPECT_EQ(map.one_way({2, 0}), OneWay::north);
    EXPECT_FALSE(followed.is_cut);
}

TEST_F(GodotFiles, AreNeverWritten) {
    const OpenedScene opened = read(room);
    const std::filesystem::path file = folder / "level.tscn";
    EXPECT_THAT(message_of([&] { save_scene(file, opened.scene); }),
                says("not written", ".wayfare"));
    EXPECT_EQ(read_file(file), room);
}

}  // namespace
}  // namespace wayfare::tscn
