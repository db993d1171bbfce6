#include <thread>

#include "app/editor/autosave.hpp"
#include "app/editor/recorder.hpp"
#include "app/editor/reloading.hpp"
#include "app/panels/files/saving.hpp"
#include "tests/engine/formats/tiled_maps.hpp"

namespace wayfare {
namespace {

class EditingALevel : public InFolder {
protected:
    EditingALevel() {
        const Origin origin{save_level({5, 2}, "12121/33333", "...../.....")};
        editor.open({open_scene(origin.file).scene, 1}, {"a", {}, OpenLevel::read(origin)});
        editor.add_feature<LevelWatcher>(editor);
    }

    std::string save_level(Point size, std::string_view ground, std::string_view walls) const {
        return write("a.tmx",
                     level_of(size, tile_layer("Ground", ground) + tile_layer("Collision", walls)));
    }

    std::string next_toast() {
        editor.messages().update(1000);
        for (int frame = 0; frame < 20'000 && editor.messages().toasts().empty(); ++frame) {
            editor.advance(1.0 / 60);
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        return editor.messages().toasts().empty() ? "" : editor.messages().toasts().back().text;
    }

    void open_scene_file(const std::filesystem::path& file) {
        OpenedScene opened = open_scene(file);
        Provenance provenance =
            provenance_of(file, opened, std::filesystem::file_time_type::clock::now());
        editor.open({std::move(opened.scene), 1}, std::move(provenance));
    }

    /// Saves the level as a scene, and opens that.
    std::filesystem::path become_a_scene() {
        save_scene(folder / "a.wayfare", editor.document().scene(), editor.document().base_level());
        open_scene_file(folder / "a.wayfare");
        return folder / "a.wayfare";
    }

    void finish_work() {
        while (editor.messages().dialog() != nullptr && editor.messages().dialog()->works) {
            editor.watch(0);
            std::this_thread::yield();
        }
    }

    void reload_now() { reload(editor, OpenLevel::read(editor.document().level()->origin)); }

    Editor editor{1};
};

TEST_F(EditingALevel, ItIsReloadedWhenItsFileChangesButNotWhileThatIsBroken) {
    write("a.tmx", "<map");
    EXPECT_THAT(next_toast(), says("Not reloaded", "XML"));
    save_level({5, 2}, "12121/33333", "..9../.....");
    EXPECT_THAT(next_toast(), says("Reloaded", "1 wall"));
    EXPECT_EQ(walls_of(editor.world()), "..#../.....");
    EXPECT_FALSE(editor.document().modified());
}

TEST_F(EditingALevel, AReloadKeepsAgentsEditsAndUndo) {
    editor.edit(command::Spawn{.at = Point{0, 0}, .to = Point{4, 0}});
    editor.edit(command::Paint{{{1, 1, 1, 1}}, {}, Cost{4}});
    editor.playback().tick();
    save_level({5, 2}, "11111/44444", "...9./.9...");
    reload_now();
    EXPECT_EQ(costs_of(editor.world()), "1 1 1 # 1/1 4 1 1 1");
    EXPECT_FALSE(find_terrain(editor.world().palette, "art 1"));
    for (int tick = 0; tick < 120; ++tick) editor.playback().tick();
    EXPECT_EQ(editor.simulation().agent(0).state, AgentState::arrived);
    EXPECT_GT(editor.simulation().agent(0).cost_paid, 5);
    editor.document().undo();
    // The edit covered a wall that the level has gained.
    EXPECT_EQ(costs_of(editor.world()), "1 1 1 # 1/1 # 1 1 1");
    editor.document().redo();
    EXPECT_EQ(costs_of(editor.world()), "1 1 1 # 1/1 4 1 1 1");
}

TEST_F(EditingALevel, ALevelOfAnotherSizeTakesOverAgentsAndEdits) {
    editor.edit(command::Spawn{.at = Point{0, 0}, .to = Point{4, 0}});
    editor.edit(command::Paint{{{1, 1, 4, 1}}, "swamp"});
    save_level({3, 3}, "111/111/111", ".../.../9..");
    reload_now();
    ASSERT_NE(editor.messages().dialog(), nullptr);
    EXPECT_THAT(editor.messages().dialog()->paragraphs[0], says("cuts off 2 edited tiles"));
    editor.messages().escape();
    EXPECT_EQ(costs_of(editor.world()), "1 1 1 1 1/1 9 9 9 9");
    reload_now();
    editor.messages().answer(0);
    EXPECT_EQ(costs_of(open_scene(folder / "a.5x2.wayfare").scene.world), "1 1 1 1 1/1 9 9 9 9");
    EXPECT_EQ(editor.document().level()->problem, "");
    EXPECT_EQ(costs_of(editor.world()), "1 1 1/1 9 9/# 1 1");
    EXPECT_TRUE(editor.simulation().agent(0).goal == (Point{2, 0}));
    EXPECT_TRUE(editor.document().modified());
}

TEST_F(EditingALevel, ASceneTakesUpItsMissingLevelOnceThatIsBack) {
    const auto file = become_a_scene();
    std::filesystem::remove(folder / "a.tmx");
    open_scene_file(file);
    EXPECT_THAT(editor.document().level()->problem, says("missing"));
    EXPECT_EQ(tiles_like({0, 1}, editor.world(), editor.document().level()->content.get()).size(),
              1U);
    save_level({5, 2}, "12121/33333", "..9../.....");
    EXPECT_THAT(next_toast(), says("Reloaded"));
    EXPECT_EQ(walls_of(editor.world()), "..#../.....");
    EXPECT_FALSE(editor.document().modified());
}

TEST_F(EditingALevel, AScenesChoiceOfWallsAndItsDetachingAreWorkToBeSaved) {
    const auto file = become_a_scene();
    reload(editor, OpenLevel::read({folder / "a.tmx", {.walls = {"tile:2"}}}));
    EXPECT_TRUE(editor.document().modified());
    save_work(editor, false);
    EXPECT_FALSE(editor.document().modified());
    EXPECT_THAT(open_scene(file).base->origin.options.walls, testing::ElementsAre("tile:2"));
    editor.document().detach();
    EXPECT_TRUE(editor.document().modified());
    save_work(editor, false);
    EXPECT_FALSE(open_scene(file).base);
}

TEST_F(EditingALevel, SavingKeepsWhatAnotherProgramWroteMeanwhile) {
    const auto file = become_a_scene();
    save_work(editor, false);
    save_file(file, "theirs");
    save_work(editor, false);
    EXPECT_EQ(read_file(folder / "a.old.wayfare"), "theirs");
}

TEST_F(EditingALevel, TheAutosaveStandsOnItToo) {
    editor.add_feature<Autosave>(editor, folder / "autosave");
    editor.edit(command::Paint{{{0, 0, 1, 1}}, "swamp"});
    while (!std::filesystem::exists(folder / "autosave/0.wayfare")) {
        editor.watch(1);
        std::this_thread::yield();
    }
    save_level({5, 2}, "12121/33333", "..9../.....");
    EXPECT_EQ(costs_of(open_scene(folder / "autosave/0.wayfare").scene.world),
              "9 1 # 1 1/1 1 1 1 1");
}

TEST_F(EditingALevel, ARecordingReplaysAlikeHoweverTheLevelChanges) {
    Recorder& recorder = editor.add_feature<Recorder>(editor);
    recorder.record(folder / "run.wayfare");
    finish_work();
    editor.edit(command::Spawn{.at = Point{0, 0}, .to = Point{4, 0}});
    for (const char* walls : {"..9../.....", "...../...9."}) {
        for (int tick = 0; tick < 5; ++tick) editor.playback().tick();
        if (walls[2] == '.') recorder.stop();
        save_level({5, 2}, "12121/33333", walls);
        reload_now();
    }
    recorder.replay();
    finish_work();
    while (!recorder.verdict()) editor.playback().tick();
    EXPECT_THAT(recorder.verdict()->words, says("same state hash"));
    EXPECT_THAT(next_toast(), says("Reloaded"));
    EXPECT_EQ(walls_of(editor.world()), "...../...#.");
}

TEST(Preferences, ThatRelease2WroteHaveTheirChoiceOfWalls) {
    const Preferences loaded =
        load_preferences(WAYFARE_SOURCE_DIR "/tests/released/preferences-2.json");
    EXPECT_TRUE(loaded.show_walls && loaded.show_art);
    EXPECT_EQ(loaded.window.width, 1100);
    EXPECT_THAT(loaded.levels.at("/tmp/inn/inn.tmx").walls, testing::ElementsAre("layer:Trees"));
}

TEST_F(EditingALevel, TilesThatLookAlikeArePricedTogetherButNoWallIsOpened) {
    save_level({5, 2}, "12121/33333", "....9/.....");
    reload_now();
    editor.edit(command::Paint{
        tiles_like({2, 0}, editor.world(), editor.document().level()->content.get()), {}, Cost{3}});
    EXPECT_EQ(costs_of(editor.world()), "3 1 3 1 #/1 1 1 1 1");
}

TEST_F(EditingALevel, ChosenWallsAreKeptWithThePreferencesAndOlderOnesStillOpen) {
    Preferences preferences = load_preferences(write("old.json", R"({"show_costs": true})"));
    preferences.levels["a"].walls = {"shapes"};
    save_preferences(folder / "new.json", preferences);
    preferences = load_preferences(folder / "new.json");
    EXPECT_TRUE(preferences.show_costs && preferences.show_art);
    EXPECT_THAT(preferences.levels["a"].walls, testing::ElementsAre("shapes"));
}

}  // namespace
}  // namespace wayfare
