#include <string>
#include <vector>

#include "tests/engine/formats/tiled_maps.hpp"

namespace wayfare {
namespace {

using testing::Contains;

class TiledCosts : public InFolder {
protected:
    std::string costs(const std::string& layers, const std::string& tiles = "",
                      const OpenOptions& options = {}) {
        opened = open_scene(write("a.tmx", level_of({4, 1}, layers, tiles)), options);
        return costs_of(opened.scene.world);
    }

    /// An object over the tiles from `x` on.
    static std::string area(int x, int width, const std::string& inside,
                            const std::string& attributes = "") {
        return fmt::format("<object x='{}' width='{}' height='10' {}>{}</object>", 10 * x,
                           10 * width, attributes, inside);
    }

    OpenedScene opened;
    const std::string ground = tile_layer("Ground", "1234");
};

TEST_F(TiledCosts, CancelNoMarkOfCollisionOnTheSameTile) {
    const std::string tiles = tile_of(1, properties({{"cost", "2"}, {"collides", "false"}})) +
                              tile_of(2, properties({{"cost", "2"}, {"collides", "true"}})) +
                              tile_of(3, properties({{"wall", "false"}, {"solid", "true"}}));
    EXPECT_EQ(costs(ground, tiles), "2 # # 1");
    EXPECT_EQ(costs(ground, tiles, {.walls = {"property:collides"}}), "2 # 1 1");
    EXPECT_EQ(costs(ground, tiles, {.walls = {"none"}}), "2 2 1 1");

    const std::string priced = tile_of(1, property("cost", "3"));
    EXPECT_EQ(costs(ground + tile_layer("Collision", "...1"), priced), "3 1 1 #");
    EXPECT_EQ(costs(ground + tile_layer("Walls", "...2"), priced), "3 1 1 #");
    EXPECT_EQ(costs(ground, tile_of(2, properties({{"cost", "3"}, {"wall", "false"}}) +
                                           "<objectgroup>" + area(0, 1, "") + "</objectgroup>")),
              "1 # 1 1");
}

TEST_F(TiledCosts, ThatAClassGivesEveryTileOpenNoWall) {
    write("game.tiled-project", R"({"propertyTypes": [
        {"name": "Land", "members": [{"name": "cost", "value": 2}, {"name": "solid", "value": false}]},
        {"name": "Bridge", "members": [{"name": "cost", "value": 3}]}]})");
    const std::string tiles = tile_of(1, "", "Land") +
                              tile_of(2, property("solid", "true"), "Land") +
                              tile_of(3, "", "Bridge");
    EXPECT_EQ(costs(tile_layer("Ground", "1222") + tile_layer("Things", "..13"), tiles), "2 # # 3");
}

TEST_F(TiledCosts, ThatMeanSomethingElseAreANote) {
    for (const std::string& other :
         {property("cost", "1500"), property("cost", "3 gold"), property("wall", "north"),
          properties({{"cost", "50"}, {"itemType", "sword"}}),
          properties({{"cost", "0"}, {"item", "stick"}}),
          "<properties><property name='shop' type='class'>" + property("cost", "5") +
              "</property></properties>"}) {
        for (const int tile : {2, 9}) {
            EXPECT_EQ(costs(ground, tile_of(tile, other)), "1 1 1 1") << other;
            EXPECT_THAT(opened.notes, Contains(says("left out", "\"art\""))) << other;
        }
    }
    EXPECT_EQ(costs(ground, tile_of(2, property("cost", "20"), "ShopItem")), "1 1 1 1");
    const std::string things =
        object_layer("Things", "<object gid='9' y='10'/>" + area(1, 1, property("cost", "0")) +
                                   area(2, 1, property("cost", "30"), "type='Merchant'"));
    EXPECT_EQ(costs(ground + things, tile_of(9, property("cost", "20"))), "1 1 1 1");
}

TEST_F(TiledCosts, OfZeroOrLessAreWallsWhereTheyArePlaced) {
    const std::string tiles = tile_of(1, property("cost", "0")) +
                              tile_of(2, property("move_cost", "-1")) +
                              tile_of(3, property("cost", "inf"));
    EXPECT_EQ(costs(ground, tiles), "# # # 1");
    EXPECT_THAT(opened.notes[0], says("3 walls"));
    EXPECT_EQ(costs(tile_layer("Ground", "4444"), tiles), "1 1 1 1");
}

