#include "app/editor/editor.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <thread>

#include "app/editor/advice.hpp"
#include "app/editor/autosave.hpp"
#include "app/overlays/marker_search.hpp"
#include "engine/formats/disk.hpp"
#include "engine/formats/files.hpp"
#include "engine/formats/native.hpp"
#include "engine/formats/script.hpp"
#include "engine/world/generate.hpp"
#include "engine/world/random.hpp"
#include "tests/engine/sim/turmoil.hpp"

namespace wayfare {
namespace {

/// An editor on 16 x 8 tiles of grass, and a folder that is removed afterwards.
class Editing : public testing::Test {
protected:
    Editing() {
        editor.open({Scene{{.map = TileMap(16, 8)}}, 1}, "field");
        std::filesystem::create_directories(folder);
    }
    ~Editing() override { std::filesystem::remove_all(folder); }

    void run_frames(int count) {
        for (int frame = 0; frame < count; ++frame) editor.advance(1.0 / 60);
    }

    std::filesystem::path folder =
        std::filesystem::path(testing::TempDir()) / ("wayfare-editing-" + std::to_string(getpid()));
    Editor editor{1};
};

TEST_F(Editing, UndoAndRedoPassThroughEveryEarlierMap) {
    editor.open({Scene{generate(Landscape::countryside, 32, 32, 1)}, 1}, "country");
    Random random(1);
    std::vector<World> worlds{editor.world()};
    for (int stroke = 0; stroke < 25; ++stroke) {
        for (int dab = 0; dab < 3; ++dab) {
            command::Paint paint{stroke_shape({random.below(32), random.below(32)},
                                              {random.between(-5, 40), random.below(32)},
                                              Nib::round, 3)};
            const int kind = random.below(3);
            if (kind > 0) paint.terrain = editor.world().palette[random.below(8)].name;
            if (kind < 2) paint.cost = Cost{random.between(1, 3) * 1.0};
            editor.edit(paint);
        }
        editor.finish_edit();
        worlds.push_back(editor.world());
    }
    for (auto world = worlds.rbegin(); world != worlds.rend(); ++world, editor.undo()) {
        ASSERT_TRUE(editor.world() == *world);
    }
    EXPECT_FALSE(editor.modified());
    for (auto world = worlds.begin(); world != worlds.end(); ++world, editor.redo()) {
        ASSERT_TRUE(editor.world() == *world);
    }
}

TEST_F(Editing, LevelsLinksArrowsAndDoorsAreUndoneSavedAndReplayed) {
    struct Recorder : Feature {
        explicit Recorder(const Editor& watched) : editor(watched) {}
        void command_issued(const Command& command) override {
            script.push_back({editor.simulation().ticks(), command});
        }
        const Editor& editor;
        Script script;
    };
    const Scene start = editor.scene();
    const Script& script = editor.add_feature<Recorder>(editor).script;
    editor.issue(command::Spawn{.count = 20, .roam = Roaming::anywhere});
    const auto by_name = [](World world) {
        std::ranges::sort(world.links, {}, &Link::name);
        std::ranges::sort(world.doors, {}, &Door::name);
        return world;
    };

    support::Dice dice(1);
    std::vector<World> worlds{editor.world()};
    for (int stroke = 0; stroke < 120; ++stroke) {
        for (const Command& work : random_building_work(dice, editor.simulation()))
            editor.edit(work);
        editor.finish_edit();
        editor.tick();
        if (editor.world() != worlds.back()) worlds.push_back(editor.world());
        ASSERT_TRUE(read_native({"a", write_native(editor.scene())}, {}).scene == editor.scene());
    }
    for (auto world = worlds.rbegin(); world != worlds.rend(); ++world, editor.undo()) {
        ASSERT_TRUE(by_name(editor.world()) == by_name(*world)) << world - worlds.rbegin();
    }
    for (auto world = worlds.begin(); world != worlds.end(); ++world, editor.redo()) {
        ASSERT_TRUE(by_name(editor.world()) == by_name(*world)) << world - worlds.begin();
    }
    editor.tick();

    Editor replay(2);
    replay.open({start, 2}, "replay");
    replay.play(read_script({"a", write_script(script)}));
    while (replay.simulation().ticks() < editor.simulation().ticks()) replay.tick();
    EXPECT_EQ(replay.simulation().state_hash(), editor.simulation().state_hash());
}

TEST_F(Editing, PaintingWhatIsAlreadyThereIsNoEdit) {
    editor.edit(command::Paint{{{0, 0, 4, 4}}, "grass"});
    EXPECT_FALSE(editor.can_undo());
    EXPECT_FALSE(editor.modified());
}

TEST_F(Editing, ARemovedTerrainComesBackWithItsTiles) {
    editor.edit(command::Paint{{{2, 2, 1, 1}}, "forest"});
    editor.finish_edit();
    editor.edit(command::RemoveTerrain{"forest"});
    editor.undo();
    const World& world = editor.world();
    EXPECT_TRUE(world.palette[world.map.at({2, 2}).terrain] == standard_palette()[2]);
}

TEST_F(Editing, ARefusedCommandIsExplainedAndChangesNothing) {
    EXPECT_FALSE(editor.edit(command::Paint{{{0, 0, 1, 1}}, "lava"}));
    ASSERT_EQ(editor.toasts.size(), 1U);
    EXPECT_NE(editor.toasts.front().text.find("lava"), std::string::npos);
    EXPECT_FALSE(editor.modified());
}

TEST_F(Editing, AScriptIsPlayedAtItsTicksWhateverTheSpeed) {
    editor.play({{3, command::Spawn{}}});
    for (int tick = 0; tick < 3; ++tick) editor.step();
    EXPECT_EQ(editor.simulation().agent_count(), 0U);
    editor.step();
    EXPECT_EQ(editor.simulation().agent_count(), 1U);
    EXPECT_FALSE(editor.playing());
}

TEST_F(Editing, TheMarkersRouteFollowsAnEdit) {
    const MarkerSearch& markers = editor.add_feature<MarkerSearch>(editor);
    editor.annotations = {Point{0, 0}, Point{10, 0}};
    run_frames(30);
    ASSERT_TRUE(markers.answer());
    EXPECT_DOUBLE_EQ(markers.answer()->cost, 25);
    editor.edit(command::Paint{{{0, 0, 11, 1}}, "road"});
    run_frames(1);
    EXPECT_DOUBLE_EQ(markers.answer()->cost, 10);
}

TEST_F(Editing, TheUserIsToldWhenRoutesMayNotBeTheBest) {
    EXPECT_FALSE(promise_in_words({.search = {}}).warns);
    EXPECT_TRUE(promise_in_words({.search = {.weight = 1.5}}).warns);
    EXPECT_TRUE(
        promise_in_words({.search = {.algorithm = pathing::Algorithm::automatic, .weight = 3}})
            .warns);
    EXPECT_NE(promise_in_words({.search = {.heuristic = pathing::Heuristic::manhattan}})
                  .words.find("overestimates"),
              std::string::npos);
}

TEST_F(Editing, OneVeryCheapTileIsNamedAsWeakeningTheHeuristic) {
    const auto warning = [&] {
        return weak_heuristic({}, editor.world(), *editor.simulation().grid());
    };
    editor.edit(command::Paint{{{0, 0, 1, 1}}, "road"});
    EXPECT_FALSE(warning());
    editor.edit(command::SetTerrain{"road", {"rail", {}, Cost{0.1}}});
    EXPECT_NE(warning().value_or("").find("rail at 0.1"), std::string::npos);
}

TEST_F(Editing, OnlyACrashedWindowsWorkIsOfferedBack) {
    auto crashing = std::make_unique<Editor>(1);
    crashing->name = "Карта";
    crashing->add_feature<Autosave>(*crashing, folder);
    crashing->edit(command::Paint{{{0, 0, 1, 1}}, "road"});
    const World work = crashing->world();
    while (!std::filesystem::exists(folder / "0.wayfare")) {
        crashing->advance(1);
        std::this_thread::yield();
    }
    EXPECT_FALSE(Autosave(editor, folder).leftover());

    crashing.reset();
    const Autosave next(editor, folder);
    ASSERT_TRUE(next.leftover());
    EXPECT_EQ(next.leftover()->name, "Карта");
    EXPECT_TRUE(open_scene(next.leftover()->file).scene.world == work);
}

TEST_F(Editing, PreferencesSurviveARestartAndADamagedFileGivesTheDefaults) {
    Preferences preferences{.window = {1000, 700}};
    for (const char* name : {"地図.map", "b.csv", "地図.map"}) preferences.remember(folder / name);
    save_preferences(folder / "kept.json", preferences);
    const Preferences loaded = load_preferences(folder / "kept.json");
    EXPECT_EQ(loaded.window.width, 1000);
    EXPECT_EQ(loaded.recent, (std::vector{folder / "地図.map", folder / "b.csv"}));

    save_file(folder / "kept.json", R"({"recent": 3})");
    EXPECT_TRUE(load_preferences(folder / "kept.json").recent.empty());
}

TEST(Preferences, ThatRelease1WroteAreReadWhole) {
    const Preferences loaded =
        load_preferences(WAYFARE_SOURCE_DIR "/tests/released/preferences.json");
    EXPECT_EQ(loaded.window.width, 1200);
    EXPECT_EQ(loaded.window.height, 700);
    EXPECT_EQ(loaded.interface_size, 1.25);
    EXPECT_TRUE(loaded.show_costs);
    EXPECT_FALSE(loaded.show_minimap || loaded.show_explored);
    EXPECT_EQ(loaded.recent, std::vector<std::filesystem::path>{"/tmp/town.wayfare"});
}

}  // namespace
}  // namespace wayfare
