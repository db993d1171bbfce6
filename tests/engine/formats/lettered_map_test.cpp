#include "tests/engine/formats/folder.hpp"

namespace wayfare {
namespace {

using LetteredMap = InFolder;

std::string map_text(int width, int height, std::string_view rows) {
    return "type octile\nheight " + std::to_string(height) + "\nwidth " + std::to_string(width) +
           "\nmap\n" + std::string(rows);
}

TEST_F(LetteredMap, KnowsTheUsualLetters) {
    EXPECT_EQ(costs_of(open("a.map", map_text(4, 2, ".GS@\nOTW."))), "1 1 1 #/# # # 1");
}

TEST_F(LetteredMap, TakesAnyLineEndsCaseAndOrderInItsHeader) {
    EXPECT_EQ(
        costs_of(open("a.map", "Type octile\r\nWIDTH 2 \r\nheight\t1\r\n\r\nMap\r\n.@\r\n\r\n")),
        "1 #");
}

TEST_F(LetteredMap, CanBePaintedWithEveryStandardTerrain) {
    const World world = open("a.map", map_text(2, 1, "@."), {.costs = write("a.costs", "@ 3")});
    EXPECT_EQ(costs_of(world), "3 1");
    for (const Terrain& terrain : standard_palette()) {
        EXPECT_EQ(world.palette[find_terrain(world.palette, terrain.name).value()].wall,
                  terrain.wall);
    }
}

TEST_F(LetteredMap, TakesCostsForItsLetters) {
    const OpenOptions options{.costs = write("a.costs", "T 1.5\nW 4\n\nA 0\nG 7\nO 2,5\n")};
    EXPECT_EQ(costs_of(open("a.map", map_text(4, 1, ".TW@"), options)), "1 1.5 4 #");
    EXPECT_EQ(costs_of(open("a.map", map_text(3, 1, "AGO"), options)), "# 7 2.5");
}

TEST_F(LetteredMap, OfTerrainAsksForCostsAndOffersThoseBesideIt) {
    const std::string text = map_text(2, 2, "GG\nGC");
    EXPECT_THAT(refusal_of<MapNeedsCosts>("a.map", text), says("line 6", "\"C\"", "--costs FILE"));
    write("a.costs", "C 2");
    EXPECT_THAT(refusal_of<MapNeedsCosts>("a.map", text), says("--costs", "a.costs"));
    EXPECT_THAT(refusal_of("a.map", text, {.costs = costs_beside(folder / "a.map")}),
                says("\"G\"", "Add it to"));
}

TEST_F(LetteredMap, NamesTheLineOfAFault) {
    EXPECT_THAT(refusal_of("a.map", map_text(2, 2, "..\n.")), says("line 6", "width is 2"));
    EXPECT_THAT(refusal_of("a.map", map_text(2, 2, "..\n")), says("after 1 rows", "height is 2"));
    EXPECT_THAT(refusal_of("a.map", map_text(1, 1, ".\n.")), says("line 6", "more rows"));
    EXPECT_THAT(refusal_of("a.map", map_text(1, 1, "."), {.costs = write("a.costs", "\n")}),
                says("a.costs", "no letter"));
    EXPECT_THAT(refusal_of("a.map", map_text(9000, 9000, ".")), says("limit of 8192"));
    EXPECT_THAT(refusal_of("a.map", map_text(1, 1, "."), {.costs = write("a.costs", ". 1\nT -2")}),
                says("a.costs, line 2", "0.01 to 600"));
}

}  // namespace
}  // namespace wayfare
