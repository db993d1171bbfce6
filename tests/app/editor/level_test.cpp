#include <thread>

#include "app/editor/reloading.hpp"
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
    EXPECT_EQ(cost_of(editor.world().map.at({1, 1}), editor.world().palette), Cost{1});
}

TEST_F(EditingALevel, ALevelOfAnotherSizeTakesOverAgentsAndEdits) {
    editor.edit(command::Spawn{.at = Point{0, 0}, .to = Point{4, 0}});
    editor.edit(command::Paint{{{1, 1, 4, 1}}, "swamp"});
    save_level({3, 3}, "111/111/111", ".../.../9..");
    reload_now();
    EXPECT_EQ(costs_of(editor.world()), "1 1 1/1 9 9/# 1 1");
    EXPECT_TRUE(editor.simulation().agent(0).goal == (Point{2, 0}));
    EXPECT_TRUE(editor.document().modified());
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
