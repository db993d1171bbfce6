#include "engine/formats/images/image.hpp"

#include "tests/engine/formats/folder.hpp"

namespace wayfare {
namespace {

using ImageMap = InFolder;
using namespace std::string_view_literals;

TEST_F(ImageMap, ReadsGreysAsCostsWithBlackAsWall) {
    EXPECT_EQ(costs_of(open("a.pgm", "P2\n# greys\n2 2 255\n255 128\n1 0\n")), "1 5.5/10 #");
    EXPECT_EQ(costs_of(open("a.pgm", "P5 2 1 65535\n\xFF\xFF\0\0"sv)), "1 #");
}

TEST_F(ImageMap, GivesARobotsUnknownGroundATerrainOfItsOwn) {
    const World world = open("a.pgm", "P5\n3 1\n255\n\0\xCD\xFE"sv);
    EXPECT_EQ(costs_of(world), "# # 1");
    EXPECT_EQ(terrain_at(world, {1, 0}), "unknown");
}

TEST_F(ImageMap, MakesAFewColoursIntoTerrains) {
    const Image image{4, 1, {255, 0, 0, 255, 0, 0, 0, 255, 255, 0, 0, 255, 0, 0, 0, 0}};
    const OpenedScene opened = open_scene(write("a.png", write_png(image)));
    EXPECT_EQ(costs_of(opened.scene.world), "1 # 1 1");
    EXPECT_EQ(terrain_at(opened.scene.world, {2, 0}), "#ff0000");
    EXPECT_EQ(terrain_at(opened.scene.world, {3, 0}), "grass");
    EXPECT_THAT(opened.notes, testing::ElementsAre(says("1 of", "cost 1")));
}

TEST_F(ImageMap, ReadsManyColoursByTheirBrightness) {
    Image image{100, 1};
    for (std::uint8_t red = 0; red < 100; ++red)
        image.rgba.insert(image.rgba.end(), {red, 200, 0, 255});
    const World world = open("a.png", write_png(image));
    EXPECT_EQ(cost_of(world.map.at({0, 0}), world.palette), Cost{5.89});
    EXPECT_EQ(terrain_at(world, {1, 0}), "land");
}

TEST_F(ImageMap, IsRefusedIfHugeOrCutShort) {
    EXPECT_THAT(refusal_of("a.pgm", "P5 60000 60000 255 x"), says("limit of 8192"));
    EXPECT_THAT(refusal_of("a.pgm", "P5 8192 8192 255 x"), says("ends before"));
    const std::string wide = write_png({8193, 1, std::vector<std::uint8_t>(4 * 8193)});
    EXPECT_THAT(refusal_of("a.png", wide), says("limit of 8192"));
    EXPECT_THAT(refusal_of("a.png", wide.substr(0, 20)), says("damaged"));
}

TEST_F(ImageMap, IsRefusedAsSoonAsItUnpacksPastItsHeadersSize) {
    constexpr std::size_t header = 33;
    const std::string small = write_png({2, 2, std::vector<std::uint8_t>(4 * 2 * 2)});
    const std::string large = write_png({200, 200, std::vector<std::uint8_t>(4 * 200 * 200)});
    EXPECT_THAT(refusal_of("a.png", small.substr(0, header) + large.substr(header)),
                says("limit of 40 bytes"));
}

TEST_F(ImageMap, HasAWallOnlyWhereItIsWhollyBlack) {
    EXPECT_EQ(costs_of(open("a.pgm", "P2 3 1 65535 0 1 127")), "# 10 10");
    for (const char* name : {"deep.png", "deep-interlaced.png"}) {
        const auto file = std::filesystem::path(WAYFARE_SOURCE_DIR "/tests/fuzz/corpus/png") / name;
        EXPECT_EQ(costs_of(open_scene(file).scene.world), "# 10 10/5.5 1 #/1 1 1") << name;
    }
}

TEST_F(ImageMap, IsStillARobotsMapWithAFewStrayGreys) {
    EXPECT_EQ(costs_of(open("a.pgm", "P2 5 2 255  254 254 205 254 253  255 60 204 205 0")),
              "1 1 # 1 1/1 # # # #");
    EXPECT_EQ(costs_of(open("a.pgm", "P2 4 1 255  254 205 128 1")), "1.04 2.77 5.5 10");
}

}  // namespace
}  // namespace wayfare
