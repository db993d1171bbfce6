#include "tests/engine/formats/tiled_maps.hpp"

namespace wayfare {
namespace {

class Ldtk : public InFolder {
protected:
    static std::string int_grid(std::string_view name, std::string_view values, int size = 8) {
        return fmt::format(R"({{"__type": "IntGrid", "__identifier": "{}", "layerDefUid": 1,
            "__gridSize": {}, "__cWid": {}, "__cHei": 1, "intGridCsv": [{}]}})",
                           name, size, 32 / size, values);
    }

    static std::string level(std::string_view name, std::string_view layers) {
        return fmt::format(
            R"({{"identifier": "{}", "pxWid": 32, "pxHei": 8, "layerInstances": [{}]}})", name,
            layers);
    }

    static std::string project(const std::string& levels) {
        return R"({"defs": {"layers": [{"uid": 1, "intGridValues": [
            {"value": 1, "identifier": "stone", "color": "#102030"},
            {"value": 3, "identifier": "ladder"}, {"value": 2, "identifier": "walls"}]}]},
            "levels": [)" +
               levels + "]}";
    }

    /// A row of tiles 0 to 3, of which 1 is tagged "Solid" and 2 "Wall".
    static std::string with_tiles(const std::string& other_layers, const std::string& data = "") {
        const std::string tiles = R"({"__type": "Tiles", "__identifier": "Art", "__gridSize": 8,
            "__tilesetDefUid": 7, "gridTiles": [{"px": [0, 0], "t": 0}, {"px": [8, 0], "t": 1},
                                                {"px": [16, 0], "t": 2}, {"px": [24, 0], "t": 3}]})";
        return R"({"defs": {"tilesets": [{"uid": 7, "customData": [)" + data + R"(], "enumTags": [
            {"enumValueId": "Solid", "tileIds": [1, 9]}, {"enumValueId": "Wall", "tileIds": [2]}]}]},
            "levels": [)" +
               level("A", other_layers + tiles) + "]}";
    }
};

TEST_F(Ldtk, MakesEachValueATerrainAndWallsOfThoseThatCollide) {
    const auto text = project(level("A", int_grid("Collisions", "0,1,2,3")));
    const World world = open("a.ldtk", text);
    EXPECT_EQ(walls_of(world), ".##.");
    EXPECT_EQ(world.palette[world.map.at({1, 0}).terrain].colour, (Colour{16, 32, 48}));
    EXPECT_EQ(terrain_at(world, {3, 0}), "ladder");
    EXPECT_EQ(walls_of(open("a.ldtk", text, {.walls = {"value:3", "value:Stone@Collisions"}})),
              ".#.#");
    EXPECT_EQ(walls_of(open("a.ldtk", project(level("A", int_grid("Ground", "0,1,2,3"))))), "..#.");
}

TEST_F(Ldtk, TakesItsGridFromTheWallsWhateverLiesAbove) {
    const auto layers = int_grid("Zones", "1,1", 16) + ',' + int_grid("Ground", "0,2,0,0");
    const World world = open("a.ldtk", project(level("A", layers)));
    EXPECT_EQ(walls_of(world), ".#..");
    EXPECT_EQ(terrain_at(world, {3, 0}), "stone");
}

TEST_F(Ldtk, OpensAnyLevelEvenFromAFileOfItsOwn) {
    std::filesystem::create_directory(folder / "a");
    write("a/B.ldtkl", level("B", int_grid("Walls", "1,0,0,1")));
    const auto file = write(
        "a.ldtk",
        project(
            level("A", int_grid("Walls", "0,1,0,0")) +
            R"(, {"identifier": "B", "layerInstances": null, "externalRelPath": "a/B.ldtkl"})"));
    EXPECT_THAT(open_scene(file).notes, testing::Contains(says("first of 2", "--level", "\"B\"")));
    EXPECT_EQ(walls_of(open_scene(file, {.level = "b"}).scene.world), "#..#");
    EXPECT_EQ(walls_of(open_scene(file, {.level = "1"}).scene.world), "#..#");
    EXPECT_EQ(walls_of(open_scene(folder / "a/B.ldtkl").scene.world), "#..#");
    EXPECT_THAT(message_of<UnknownChoice>([&] { open_scene(file, {.level = "C"}); }),
                says("\"A\", \"B\""));
}

