#include "engine/formats/disk.hpp"
#include "tests/e2e/field.hpp"

namespace wayfare::e2e {
namespace {

TEST_F(OnAField, AnAreaIsMovedTurnedCutAndPasted) {
    paint("wall", {2, 2}, {6, 2});
    click(control("Area tool"));
    drag(tile({2, 2}), tile({6, 4}));
    drag(tile({3, 3}), tile({13, 3}));
    EXPECT_EQ(report()["undo"], "Move the area");
    click(control("Flip vertically"));
    save();
    EXPECT_EQ(saved_terrain({2, 2}), "grass");
    EXPECT_EQ(saved_terrain({12, 4}), "wall");

    press("ctrl+x");
    press("ctrl+v");
    press("ctrl+r");
    click(tile({20, 12}));
    save();
    EXPECT_EQ(saved_terrain({12, 4}), "grass");
    for (int y = 10; y <= 14; ++y) EXPECT_EQ(saved_terrain({19, y}), "wall") << y;

    click(control("Edit"));
    click(control("Undo: Paste"));
    EXPECT_EQ(report()["undo"], "Cut");
}

TEST_F(OnAField, AVenueOfTwoFloorsIsBuiltAndLeft) {
    click(control("Room"));
    drag(tile({12, 2}), tile({24, 12}));
    click(control("Door"));
    click(tile({18, 12}));
    EXPECT_EQ(report()["undo"], "Add door 1");
    click(control("Add level"));
    click(control("Room"));
    drag(tile({12, 2}), tile({24, 8}));
    click(control("Stairs"));
    drag(tile({20, 4}), tile({23, 6}));
    EXPECT_EQ(report()["links"], 3);
    press("ctrl+z");
    EXPECT_EQ(report()["links"], 0);
    press("ctrl+y");

    click(control("Spawn tool"));
    drag(tile({16, 5}), tile({18, 14}), 3);
    wait_until("its arrival",
               [](const Report& now) { return now["agents"][0]["state"] == "arrived"; });
    EXPECT_EQ(report()["agents"][0]["at"], Report({18, 14}));

    take_out("Spawner");
    drag(tile({16, 5}), tile({18, 16}));
    save();
    EXPECT_EQ(spell(open_scene(file).scene.world.spawners.at(0).to), "18,16");
}

TEST_F(OnAField, AWallIsMadeSeeThroughWhichIsSavedAndUndone) {
    const auto saved_wall_blocks_sight = [&] {
        save();
        const Palette palette = open_scene(file).scene.world.palette;
        return palette[*find_terrain(palette, "wall")].is_opaque();
    };
    click(control("Terrain wall"));
    click(control("Edit this terrain"));
    click(control("Blocks sight", 0.1));
    EXPECT_FALSE(saved_wall_blocks_sight());
    press("ctrl+z");
    EXPECT_TRUE(saved_wall_blocks_sight());
}

TEST_F(OnAField, TheMapIsResizedUnderItsAgentsWhoseRemovalIsUndone) {
    press("p");
    click(control("Spawn tool"));
    drag(tile({20, 10}), tile({26, 10}), 3);
    click(control("Edit"));
    click(control("Resize the map..."));
    click(control("middle right"));
    click(control("Width"));
    type("24");
    press("Return");
    wait_for("size", {24, 20});
    EXPECT_EQ(report()["agents"][0]["at"], Report({14, 10}));

    press("ctrl+a");
    press("Delete");
    EXPECT_EQ(report()["undo"], "Remove an agent");
    press("ctrl+z");
    press("ctrl+z");
    EXPECT_EQ(report()["agents"][0]["at"], Report({20, 10}));
}

TEST_F(OnAField, PinsAndTheirModeAreAutosavedByAnIdleWindow) {
    press("p");
    press("j");
    click(tile({20, 5}));
    click(control("Pins"));
    click(control("Show their range"));
    wait_for("idle", true);
    const std::filesystem::path copy = folder / "wayfare/autosave/0.wayfare";
    wait_until("an autosave", [&](const Report& /*now*/) {
        return std::filesystem::exists(copy) &&
               open_scene(copy).scene.annotations.pin_use == PinUse::range;
    });
    crash();

    start({file});
    wait_for("dialog", "Recover your work?");
    press("Return");
    wait_for("pins", 1);
    control("Within");
}

TEST_F(OnAField, ShortcutsWorkOnRussianAndGermanKeyboards) {
    // X's codes for the keys that an American keyboard marks Z, P and ].
    const std::string z = "52";
    const std::string p = "33";
    const std::string bracket = "35";
    paint("wall", {2, 2}, {6, 2});
    set_layout("ru");
    press("37+" + z);
    press(p);
    EXPECT_EQ(report()["redo"], "Paint wall");
    EXPECT_EQ(report()["paused"], true);

    set_layout("de");
    press("37+" + z);
    EXPECT_EQ(report()["undo"], "Paint wall") << "that key is Y here";
    const double zoom = report()["zoom"];
    press(bracket);
    wait_until("a zoom by +", [&](const Report& now) { return now["zoom"] > zoom * 1.2; });
}

TEST_F(OnAField, ThePanelAndDialogsAreWorkedByKeyboard) {
    press("Tab");
    press("Right");
    press("Return");
    press("Escape");
    click(tile({5, 5}));
    EXPECT_EQ(report()["undo"], "Paint road");

    press("ctrl+q");
    wait_for("dialog", "Save your work?");
    press("Escape");
    wait_for("dialog", "");
    press("ctrl+q");
    press("Return");
    EXPECT_EQ(exit_status(), 0);
    EXPECT_EQ(saved_terrain({5, 5}), "road");
}

class OnASmallScreen : public OnAField {
protected:
    OnASmallScreen() : OnAField("1024x640") {}
};

TEST_F(OnASmallScreen, AtTwiceTheSizeEverythingIsStillOffered) {
    crash();
    save_file(folder / "wayfare/preferences.json", R"({ "interface_size": 2})");
    open();
    for (const char* name : {"Help", "Pause", "Plots", "Brush tool", "More tools", "Panel"}) {
        const Point corner = control(name, 1);
        EXPECT_TRUE(corner.x <= 1024 && corner.y < 640) << name;
    }
    EXPECT_GE(report()["controls"]["Brush tool"][3], 60);
    const double beside_the_panel = report()["zoom"];
    click(control("Panel"));
    press("f");
    EXPECT_GT(report()["zoom"], 2 * beside_the_panel);
    take_out("Spawn");
    click(tile({15, 10}), 3);
    EXPECT_EQ(report()["agents"].size(), 1U);
}

}  // namespace
}  // namespace wayfare::e2e
