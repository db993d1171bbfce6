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
    EXPECT_TRUE(opened.level->points.at(0).tile == (Point{2, 0}));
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