TEST_F(Ldtk, HasItsTilesAsArtAndItsEntitiesAsPoints) {
    write("art.png", write_png({16, 8, std::vector<std::uint8_t>(512, 255)}));
    const auto opened = open_scene(write("a.ldtk", project(level("A", R"(
        {"__gridSize": 8, "entityInstances": [{"__identifier": "Door", "px": [20, 8],
                                               "__pivot": [0.5, 1], "width": 8, "height": 8}]},
        {"__gridSize": 8, "__tilesetRelPath": "art.png", "gridTiles": [
            {"px": [0, 0], "src": [8, 0], "f": 1}, {"px": [24, 0], "src": [8, 0]},
            {"px": [8, 0], "src": [0, 0]}]})"))));
    EXPECT_THAT(opened.level->looks, testing::ElementsAre(1, 2, 0, 1));
    EXPECT_TRUE(opened.level->art.layers.at(0).sprites.at(0).place({0, 0}) == (Location{1, 0}));
    EXPECT_TRUE(opened.level->objects.at(0).tile == (Point{2, 0}));
}

TEST_F(Ldtk, TakesAValuesGroupAsItsMark) {
    const auto grouped = [](const std::string& layer) {
        return R"({"defs": {"layers": [{"uid": 1, "intGridValuesGroups": [
            {"uid": 1, "identifier": "Walls"}, {"uid": 2, "identifier": "Walkable"}], "intGridValues": [
            {"value": 1, "identifier": "stone", "groupUid": 1}, {"value": 2, "groupUid": 2},
            {"value": 3, "identifier": "door", "groupUid": 1}, {"value": 4, "groupUid": 0}]}]},
            "levels": [)" +
               level("A", int_grid(layer, "1,2,3,4")) + "]}";
    };
    EXPECT_EQ(walls_of(open("a.ldtk", grouped("Terrain"))), "#...");
    EXPECT_EQ(walls_of(open("a.ldtk", grouped("Collisions"))), "#..#");
    EXPECT_EQ(walls_of(open("a.ldtk", grouped("Terrain"), {.walls = {"value:walls"}})), "#.#.");
}

TEST_F(Ldtk, HasWallsWhereTilesAreTagged) {
    EXPECT_EQ(walls_of(open("a.ldtk", with_tiles(""))), ".#..");
    EXPECT_EQ(walls_of(open("a.ldtk", with_tiles(int_grid("Walls", "1,0,0,0") + ','))), "##..");
    EXPECT_EQ(walls_of(open("a.ldtk", with_tiles(""), {.walls = {"value:wall", "tile:3"}})),
              "..##");
}

TEST_F(Ldtk, ReadsWallsAndCostsFromCustomDataAndEntities) {
    const std::string data = R"({"tileId": 0, "data": "{\"cost\": 2.5}"},
        {"tileId": 2, "data": "sound=mud\ncollides"}, {"tileId": 3, "data": "drag: 4"})";
    EXPECT_EQ(costs_of(open("a.ldtk", with_tiles("", data))), "2.5 # # 1");
    EXPECT_EQ(costs_of(open("a.ldtk", with_tiles("", data), {.cost_property = "drag"})), "1 # # 4");
    const std::string entities = R"({"__type": "Entities", "__gridSize": 8, "entityInstances": [
        {"__identifier": "Mud", "px": [0, 0], "width": 24, "height": 8,
         "fieldInstances": [{"__identifier": "Cost", "__value": 6}]},
        {"__identifier": "Item", "px": [0, 0], "width": 8, "height": 8,
         "fieldInstances": [{"__identifier": "Cost", "__value": 50}]},
        {"__identifier": "Collider", "px": [32, 8], "__pivot": [1, 1], "width": 8, "height": 8}]},)";
    EXPECT_EQ(costs_of(open("a.ldtk", with_tiles(entities))), "6 # 6 #");
}

TEST_F(Ldtk, CanHaveWallsWhereALayerIsEmpty) {
    const auto text = with_tiles(int_grid("Floor", "0,1,1,0") + ',');
    EXPECT_EQ(walls_of(open("a.ldtk", text, {.walls = {"empty@Floor"}})), "#..#");
    EXPECT_EQ(walls_of(open("a.ldtk", text, {.walls = {"empty"}})), "....");
}

TEST_F(Ldtk, OpensAProjectThatIsCalledJson) {
    EXPECT_EQ(walls_of(open("a.json", project(level("A", int_grid("Walls", "0,1,0,0"))))), ".#..");
}

TEST_F(Ldtk, RefusesATileWithEndlessData) {
    std::string data;
    for (int i = 0; i <= 1000; ++i) data += fmt::format("mark{};", i);
    EXPECT_THAT(refusal_of("a.ldtk", with_tiles("", R"({"tileId": 0, "data": ")" + data + "\"}")),
                says("limit", "1000 on one tile"));
}

TEST_F(Ldtk, NamesWhatIsWrong) {
    EXPECT_THAT(refusal_of("a.ldtk", "{}"), says("not an LDtk project"));
    EXPECT_THAT(refusal_of("a.ldtk", project(level("A", int_grid("W", "1")))),
                says("\"W\"", "1 values"));
    EXPECT_THAT(refusal_of("a.ldtk", project(R"({"pxWid": 1e9, "pxHei": 8})")),
                says("limit of 8192"));
    EXPECT_THAT(refusal_of("a.ldtk", project(R"({"externalRelPath": "gone"})")),
                says("gone", "missing"));
    EXPECT_THAT(refusal_of("a.ldtk", project(R"({"externalRelPath": "a.ldtk"})")),
                says("no tiles"));
}

}  // namespace
}  // namespace wayfare
