// Files that earlier releases wrote, which must always open whole.

#include "engine/formats/base_level.hpp"
#include "tests/engine/formats/folder.hpp"

namespace wayfare {
namespace {

const std::filesystem::path released_files = WAYFARE_SOURCE_DIR "/tests/released";

TEST(ReleasedScene, OfVersion2HasItsMap) {
    const World world = open_scene(released_files / "keep.wayfare").scene.world;
    EXPECT_TRUE(world.map.extent() == (Extent{13, 8, 2}));
    EXPECT_THAT(costs_of(world), says("/2.5 2.5 1.25 1.25 7.5 # 2.5 "));
    EXPECT_EQ(terrain_at(world, Place{4, 1, 1}), "road");
    EXPECT_EQ(terrain_at(world, Place{5, 1, 1}), "air");
    EXPECT_EQ(world.map.one_way({3, 5}), OneWay::east);
    EXPECT_TRUE(world.towns == (std::vector<Point>{{0, 0}, {11, 7}}));
    EXPECT_TRUE(world.links ==
                (std::vector<Link>{{"stairs", {1, 1}, Place{1, 1, 1}, 3, true, {"cart"}}}));
    EXPECT_TRUE(
        world.doors ==
        (std::vector<Door>{{"gate", {8, 0, 1, 3}, 0, false, Timetable{30, 60, 6}, {{"walker"}}}}));
    EXPECT_TRUE(
        world.spawners ==
        (std::vector<Spawner>{{"camp", {11, 0}, {11, 6}, 9'000'000, 2, "ghost", false, 548}}));
}

TEST(ReleasedScene, OfVersion2HasItsAgentsSettingsAndPins) {
    const OpenedScene opened = open_scene(released_files / "keep.wayfare");
    const Scene& scene = opened.scene;
    EXPECT_FALSE(opened.base);
    EXPECT_TRUE(scene.settings.solid);
    EXPECT_EQ(scene.settings.search.weight, 1.5);
    EXPECT_EQ(scene.settings.congestion, 0.5);
    EXPECT_EQ(scene.settings.guide_memory, 9);
    EXPECT_EQ(scene.settings.movement.turn_cost, 0.25);
    EXPECT_TRUE(scene.kinds.back() ==
                (Kind{"ghost", {255, 255, 255}, 3, 1, {{"wall", Cost{4}}}, false, 0.5, 1}));
    EXPECT_TRUE(scene.annotations == (Annotations{Point{0, 3}, Point{10, 3}, {{3, 4}, {6, 4}}}));
    ASSERT_EQ(scene.agents.size(), 4U);
    EXPECT_EQ(scene.agents[0].kind, 3);
    EXPECT_TRUE(*scene.agents[0].orders == Orders{{Order::follow(naming(3), 2)}});
    EXPECT_TRUE(*scene.agents[1].orders == Orders{{Order::patrol({{9, 6}, {9, 4}}, 1)}});
    EXPECT_EQ(scene.agents[2].roam, Roaming::towns);
    EXPECT_TRUE(*scene.agents[3].orders == (Orders{{Order::go(Point{}, true)}, true}));
    EXPECT_EQ(scene.agents[3].speed, 6);
}

using ReleasedLevel = InFolder;

TEST_F(ReleasedLevel, HasItsEditsAndWallRuleAndKeepsThemThroughAnotherSave) {
    for (const char* name : {"inn.tmx", "inn.edits.png"}) copy(released_files / name, folder);
    const OpenedScene opened = open_scene(folder / "inn.tmx");
    EXPECT_EQ(costs_of(opened.scene.world), "1.25 # 1 6/# 7.5 1 6");
    EXPECT_EQ(terrain_at(opened.scene.world, {0, 0}), "ice");
    EXPECT_THAT(opened.level->chosen_rules, testing::ElementsAre("layer:Trees"));

    write_into_level(opened.scene, *opened.base);
    EXPECT_EQ(costs_of(open_scene(folder / "inn.tmx").scene.world), "1.25 # 1 6/# 7.5 1 6");
}

}  // namespace
}  // namespace wayfare
