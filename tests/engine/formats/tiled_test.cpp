#include <fmt/format.h>
#include <sys/stat.h>

#include "tests/engine/formats/tiled_maps.hpp"

namespace wayfare {
namespace {

using Tiled = InFolder;

/// Tile 1 costs 2.5, tile 2 is a wall, and the others have no properties.
const std::string priced_tileset = R"(<tileset firstgid="1" name="set" tilewidth="1" tileheight="1">
<image source="set.png"/>
<tile id="0"><properties><property name="Cost" type="float" value="2.5"/></properties></tile>
<tile id="1"><properties><property name="wall" type="bool" value="true"/></properties></tile>
</tileset>)";

std::string layer_of(const std::string& data, const std::string& attributes = "") {
    return R"(<layer name="ground" width="2" height="2" )" + attributes + ">" + data + "</layer>";
}

std::string csv_layer(const std::string& ids, const std::string& attributes = "") {
    return layer_of("<data encoding=\"csv\">" + ids + "</data>", attributes);
}

std::string tmx_of(const std::string& layers, const std::string& tileset = priced_tileset) {
    return R"(<map orientation="orthogonal" width="2" height="2">)" + tileset + layers + "</map>";
}

/// Tiles 1, 2, 0 and a flipped 3, by compression.
const std::map<std::string, std::string> base64_layers{
    {"", "AQAAAAIAAAAAAAAAAwAAgA=="},
    {"zlib", "eJxjZGBgYGKAAGYGhgYAAMQAhw=="},
    {"gzip", "H4sIAAAAAAACA2NkYGBgYoAAZgaGBgCVaOVREAAAAA=="},
    {"zstd", "KLUv/QRYgQAAAQAAAAIAAAAAAAAAAwAAgCeJdEA="}};

TEST_F(Tiled, ReadsEveryEncodingAlike) {
    EXPECT_EQ(costs_of(open("a.tmx", tmx_of(csv_layer("1,2,\n0,2147483651\n")))), "2.5 #/1 1");
    const std::string plain =
        R"(<data><tile gid="1"/><tile gid="2"/><tile/><tile gid="3"/></data>)";
    EXPECT_EQ(costs_of(open("a.tmx", tmx_of(layer_of(plain)))), "2.5 #/1 1");

    write("set.tsx", priced_tileset);
    for (const auto& [compression, text] : base64_layers) {
        const auto xml = fmt::format("<data encoding='base64' compression='{}'>\n {}\n</data>",
                                     compression, text);
        EXPECT_EQ(costs_of(open("a.tmx", tmx_of(layer_of(xml)))), "2.5 #/1 1") << compression;
        const auto json = fmt::format(
            R"({{"width": 2, "height": 2, "tilesets": [{{"firstgid": 1, "source": "set.tsx"}}],
            "layers": [{{"width": 2, "height": 2, "encoding": "base64",
                         "compression": "{}", "data": "{}"}}]}})",
            compression, text);
        EXPECT_EQ(costs_of(open("a.tmj", json)), "2.5 #/1 1") << compression;
    }
}

TEST_F(Tiled, LetsTheTopmostPricedTileDecideEvenIfItIsHidden) {
    const World world =
        open("a.tmx", tmx_of(csv_layer("2,2,3,3") + "<group>" + csv_layer("1,4,4,0") +
                             csv_layer("0,0,5,2", "visible='0'") + "</group>"));
    EXPECT_EQ(costs_of(world), "2.5 #/1 #");
    EXPECT_EQ(terrain_at(world, {0, 1}), "set 3");
}

TEST_F(Tiled, MakesUnpricedTilesTerrainsInTheirOwnColours) {
    write("set.png", write_png({1, 3, {0, 0, 0, 255, 0, 0, 0, 255, 10, 20, 30, 255}}));
    const OpenedScene opened = open_scene(write("a.tmx", tmx_of(csv_layer("3,3,1,1"))));
    EXPECT_EQ(opened.scene.world.palette[opened.scene.world.map.at({0, 0}).terrain],
              (Terrain{"set 2", {10, 20, 30}}));
}

