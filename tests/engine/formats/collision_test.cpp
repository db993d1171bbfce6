#include <fmt/format.h>

#include "engine/formats/base_level.hpp"
#include "engine/formats/tiled/layer_text.hpp"
#include "engine/sim/scene_editing.hpp"
#include "tests/engine/formats/tiled_maps.hpp"

namespace wayfare {
namespace {

class WritingCollision : public InFolder {
protected:
    /// Gives a level the walls that are drawn, and returns those that its game then sees.
    std::string write_walls(const std::string& name, std::string_view text, std::string_view drawn,
                            const OpenOptions& options = {}) {
        OpenedScene opened = open_scene(write(name, text), options);
        const std::string old = walls_of(opened.scene.world);
        const int row = opened.scene.world.map.width() + 1;
        for (int at = 0; at < std::ssize(drawn); ++at) {
            if (drawn[at] == old[at]) continue;
            edit_scene(opened.scene, command::Paint{{{at % row, at / row, 1, 1}},
                                                    drawn[at] == '#' ? "wall" : "grass"});
        }
        notes = write_into_level(opened.scene, *opened.base, true);
        written = read_file(folder / name);
        const OpenedScene again = open_scene(folder / name);
        EXPECT_EQ(walls_of(again.scene.world), drawn);
        write_into_level(again.scene, *again.base, true);
        EXPECT_EQ(read_file(folder / name), written);
        return walls_of(again.level->unedited);
    }

