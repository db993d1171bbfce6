#include "engine/formats/disk.hpp"
#include "engine/formats/files.hpp"
#include "tests/e2e/field.hpp"

namespace wayfare::e2e {
namespace {

TEST_F(OnAField, AnAgentGoesRoundAPaintedWallAndTakesAPaintedRoad) {
    press("p");
    click(control("Spawn tool"));
    drag(tile({2, 10}), tile({26, 10}), 3);
    ASSERT_EQ(report()["agents"].size(), 1U);
    step_until([](double cost) { return cost > 58 && cost <= 60; });

    // A wall down to row 16 makes it turn south, until that stroke is undone.
    paint("wall", {14, 0}, {14, 16});
    step_until([](double cost) { return cost > 70; });
    press("ctrl+z");
    step_until([](double cost) { return cost < 60; });
    press("ctrl+y");
    step_until([](double cost) { return cost > 70; });

    // A road along row 18 is worth a detour, but not to a search that is weighted heavily.
    paint("road", {2, 18}, {26, 18});
    step_until([](double cost) { return cost < 62; });
    drag(control("Weight", 0.25), control("Weight", 0.99));
    EXPECT_EQ(report()["weight"], 5);
    step_until([](double cost) { return cost > 62; });
    drag(control("Weight", 0.9), control("Weight", 0));
    EXPECT_EQ(report()["weight"], 0);
    step_until([](double cost) { return cost < 62; });

    const Report planned = report()["agents"][0];
    press("p");
    const Report agent = wait_until("its arrival", [](const Report& now) {
        return now["agents"][0]["state"] == "arrived";
    })["agents"][0];
    EXPECT_EQ(agent["at"], Report({26, 10}));
    EXPECT_NEAR(agent["cost_paid"].get<double>(),
                planned["cost_paid"].get<double>() + planned["cost_ahead"].get<double>(), 0.1);
    EXPECT_GE(agent["replans"], 5);

    paint("forest", {20, 2}, {24, 2});
    press("ctrl+z");
    save();
    for (int y = 0; y <= 16; ++y) EXPECT_EQ(saved_terrain({14, y}), "wall") << y;
    EXPECT_EQ(saved_terrain({14, 18}), "road");
    EXPECT_EQ(saved_terrain({22, 2}), "grass");
    EXPECT_EQ(open_scene(file).scene.agents.size(), 1U);
    press("ctrl+q");
    EXPECT_EQ(exit_status(), 0);
}

TEST_F(OnAField, ASpawnerIsPlacedUndoneAndTriedInAnExperiment) {
    press("p");
    click(control("Agents"));
    click(control("On meeting"));
    click(control("queue tile by tile"));
    take_out("Spawner");
    // The way is short enough for a wave to be gone before the next comes.
    drag(tile({3, 10}), tile({7, 10}));
    wait_for("spawners", 1);
    press("ctrl+z");
    wait_for("spawners", 0);
    press("ctrl+shift+z");
    press("period");
    wait_until("a wave", [](const Report& now) { return now["agents"].size() == 3; });

    // They are selected as they leave.
    press("ctrl+a");
    press("p");
    wait_until("their leaving", [](const Report& now) { return now["agents"].empty(); });
    click(control("Stop after a total"));
    click(control("Keep as baseline"));
    click(control("Run the experiment"));
    wait_until("a verdict",
               [](const Report& now) { return now["controls"].contains("No clear difference"); });
    wait_for("undo", "Keep a baseline");
    click(control("Close"));
    click(tile({7, 10}), 3);
    wait_for("spawners", 0);
}

TEST_F(OnAField, ACardKeepsClearOfAGoalAndAStrandedAgentIsShownItsWall) {
    press("p");
    paint("wall", {14, 0}, {14, 19});
    take_out("Spawner");
    drag(tile({3, 8}), tile({22, 8}));
    EXPECT_LT(control("Done", 1).x, tile({22, 8}).x);
    press("b");
    EXPECT_FALSE(report()["controls"].contains("Done"));

    press("period");
    click(control("Agents"));
    click(control("Show a stranded agent"));
    const auto zoom = report()["zoom"];
    click(control("Blocker 1"));
    EXPECT_NE(report()["zoom"], zoom);
}

TEST_F(OnAField, AGroupThatCannotReachItsGoalIsToldWhy) {
    press("p");
    paint("wall", {14, 0}, {14, 19});
    click(control("Spawn tool"));
    click(tile({3, 8}), 3);
    click(tile({3, 10}), 3);
    press("ctrl+a");
    press("v");
    click(tile({22, 8}), 3);
    click(control("Agents"));
    click(control("Why is there no route?"));
    wait_until("a blocker",
               [](const Report& now) { return now["controls"].contains("Blocker 1"); });
}

TEST_F(OnAField, AKindOffersItsBodyOnlyWhileAgentsSteer) {
    const auto offers = [](const char* name, bool wanted) {
        return [=](const Report& now) { return now["controls"].contains(name) == wanted; };
    };
    click(control("Agents"));
    click(control("On meeting"));
    click(control("steer round each other"));
    wait_for("undo", "Change how agents share the map");
    click(control("Kinds of agent"));
    click(control("Radius"));
    wait_for("undo", "Change walker");
    click(control("Use the default body"));
    wait_until("the default body", offers("Use the default body", false));
    press("ctrl+z");
    wait_until("its own body", offers("Use the default body", true));
    press("ctrl+z");
    press("ctrl+z");
    wait_until("no body", offers("Radius", false));
}

TEST_F(OnAField, AnAgentIsFollowedOverABridgeAndLetThroughADoor) {
    press("p");
    paint("water", {14, 0}, {14, 19});
    take_out("Bridge");
    drag(tile({10, 10}), tile({18, 10}));
    EXPECT_EQ(report()["links"], 2);
    take_out("Door");
    drag(tile({22, 0}), tile({22, 19}));
    click(control("Done"));
    click(control("Spawn tool"));
    drag(tile({6, 10}), tile({26, 10}), 3);
    press("period");
    EXPECT_EQ(report()["agents"][0]["state"], "stranded");

    click(control("Select tool"));
    click(tile({22, 3}));
    click(control("Done"));
    step_until([](double cost) { return cost > 0; });
    const auto unhindered = report()["agents"][0]["cost_ahead"].get<double>();
    take_out("One-way");
    drag(tile({27, 10}), tile({24, 10}));
    step_until([&](double cost) { return cost > unhindered; });
    press("ctrl+z");

    press("ctrl+a");
    click(control("Agents"));
    click(control("Keep in view"));
    press("p");
    wait_for("level", 1);
    wait_until("its arrival",
               [](const Report& now) { return now["agents"][0]["state"] == "arrived"; });
    EXPECT_EQ(report()["level"], 0);
}

TEST_F(OnAField, ALinkIsClickedOnTwoLevels) {
    click(control("Edit"));
    click(control("Add a level"));
    EXPECT_EQ(report()["level"], 1);
    paint("road", {20, 5}, {24, 5});
    take_out("Link");
    click(tile({22, 5}));
    press("z");
    click(tile({25, 15}));
    click(control("One way"));
    save();
    EXPECT_TRUE(open_scene(file).scene.world.links ==
                (std::vector<Link>{{"link 1", Place{22, 5, 1}, {25, 15}, 10, true}}));
}

TEST_F(OnAField, NoClickReachesTheMapThroughAPanelOrAMenu) {
    drag(control("Brush size"), tile({10, 10}));
    click(control("File"));
    click(tile({20, 15}));
    press("F1");
    wait_for("dialog", "Shortcuts");
    click(tile({1, 19}));
    press("Escape");
    EXPECT_EQ(report()["modified"], false);
    click(tile({1, 19}));
    EXPECT_EQ(report()["modified"], true);
}

TEST_F(OnAField, AnExampleIsShownWholeAndItsSearchIsSteppedByKey) {
    const auto shows_whole = [&](Point last) {
        const Point top = control("Close the hint");
        const Point right = control("Build", 0);
        return tile({0, 0}).y > top.y && tile(last).x < right.x && report()["zoom"] > 30;
    };
    click(control("Debug"));
    click(control("Compare"));
    click(control("Examples"));
    click(control("Textbook wall"));
    click(control("Step through"));
    EXPECT_TRUE(shows_whole({9, 9})) << report();

    control("Open tile 1");
    EXPECT_FALSE(report()["controls"].contains("Open tile 2"));
    press("Next");
    EXPECT_TRUE(report()["controls"].contains("Open tile 2"));
    press("Prior");
    EXPECT_FALSE(report()["controls"].contains("Open tile 2"));
}

TEST_F(OnAField, ABadFileLeavesTheMapAndATableIsAskedAbout) {
    const auto open = [&](const std::string& name, const std::string& bytes) {
        save_file(folder / name, bytes);
        press("ctrl+o");
        control("File name");
        type(name);
        press("Return");
    };
    open("bad.map", "type octile\nheight 2\nwidth 2\nmap\n..\n");
    wait_for("dialog", "Could not open bad.map");
    click(control("OK"));
    EXPECT_EQ(report()["name"], "field.wayfare");

    open("plan.csv", "0,1\n0,0\n");
    click(control("Occupancy"));
    wait_for("name", "plan.csv");
}

TEST_F(OnAField, UnsavedWorkIsAskedAboutAndOutlivesACrash) {
    paint("water", {3, 3}, {8, 3});
    press("ctrl+q");
    click(control("Cancel"));
    wait_until("an autosave", [&](const Report& /*now*/) {
        return std::filesystem::exists(folder / "wayfare/autosave/0.wayfare");
    });
    crash();

    start({file});
    click(control("Recover"));
    wait_for("modified", true);
    press("ctrl+s");
    click(control("Save"));
    click(control("Replace"));
    wait_for("modified", false);
    EXPECT_EQ(saved_terrain({5, 3}), "water");
}

}  // namespace
}  // namespace wayfare::e2e