TEST_F(Tiled, CutsAnInfiniteMapToItsChunks) {
    write("set.tsj", R"({"tiles": [{"id": 0, "properties": [{"name": "cost", "value": 4}]}]})");
    const World world = open("a.json", R"({"infinite": true, "width": 99, "height": 99,
        "tilesets": [{"firstgid": 7, "source": "set.tsj"}], "layers": [{"chunks": [
        {"x": -2, "y": -1, "width": 2, "height": 1, "data": [7, 0]},
        {"x": 0, "y": 0, "width": 1, "height": 1, "data": [7]}]}]})");
    EXPECT_EQ(costs_of(world), "4 # #/# # 4");
}

TEST_F(Tiled, ClosesAnInfiniteMapsPaddingButNotItsFloor) {
    const auto walls = [&](const char* name, const char* ids) {
        return walls_of(open(
            "a.tmx",
            level_of(
                {9, 9},
                fmt::format("<layer name='{}'><data encoding='csv'>"
                            "<chunk x='-16' y='0' width='5' height='3'>{}</chunk></data></layer>",
                            name, ids),
                "", "infinite='1'")));
    };
    EXPECT_EQ(walls("Ground", "0,1,1,1,0, 0,1,0,1,1, 0,1,1,1,0"), "#...#/#..../#...#");
    EXPECT_EQ(walls("Collision", "0,1,0,0,0, 0,0,0,1,0, 0,0,0,0,0"), "##..#/#..##/#####");
}

TEST_F(Tiled, KeepsEveryPriceAndRoomInThePaletteAmongHundredsOfTiles) {
    std::string ids;
    std::string tiles;
    for (int id = 1; id <= 600; ++id) ids += std::to_string(id) + ',';
    for (int id = 595; id < 599; ++id) {
        tiles +=
            fmt::format("<tile id='{}'>{}</tile>", id, property("cost", std::to_string(id - 590)));
    }
    tiles += "<tile id='599'>" + property("collides", "true") + "</tile>";
    const World world =
        open("a.tmx",
             level_of({600, 1}, "<layer><data encoding='csv'>" + ids + "</data></layer>", tiles));
    EXPECT_THAT(costs_of(world), testing::EndsWith("1 1 5 6 7 8 #"));
    EXPECT_LT(world.palette.size(), max_terrains);
}

TEST_F(Tiled, ReadsColoursWithAnAlpha) {
    const World world =
        open("a.tmx", level_of({1, 1}, tile_layer("a", "1"), R"(<tile id="0"><properties>
        <property name="cost" value="2"/><property name="terrain" value="sand"/>
        <property name="colour" type="color" value="#ff102030"/></properties></tile>)"));
    EXPECT_EQ(world.palette.back(), (Terrain{"sand", {16, 32, 48}, Cost{2}}));
}

TEST_F(Tiled, ReadsJsonFromBeforeVersionOnePointTwo) {
    EXPECT_EQ(costs_of(open("a.json", R"({"width": 4, "height": 1, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "properties": {}, "tiles": {"1": {"type": "Collider"}},
                      "tileproperties": {"0": {"cost": "3"}}}],
        "layers": [{"width": 4, "height": 1, "data": [1, 2, 0, 0]},
                   {"width": 4, "height": 1, "data": [0, 0, 3, 0], "properties": {"solid": "true"}}]})")),
              "3 # # 1");
}

TEST_F(Tiled, OffersNamedPointsAndOpensWithoutItsImage) {
    const OpenedScene opened = open_scene(write(
        "a.tmx",
        level_of({3, 2},
                 tile_layer("a", "111/111") +
                     object_layer("Things",
                                  "<object name='Gate' x='25' y='10'><point/></object><object "
                                  "x='5' y='5'><point/></object>"
                                  "<object name='Far' x='99'><point/></object><object name='Area' "
                                  "width='9' height='9'/>"),
                 "<image source='art\\gone.png'/>")));
    ASSERT_EQ(opened.level->objects.size(), 2);
    EXPECT_EQ(opened.level->objects[0].name, "Gate");
    EXPECT_TRUE(opened.level->objects[0].tile == (Point{2, 1}));
    EXPECT_THAT(opened.notes, testing::Contains(says("\"gone.png\" is missing")));
}

