#include <functional>
#include <map>

#include "engine/formats/base_level.hpp"

#include "engine/formats/native.hpp"
#include "engine/sim/scene_editing.hpp"
#include "tests/engine/formats/tiled_maps.hpp"

namespace wayfare {
namespace {

namespace fs = std::filesystem;

class SceneOnALevel : public InFolder {
protected:
    SceneOnALevel() {
        fs::create_directories(folder / "game/maps");
        fs::create_directories(folder / "game/studies");
        draw("11122/11122", "...../....9");
    }

    void draw(std::string_view ground, std::string_view walls) const {
        const Point size{static_cast<int>(std::min(ground.find('/'), ground.size())),
                         1 + static_cast<int>(std::ranges::count(ground, '/'))};
        save_file(level,
                  level_of(size, tile_layer("Ground", ground) + tile_layer("Collision", walls)));
    }

    /// Opens the level, edits it and saves that as the scene.
    Scene save(const std::vector<Command>& edits, const OpenOptions& options = {}) const {
        OpenedScene opened = open_scene(level, options);
        for (const Command& edit : edits) edit_scene(opened.scene, edit);
        save_scene(file, opened.scene, opened.base);
        return opened.scene;
    }

    World reopened() const { return open_scene(file).scene.world; }

    const std::vector<Command> all_kinds_of_work{
        command::Paint{{{0, 0, 1, 1}}, "swamp"},
        command::Paint{.rects = {{1, 1, 1, 1}}, .one_way = OneWay::east},
        command::AddLevel{},
        command::Paint{.rects = {{1, 0, 1, 1}}, .terrain = "art 1", .level = 1},
        command::SetLink{"stairs", {"stairs", {1, 0}, Place{1, 0, 1}}},
        command::SetDoor{"gate", {"gate", {2, 0, 1, 2}}},
        command::SetSpawner{"camp", {"camp", {0, 1}, {3, 1}}},
        command::SetKind{"ghost", {"ghost"}},
        command::Set{{"weight", 2}}};
    fs::path level = folder / "game/maps/town.tmx";
    fs::path file = folder / "game/studies/rush.wayfare";
};

TEST_F(SceneOnALevel, KeepsAllTheWorkAndLeavesTheLevelAlone) {
    const std::string text = read_file(level);
    const Scene saved = save(all_kinds_of_work);
    const OpenedScene opened = open_scene(file);
    EXPECT_TRUE(opened.scene == saved);
    EXPECT_THAT(opened.base->content->summary, says("1 wall"));
    EXPECT_EQ(read_file(level), text);
    EXPECT_THAT(read_file(file), says("wayfare 3\n", R"("file":"../maps/town.tmx")"));
    EXPECT_THAT(write_native(saved), testing::StartsWith("wayfare 2\n"));
}

TEST_F(SceneOnALevel, FollowsTheLevelExceptWhereItIsEdited) {
    save({command::Paint{{{0, 0, 2, 1}}, "swamp"}});
    draw("11122/11122", ".9.9./.....");
    const OpenedScene opened = open_scene(file);
    EXPECT_EQ(costs_of(opened.scene.world), "9 9 1 # 1/1 1 1 1 1");
    EXPECT_THAT(opened.notes, testing::Contains(says("changed in 2 tiles")));
    EXPECT_THAT(opened.notes, testing::Contains(says("cover", "1 tile", "1,0")));

    save_scene(file, opened.scene, opened.base);
    draw("11122/11122", "...../.....");
    EXPECT_EQ(costs_of(reopened()), "9 9 1 1 1/1 1 1 1 1");
}

TEST_F(SceneOnALevel, ATerrainThatWasRenamedAndPricedStillFollows) {
    save({command::SetTerrain{"art 1", {"mud", {}, Cost{4}}}, command::RemoveTerrain{"hills"}});
    draw("21122/11122", "...9./....9");
    const World world = reopened();
    EXPECT_EQ(costs_of(world), "4 1 1 # 4/1 1 1 4 #");
    EXPECT_EQ(terrain_at(world, {0, 0}), "mud");
    EXPECT_FALSE(find_terrain(world.palette, "art 1") || find_terrain(world.palette, "hills"));
}

TEST_F(SceneOnALevel, ATerrainThatTheLevelDropsStaysWhileAFloorOrAKindUsesIt) {
    draw("12341", ".....");
    save({command::AddLevel{}, command::Paint{{{0, 0, 1, 1}}, "art 1", {}, 1},
          command::SetKind{"ghost", {.name = "ghost", .costs = {{"art 2", Cost{5}}}}}});
    draw("11111", ".....");
    const Scene scene = open_scene(file).scene;
    EXPECT_EQ(terrain_at(scene.world, Place{0, 0, 1}), "art 1");
    EXPECT_EQ(scene.kinds.back().costs.size(), 1U);
    EXPECT_FALSE(find_terrain(scene.world.palette, "art 3"));
}

TEST_F(SceneOnALevel, KeepsHowTheLevelWasReadUnlessToldOtherwise) {
    write("game/classes.tiled-project", "{}");
    save({}, {.walls = {"tile:2"},
              .project = folder / "game/classes.tiled-project",
              .cost_property = "none"});
    fs::rename(folder / "game", folder / "renamed");
    file = folder / "renamed/studies/rush.wayfare";
    const OpenedScene opened = open_scene(file);
    EXPECT_EQ(opened.base->problem, "");
    EXPECT_EQ(walls_of(opened.scene.world), "...##/...##");
    EXPECT_TRUE(
        equivalent(*opened.base->origin.options.project, folder / "renamed/classes.tiled-project"));
    EXPECT_EQ(opened.base->origin.options.cost_property, "none");
    EXPECT_EQ(walls_of(open_scene(file, {.walls = {"auto"}}).scene.world), "...../....#");
    EXPECT_THAT(message_of([&] { open_scene(file, {.walls = {"Trees"}}); }), says("Trees"));
}

TEST_F(SceneOnALevel, NamesItsLevelFromAnotherFolderAndThroughALink) {
    save({});
    const OpenedScene opened = open_scene(file);
    save_scene(folder / "copy.wayfare", opened.scene, opened.base);
    EXPECT_THAT(read_file(folder / "copy.wayfare"), says(R"("file":"game/maps/town.tmx")"));

    fs::create_symlink(file, folder / "link.wayfare");
    save_scene(folder / "link.wayfare", opened.scene, open_scene(folder / "link.wayfare").base);
    EXPECT_THAT(read_file(file), says(R"("file":"../maps/town.tmx")"));
}

TEST_F(SceneOnALevel, OpensWholeWithoutItsLevelAndFollowsItOnceItIsBack) {
    const Scene saved = save(all_kinds_of_work, {.walls = {"Collision"}});
    const std::map<std::string, std::function<void()>> mishaps{
        {"missing", [&] { fs::remove(level); }},
        {"XML", [&] { save_file(level, "<map"); }},
        {"no such thing", [&] {
             save_file(level, level_of({1, 1}, tile_layer("a", "1")));
         }}};
    for (const auto& [cause, mishap] : mishaps) {
        mishap();
        const OpenedScene opened = open_scene(file);
        EXPECT_TRUE(opened.scene == saved);
        EXPECT_THAT(opened.notes, testing::ElementsAre(says("town.tmx", cause, "own tiles")));
        save_scene(file, opened.scene, opened.base);
    }
    draw("11122/11122", "9..9./....9");
    EXPECT_EQ(costs_of(reopened()), "9 1 1 # 1/1 1 1 1 #");
}

TEST_F(SceneOnALevel, IsToldWhereItsLevelHasMovedTo) {
    save({command::Paint{{{0, 0, 1, 1}}, "swamp"}});
    fs::remove(std::exchange(level, folder / "city.tmx"));
    draw("11122/11122", "...9./.....");
    EXPECT_EQ(costs_of(open_scene(file, {.level_file = level}).scene.world), "9 1 1 # 1/1 1 1 1 1");
    EXPECT_THAT(message_of([&] { open_scene(file, {.level_file = file}); }),
                says("only on a level"));
}

TEST_F(SceneOnALevel, OneThatStoodAloneIsPutOnALevelOfItsSize) {
    Scene scene = open_scene(level).scene;
    edit_scene(scene, command::Paint{{{0, 0, 1, 1}}, "swamp"});
    save_scene(file, scene);
    const OpenedScene opened = open_scene(file, {.level_file = level});
    EXPECT_TRUE(opened.scene == scene);
    EXPECT_EQ(costs_of(*opened.base->world), "1 1 1 1 1/1 1 1 1 #");
    draw("1", ".");
    EXPECT_THAT(message_of([&] { open_scene(file, {.level_file = level}); }),
                says("1 x 1", "5 x 2"));
}

TEST_F(SceneOnALevel, ItsWorkMovesAlongWhenTheLevelGrowsAtTheTopLeft) {
    save(all_kinds_of_work);
    draw("3333333/3311122/3311122", "......./......./......9");
    const OpenedScene opened = open_scene(file);
    const World& world = opened.scene.world;
    EXPECT_EQ(costs_of(world), "1 1 1 1 1 1 1/1 1 9 1 1 1 1/1 1 1 1 1 1 #");
    EXPECT_TRUE(world.doors[0].rect == (Rect{4, 1, 1, 2}));
    EXPECT_TRUE(world.links[0].to == (Place{3, 1, 1}));
    EXPECT_EQ(terrain_at(world, {0, 0}), "art 2");
    EXPECT_FALSE(opened.is_cut);
}

TEST_F(SceneOnALevel, SaysWhatASmallerLevelCutsOffAndKeepsAgentsOrders) {
    OpenedScene opened = open_scene(level);
    for (const Command& edit : all_kinds_of_work) edit_scene(opened.scene, edit);
    opened.scene.agents = {{.at = {4, 0}},
                           {.at = {1, 0}, .orders = SharedOrders({{Order::follow(naming(2))}})},
                           {.at = {0, 0}, .orders = SharedOrders({{Order::follow(naming(0))}})}};
    save_scene(file, opened.scene, opened.base);
    draw("11/11", "../..");
    const OpenedScene cut = open_scene(file);
    EXPECT_TRUE(cut.is_cut);
    EXPECT_THAT(cut.notes, testing::Contains(says("2 x 2", "1 door, 1 spawner and 1 agent")));
    EXPECT_EQ(refusal(cut.scene), std::nullopt);
    ASSERT_EQ(cut.scene.agents.size(), 2U);
    EXPECT_TRUE(cut.scene.agents[0].all_orders() == std::vector{Order::follow(naming(1))});
    EXPECT_TRUE(cut.scene.agents[1].all_orders() == std::vector{Order{}});
    EXPECT_TRUE(open_scene(file, {.may_cut_off = false}).scene == opened.scene);
}

TEST_F(SceneOnALevel, StaysOnItsLdtkLevelWhenAnotherIsPutFirst) {
    const auto ldtk_level = [](std::string_view name, std::string_view values) {
        return fmt::format(R"({{"identifier": "{}", "pxWid": 24, "pxHei": 8, "layerInstances": [
            {{"__type": "IntGrid", "__identifier": "Walls", "__gridSize": 8, "__cWid": 3,
              "__cHei": 1, "intGridCsv": [{}]}}]}})",
                           name, values);
    };
    level = write("a.ldtk", R"({"levels": [)" + ldtk_level("Cave", "1,0,0") + "]}");
    save({command::Paint{{{1, 0, 1, 1}}, "swamp"}});
    write("a.ldtk", R"({"levels": [)" + ldtk_level("Menu", "1,1,1") + ',' +
                        ldtk_level("Cave", "0,0,1") + "]}");
    const OpenedScene opened = open_scene(file);
    EXPECT_EQ(costs_of(opened.scene.world), "1 9 #");
    EXPECT_THAT(message_of([&] { write_into_level(opened.scene, *opened.base); }),
                says("only a Tiled level"));
}

TEST_F(SceneOnALevel, WritingBackKeepsWhatChangedMeanwhileAndNamesWhatIsLeftOut) {
    save(all_kinds_of_work);
    const OpenedScene opened = open_scene(file);
    draw("11122/11122", "...9./.....");
    EXPECT_THAT(write_into_level(opened.scene, *opened.base),
                testing::ElementsAre(
                    says("1 edited tile"),
                    says("1 door, 1 link, 1 arrow, 1 spawner, 1 upper floor, the kinds and the "
                         "settings")));
    EXPECT_EQ(costs_of(open_scene(level).scene.world), "9 1 1 # 1/1 1 1 1 1");
    EXPECT_EQ(costs_of(reopened()), "9 1 1 # 1/1 1 1 1 1");
}

TEST_F(SceneOnALevel, IsRefusedIfWhatItKeepsOfTheLevelIsDamaged) {
    const OpenedScene opened = open_scene(level);
    BaseLevel base = *opened.base;
    World world = *base.world;
    world.palette.resize(1);
    base.world = std::make_shared<World>(world);
    save_scene(file, opened.scene, base);
    EXPECT_THAT(message_of([&] { open_scene(file); }), says("stands_on", "not in the palette"));
}

}  // namespace
}  // namespace wayfare