TEST_F(TiledCosts, HaveSeveralUsualNamesOrTheOneThatIsNamed) {
    const std::string tiles = tile_of(1, property("ge_cost", "5")) +
                              tile_of(2, properties({{"cost", "40"}, {"MovementCost", "2,5"}})) +
                              tile_of(3, property("Drag", "999")) +
                              tile_of(4, properties({{"drag", "1.5"}, {"cost", "7"}}));
    EXPECT_EQ(costs(ground, tiles), "5 2.5 1 7");
    EXPECT_THAT(opened.level->cost_options, Contains("drag"));
    EXPECT_EQ(costs(ground, tiles, {.cost_property = "DRAG"}), "1 1 600 1.5");
    EXPECT_THAT(opened.notes, Contains(says("\"999\"", "600")));
    EXPECT_EQ(costs(ground, tiles, {.cost_property = "cost"}), "1 40 1 7");
    EXPECT_EQ(costs(ground, tiles, {.cost_property = "none"}), "1 1 1 1");
    EXPECT_THAT(message_of<UnknownChoice>([&] { costs(ground, tiles, {.cost_property = "drg"}); }),
                says("\"drg\"", "\"drag\""));
}

TEST_F(TiledCosts, OfOurOwnTilesDoNotDependOnTheNamedProperty) {
    save_scene(folder / "out.tmx", {open("a.csv", "2,3.5,inf")});
    EXPECT_EQ(costs_of(open_scene(folder / "out.tmx", {.cost_property = "none"}).scene.world),
              "2 3.5 #");
}

TEST_F(TiledCosts, KeepTheirNamedPropertyInALevelThatIsWrittenInto) {
    costs(ground, tile_of(2, property("drag", "4")), {.cost_property = "drag"});
    const std::filesystem::path file = folder / "a.tmx";
    save_scene(file, opened.scene, opened.base);
    EXPECT_EQ(costs_of(open_scene(file).scene.world), "1 4 1 1");
    EXPECT_EQ(costs_of(open_scene(file, {.cost_property = "auto"}).scene.world), "1 1 1 1");

    std::string text = read_file(file);
    write("a.tmx", text.replace(text.find("drag"), 4, "grip"));
    EXPECT_THAT(open_scene(file).notes, Contains(says("\"drag\"", "gone")));
}

TEST_F(TiledCosts, ComeFromLayersAndGroupsWhereATileHasNone) {
    const std::string marsh = tile_layer("Marsh", ".556", "", property("cost", "5"));
    const std::string roads =
        "<group>" + property("cost", "0.5") + tile_layer("Roads", "..5.") + "</group>";
    EXPECT_EQ(costs(ground + marsh + roads + tile_layer("Flowers", "777."),
                    tile_of(6, property("cost", "8"))),
              "1 5 0.5 8");
    EXPECT_EQ(terrain_at(opened.scene.world, {1, 0}), "Marsh");
    EXPECT_EQ(costs(ground + tile_layer("Collision", ".1..") + marsh,
                    tile_of(3, property("wall", "true"))),
              "1 # # 5");
}

TEST_F(TiledCosts, ComeFromObjectsWhichOpenNoWall) {
    const std::string zones = object_layer(
        "Zones", property("cost", "4") + area(0, 3, "") + area(1, 1, property("cost", "6")));
    const std::string tiles = tile_of(1, property("cost", "2")) + tile_of(3, property("cost", "0"));
    EXPECT_EQ(costs(ground + zones, tiles), "4 6 # 1");
    EXPECT_EQ(costs(zones + ground, tiles), "4 6 # 1");
    EXPECT_EQ(costs(ground + zones + tile_layer("Path", ".1.."), tiles), "4 2 # 1");
    EXPECT_EQ(costs(ground + object_layer("Things",
                                          "<object gid='9' x='10' y='10' width='20' height='10'/>"),
                    tile_of(9, property("move_cost", "3"))),
              "1 3 3 1");
}

}  // namespace
}  // namespace wayfare
