#include "app/editor/editor.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <iostream>
#include <thread>

#include "app/editor/advice.hpp"
#include "app/editor/autosave.hpp"
#include "app/overlays/marker_search.hpp"
#include "app/platform/platform.hpp"
#include "engine/formats/disk.hpp"
#include "engine/formats/files.hpp"
#include "tests/app/editor/editing.hpp"

namespace wayfare {
namespace {

TEST_F(Editing, PaintingWhatIsAlreadyThereIsNoEdit) {
    editor.edit(command::Paint{{{0, 0, 4, 4}}, "grass"});
    EXPECT_FALSE(editor.document().to_undo());
    EXPECT_FALSE(editor.document().modified());
}

TEST_F(Editing, ARefusedCommandIsExplainedAndChangesNothing) {
    EXPECT_FALSE(editor.edit(command::Paint{{{0, 0, 1, 1}}, "lava"}));
    ASSERT_EQ(editor.messages().toasts().size(), 1U);
    EXPECT_NE(editor.messages().toasts().front().text.find("lava"), std::string::npos);
    EXPECT_FALSE(editor.document().modified());
}

TEST_F(Editing, AScriptIsPlayedAtItsTicksWhateverTheSpeed) {
    editor.playback().play({{3, command::Spawn{}}});
    for (int tick = 0; tick < 3; ++tick) editor.playback().step();
    EXPECT_EQ(editor.simulation().agent_count(), 0U);
    editor.playback().step();
    EXPECT_EQ(editor.simulation().agent_count(), 1U);
    EXPECT_FALSE(editor.playback().playing());
}

TEST_F(Editing, TheMarkersRouteFollowsAnEdit) {
    const MarkerSearch& markers = editor.add_feature<MarkerSearch>(editor);
    document.annotate("", [](Annotations& placed) { placed = {Point{0, 0}, Point{10, 0}}; });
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
    crashing->open({Scene{}, 1}, {"Карта"});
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

TEST_F(Editing, SettingsAreKeptOnlyUnderAHomeThatIsNamedInFull) {
    const auto folder_with = [](const char* home, const char* data) {
        for (const auto& [name, value] : {std::pair("HOME", home), {"XDG_DATA_HOME", data}})
            value != nullptr ? ::setenv(name, value, 1) : ::unsetenv(name);
        return platform::settings_folder().value_or("none").string();
    };
    const auto say_folders = [&] {
        std::cerr << folder_with(nullptr, nullptr) << ' ' << folder_with("", "") << ' '
                  << folder_with(folder.c_str(), "relative");
        std::_Exit(0);
    };
    // In a process of its own, which alone loses its home.
    EXPECT_EXIT(say_folders(), testing::ExitedWithCode(0),
                says("none none " + (folder / ".local/share/wayfare").string()));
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