    std::vector<std::string> notes;
    std::string written;
};

TEST_F(WritingCollision, ChangesOnlyTheNumbersOfTheWalls) {
    const auto level = [](std::string_view walls) {
        return level_of({4, 2}, tile_layer("Ground", "1111/1111") + "<group name='Logic'>" +
                                    tile_layer("Collision", walls) + "</group>");
    };
    EXPECT_EQ(write_walls("a.tmx", level("7.../.887"), "#.#./.###"), "#.#./.###");
    EXPECT_EQ(written, level("7.7./.887"));
    EXPECT_THAT(notes, testing::ElementsAre(says("\"Logic/Collision\"", "1 tile")));
    EXPECT_EQ(write_walls("a.tmx", level("7.../.888"), "..#./.#.#"), "..#./.#.#");
    EXPECT_THAT(written, says("0,0,8,0,0,8,0,8"));
}

TEST_F(WritingCollision, KeepsTheLayersEncoding) {
    const std::vector<std::uint32_t> ids{5, 0, 5};
    EXPECT_EQ(tiled::ids_as_base64({5, 0xFFFF'FFFF}, ""), "BQAAAP////8=");
    const auto xml = [](const std::string& data) {
        return level_of({3, 1}, "<layer name='Collision'>" + data + "</layer>");
    };
    const auto json = [](const std::string& data) {
        return R"({"width": 3, "height": 1, "tilesets": [{"firstgid": 1}], "layers": [{"name": "a",
            "layers": [{"name": "Collision", )" +
               data + "}]}]}";
    };
    for (const std::string compression : {"", "zlib", "gzip", "zstd"}) {
        const std::string data = tiled::ids_as_base64(ids, compression);
        EXPECT_EQ(
            write_walls("a.tmx",
                        xml(fmt::format("<data encoding='base64' compression='{}'>\n  {}\n </data>",
                                        compression, data)),
                        ".##"),
            ".##");
        EXPECT_EQ(write_walls(
                      "a.tmj",
                      json(fmt::format(R"("encoding": "base64", "compression": "{}", "data": "{}")",
                                       compression, data)),
                      ".##"),
                  ".##");
    }
    EXPECT_EQ(
        write_walls("a.tmx", xml("<data><tile gid='5'/><tile/><tile gid='5'/></data>"), ".##"),
        ".##");
    EXPECT_EQ(write_walls("a.tmj", json(R"("data": [5,  0, 5])"), "###"), "###");
    EXPECT_EQ(written, json(R"("data": [5,  5, 5])"));
}

TEST_F(WritingCollision, AddsChunksToAnInfiniteMap) {
    const std::string json = R"({"infinite": true, "tilesets": [{"firstgid": 1}], "layers": [
        {"name": "Ground", "chunks": [{"x": -2, "y": 4, "width": 4, "height": 1, "data": [1,1,1,1]}]},
        {"name": "Collision", "startx": 0, "starty": 4, "width": 2, "height": 1,
         "chunks": [{"x": 0, "y": 4, "width": 2, "height": 1, "data": [0, 2]}]}]})";
    EXPECT_EQ(write_walls("a.tmj", json, "#.##"), "#.##");
    EXPECT_THAT(written, says(R"("startx": -2, "starty": 4, "width": 4)"));
    const auto layer = [](std::string_view name, int x, int width, std::string_view ids) {
        return fmt::format(
            "<layer name='{}'><data encoding='csv'><chunk x='{}' y='4' width='{}' height='1'>{}"
            "</chunk></data></layer>",
            name, x, width, ids);
    };
    EXPECT_EQ(
        write_walls(
            "a.tmx",
            level_of({1, 1}, layer("Ground", -2, 4, "1,1,1,1") + layer("Collision", 0, 2, "0,2"),
                     "", "infinite='1'"),
            "#.#."),
        "#.#.");
}

TEST_F(WritingCollision, AddsAndCutsRectanglesOnALayerOfObjects) {
    const std::string xml = level_of(
        {4, 3},
        object_layer("Things",
                     "<object id='7' type='collision' x='0' y='0' width='30' height='10'/>"),
        "", "nextobjectid='8'");
    EXPECT_EQ(write_walls("a.tmx", xml, "#.#./..##/..##"), "#.#./..##/..##");
    EXPECT_THAT(written, says(R"(id="10" type="collision" x="20" y="10" width="20" height="20")",
                              "nextobjectid='11'"));
    const std::string json = R"({"width": 4, "height": 1, "tilewidth": 8, "tileheight": 8, "layers":
        [{"name": "Collision", "objects": [{"id": 1, "x": 0, "y": 0, "width": 16, "height": 8}]}]})";
    EXPECT_EQ(write_walls("a.tmj", json, ".#.#"), ".#.#");
}

TEST_F(WritingCollision, LeavesANamedObjectAndSaysThatTheGameStillHasItsWall) {
    const std::string well = "<object name='well' x='0' y='0' width='20' height='10'/>";
    EXPECT_EQ(write_walls("a.tmx", level_of({4, 1}, object_layer("Collision", well)), ".#.#"),
              "##.#");
    EXPECT_THAT(written, says(well));
    EXPECT_THAT(notes, testing::Contains(says("still differ", "1 tile")));
}

TEST_F(WritingCollision, ClearsAndFillsALayerThatMarksWhereOneCanWalk) {
    const std::string level = level_of({4, 1}, tile_layer("Paths", "33.."));
    EXPECT_EQ(write_walls("a.tmx", level, "#..#", {.walls = {"empty@Paths"}}), "#..#");
    EXPECT_THAT(written, says("0,3,3,0"));
}

TEST_F(WritingCollision, UsesMarkedTilesIfTheyAllLieOnOneLayer) {
    const std::string rock = "<tile id='1'>" + property("collides", "true") + "</tile>";
    EXPECT_EQ(write_walls("a.tmx", level_of({4, 1}, tile_layer("World", "1121"), rock), "#..."),
              "#...");
    EXPECT_THAT(written, says("2,1,1,1"));

    const std::string two = level_of({2, 1}, tile_layer("a", "21") + tile_layer("b", "2."), rock);
    EXPECT_THAT(message_of([&] { write_walls("b.tmx", two, "##"); }), says("no layer", "--walls"));
    EXPECT_EQ(read_file(folder / "b.tmx"), two);
    EXPECT_EQ(write_walls("b.tmx", two, "##", {.walls = {"property:collides@b"}}), "##");
}

}  // namespace
}  // namespace wayfare