TEST_F(Tiled, DoesNotWaitOnAPipeOrGoRoundInCircles) {
    ASSERT_EQ(::mkfifo((folder / "pipe").c_str(), 0600), 0);
    ASSERT_EQ(::mkfifo((folder / "a.tiled-project").c_str(), 0600), 0);
    const std::string layer = csv_layer("1,1,1,1");
    EXPECT_THAT(refusal_of("a.tmx", tmx_of(layer, "<tileset source='pipe'/>")), says("a pipe"));
    EXPECT_THAT(refusal_of("a.tmx", tmx_of(layer, "<tileset source='a.tmx'/>")),
                says("not a Tiled tileset"));
    write("self.tsx", "<tileset source='self.tsx'><image source='pipe'/></tileset>");
    const auto objects = object_layer("a", "<object template='pipe'/>");
    EXPECT_EQ(costs_of(open("a.tmx", tmx_of(layer + objects, "<tileset source='self.tsx'/>"))),
              "1 1/1 1");
}

TEST_F(Tiled, NamesWhatItCannotRead) {
    EXPECT_THAT(refusal_of("a.tmx", "<map orientation='hexagonal'/>"), says("\"hexagonal\""));
    EXPECT_THAT(refusal_of("a.tmx", "<map orientation='staggered'/>"), says("\"staggered\""));
    EXPECT_THAT(refusal_of("a.tmx", "\n<map width='wide'/>"), says("line 2", "width", "\"wide\""));
    EXPECT_THAT(refusal_of("a.tmx", "<map>\n<layer>\n</map>"), says("line 3", "XML"));
    EXPECT_THAT(refusal_of("a.json", "{\n\"a\": 1,\n}"), says("line 3", "JSON"));
    EXPECT_THAT(refusal_of("a.json", "[1]"), says("not a Tiled map"));
    EXPECT_THAT(refusal_of("a.tmx", tmx_of(csv_layer("1,2,3"))), says("\"ground\"", "3 tiles"));
    EXPECT_THAT(refusal_of("a.tmx", tmx_of(csv_layer("1,1,1,1"), "<tileset source='gone.tsx'/>")),
                says("gone.tsx", "missing"));
}

TEST_F(Tiled, KeepsToTheLimits) {
    EXPECT_THAT(refusal_of("a.tmx", "<map width='99999' height='2'/>"), says("limit of 8192"));
    std::string nested = csv_layer("1,1,1,1");
    for (int depth = 0; depth < 64; ++depth) nested.insert(0, "<group>").append("</group>");
    EXPECT_THAT(refusal_of("a.tmx", tmx_of(nested)), says("limit of 64"));
    for (const std::string compression : {"zlib", "gzip", "zstd"}) {
        const auto bomb =
            "<map width='1' height='1'><layer width='1' height='1'><data encoding='base64' "
            "compression='" +
            compression + "'>" + base64_layers.at(compression) + "</data></layer></map>";
        EXPECT_THAT(refusal_of("a.tmx", bomb), says("limit of 4 bytes")) << compression;
    }
}

TEST_F(Tiled, OpensWithoutTilesetsThatItDoesNotNeed) {
    for (const std::string name : {":/automap-tiles.tsx", "gone.tsx"}) {
        const std::string tilesets =
            fmt::format("{}<tileset firstgid='5' source='{}'/>", priced_tileset, name);
        EXPECT_EQ(costs_of(open("a.tmx", tmx_of(csv_layer("1,2,3,4"), tilesets))), "2.5 #/1 1");
    }
    EXPECT_THAT(open_scene(folder / "a.tmx").notes, testing::Contains(says("gone.tsx", "missing")));
}

TEST_F(Tiled, GivesTheArtItsOpacitiesAndBlends) {
    write("a.png", write_png({10, 10, std::vector<std::uint8_t>(400, 255)}));
    const std::string layers = "<group opacity='0.5'>" +
                               tile_layer("Mist", "1", "tintcolor='#33ff0000' mode='color-burn'") +
                               "</group>" +
                               object_layer("Ghosts", "<object gid='1' y='10' opacity='0.25'/>");
    const auto level =
        open_scene(write("a.tmx", level_of({1, 1}, layers, "<image source='a.png'/>"))).level;
    EXPECT_DOUBLE_EQ(level->art.layers.at(0).opacity, 0.1);
    EXPECT_EQ(level->art.layers.at(0).tint, (Colour{255, 0, 0}));
    EXPECT_EQ(level->art.layers.at(0).blend, Blend::colour_burn);
    EXPECT_DOUBLE_EQ(level->art.layers.at(1).sprites.at(0).opacity, 0.25);
}

}  // namespace
}  // namespace wayfare
