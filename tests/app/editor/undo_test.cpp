#include "app/editor/area_selection.hpp"
#include "app/editor/recorder.hpp"
#include "app/editor/sharing.hpp"
#include "app/tools/pin_tool.hpp"
#include "engine/formats/native.hpp"
#include "engine/sim/building.hpp"
#include "engine/sim/stairs.hpp"
#include "engine/world/generate.hpp"
#include "tests/app/editor/editing.hpp"
#include "tests/engine/sim/turmoil.hpp"

namespace wayfare {
namespace {

/// Some edit of any sort, as the window makes them. It may be refused.
void edit_at_random(support::Dice& dice, Editor& editor, AreaSelection& selection) {
    const Simulation& simulation = editor.simulation();
    const World& world = editor.world();
    const Rect area =
        support::random_area(dice, world.map.bounds(dice.roll(0, world.map.levels() - 1)));
    const Terrain terrain = world.palette[dice.roll(0, static_cast<int>(world.palette.size()) - 1)];
    const Kind kind =
        simulation.kinds()[dice.roll(0, static_cast<int>(simulation.kinds().size()) - 1)];
    const Point by{dice.roll(-4, 4), dice.roll(-4, 4)};
    const std::string name = std::to_string(dice.roll(0, 99));
    const auto edit = [&](const Command& command) { editor.edit(command); };
    switch (dice.roll(0, 22)) {
        case 0:
            return edit(command::Paint{{area}, terrain.name, Cost{3}});
        case 1:
            return edit(command::RemoveTerrain{terrain.name});
        case 2:
            return edit(command::SetTerrain{terrain.name, {name, {}, Cost{2}}});
        case 3:
            return edit(command::RemoveKind{kind.name});
        case 4:
            return edit(command::SetKind{by.x > 0 ? kind.name : name,
                                         {.name = name,
                                          .speed = 20,
                                          .width = 2,
                                          .costs = {{terrain.name, Cost{4}}},
                                          .body = support::random_body(dice)}});
        case 5:
            return edit(support::set_to(support::random_settings(dice)));
        case 6:
            return edit(
                command::Set{{"guide_memory", 16}, {"solid", by.x > 0}, {"steer", by.y > 0}});
        case 7:
            return edit(command::Resize{{by.x, by.y, dice.roll(12, 24), dice.roll(12, 24)}});
        case 8:
            return edit(command::Spawn{.count = 3,
                                       .roam = Roaming::anywhere,
                                       .kind = kind.name,
                                       .not_in = by.x > 0 ? Shape{area.grown(5)} : Shape{}});
        case 9: {
            command::SetSpawner set = support::random_spawner(dice, simulation, name);
            set.spawner.kind = kind.name;
            return edit(set);
        }
        case 10:
            return editor.document().annotate("", [&](Annotations& placed) {
                placed.pins.push_back(*(placed.goal = Point{area.x, area.y}));
                placed.pin_use = PinUse::range;
                placed.pin_range += 1;
            });
        case 11:
            selection.select(area.grown(3));
            return selection.move(by, by.x > 2);
        case 12:
            selection.select(area.grown(3));
            return selection.turn("", &Clip::rotate_left);
        case 13:
        case 14:
        case 15:
            if (simulation.agent_count() > 0) edit(random_order(dice, simulation, 0));
            return;
        case 20:
            editor.document().edit("", room(world, area.grown(2), by.x > 0));
            return;
        case 21:
            editor.document().edit("", fitting(world, {name, on_level(area, 0), level_of(area)}));
            return;
        case 22:
            for (const Link& lane :
                 stairs(world, {area.x, area.y}, Point{area.x, area.y} + by, false))
                edit(command::SetLink{lane.name, lane});
            return;
        default:
            editor.document().edit("", random_building_work(dice, simulation));
    }
}

/// Undo keeps what the lists of passages hold, but not their order.
Scene by_name(Scene scene) {
    std::ranges::sort(scene.world.links, {}, &Link::name);
    std::ranges::sort(scene.world.doors, {}, &Door::name);
    std::ranges::sort(scene.world.spawners, {}, &Spawner::name);
    return scene;
}

Scene small_country(unsigned seed) {
    Scene scene{generate(Landscape::countryside, 20, 20, seed)};
    scene.world.towns = {{2, 3}, {17, 15}};
    return scene;
}

TEST_F(Editing, UndoAndRedoPassThroughEveryEarlierScene) {
    AreaSelection& selection = editor.add_feature<AreaSelection>(editor);
    support::for_each_seed(6, [&](unsigned seed) {
        support::Dice dice(seed);
        editor.open({small_country(seed), 1}, {"country"});
        // With no tick, no agent has reason to move, unless it is painted over.
        const auto seen = [&] {
            Scene scene = by_name(document.scene());
            for (SavedAgent& agent : scene.agents) {
                agent.at = {};
                agent.walled_in = false;
                // With any other order, its goal is the tile that it stands on.
                if (agent.orders->all.front().type != OrderType::go) agent.goal = {};
            }
            return scene;
        };
        std::vector<Scene> scenes{seen()};
        for (int step = 0; step < 80; ++step) {
            document.mark_saved("a");
            edit_at_random(dice, editor, selection);
            document.finish_edit();
            ASSERT_TRUE(document.modified() || seen() == scenes.back()) << step;
            if (document.modified()) scenes.push_back(seen());
            ASSERT_TRUE(read_native({"a", write_native(document.scene())}, {}).scene ==
                        document.scene());
        }
        for (auto scene = scenes.rbegin(); scene != scenes.rend(); ++scene, document.undo())
            ASSERT_TRUE(seen() == *scene)
                << "before undoing, with " << document.to_redo().value_or("") << " undone";
        for (auto scene = scenes.begin(); scene != scenes.end(); ++scene, document.redo())
            ASSERT_TRUE(seen() == *scene) << document.to_undo().value_or("") << " was redone";
    });
}

TEST_F(Editing, ARunWithEditsUndoAndRedoIsReplayedFromItsFiles) {
    AreaSelection& selection = editor.add_feature<AreaSelection>(editor);
    Recorder& recorder = editor.add_feature<Recorder>(editor);
    support::for_each_seed(6, [&](unsigned seed) {
        support::Dice dice(seed);
        editor.open({small_country(seed), 1}, {"country"});
        make(command::Spawn{.count = 20, .roam = Roaming::anywhere});
        recorder.record(folder / "run.wayfare");
        finish_work();
        for (int step = 0; step < 100; ++step) {
            edit_at_random(dice, editor, selection);
            document.finish_edit();
            for (int times = dice.roll(-6, 3); times > 0; --times) document.undo();
            if (dice.roll(0, 1) == 0) document.redo();
            for (int ticks = dice.roll(0, 3); ticks > 0; --ticks) editor.playback().tick();
        }
        recorder.stop();
        EXPECT_TRUE(recorder.holds_the_work());

        recorder.replay();
        finish_work();
        while (recorder.mode() == Recorder::Mode::replaying) editor.playback().tick();
        EXPECT_EQ(recorder.verdict().value().tone, Tone::good);
        EXPECT_EQ(document.name(), "country");
    });
}

TEST_F(Editing, RemovedAgentsComeBackWhereTheyStoodWithTheirNumbersAndFollowers) {
    make(command::Spawn{.count = 3, .to = Point{15, 7}});
    make(command::Give{{{2}}, Order::follow(naming(0))});
    run_frames(20);
    const std::vector<SavedAgent> before = editor.simulation().saved_agents();

    make(command::Remove{{{0, 1}}});
    EXPECT_EQ(document.to_undo(), "Remove 2 agents");
    document.undo();
    for (const int i : {0, 1}) EXPECT_TRUE(editor.simulation().saved_agents().at(i) == before[i]);
    EXPECT_EQ(editor.simulation().orders_of(2).at(0).agents.at(0).index, 0U);
    run_frames(300);
    EXPECT_EQ(editor.simulation().find_agent(0)->state, AgentState::arrived);
}

TEST_F(Editing, ARemovedTerrainComesBackInItsPlaceWithItsTilesAndTheKindsCosts) {
    make(command::Paint{{{2, 2, 1, 1}}, "forest"});
    const Scene before = document.scene();
    make(command::RemoveTerrain{"forest"});
    document.undo();
    EXPECT_TRUE(document.scene() == before);
}

TEST_F(Editing, ARemovedLevelComesBackIntoViewWithItsMarkersAndPins) {
    make(command::AddLevel{});
    editor.view().go_to_level(1);
    document.annotate("", [](Annotations& placed) {
        placed = {Place{1, 1, 1}, Place{2, 2, 1}, {Place{3, 3, 1}}};
    });
    document.finish_edit();
    const Annotations before = document.annotations();
    make(command::RemoveLevel{});
    for (int times = 0; times < 2; ++times, document.redo()) {
        EXPECT_TRUE(document.annotations() == Annotations{});
        document.undo();
        EXPECT_TRUE(document.annotations() == before);
        EXPECT_EQ(editor.view().camera().level, 1);
    }
}

TEST_F(Editing, APinThatIsPutOnAirLiesOnTheFloorBelowAndIsRemovedFromAbove) {
    make(command::AddLevel{});
    Tool& tool = add_pin_tool(editor);
    const auto over = [](Point tile, bool secondary = false) {
        return Pointer{centre_of(on_level(tile, 1)), on_level(tile, 1), 0, secondary};
    };
    tool.press(over({3, 3}));
    EXPECT_EQ(spell(editor.annotations().pins.at(0)), "3,3");
    tool.drag(over({5, 4}));
    EXPECT_EQ(spell(editor.annotations().pins.at(0)), "5,4");
    tool.press(over({5, 4}, true));
    EXPECT_TRUE(editor.annotations().pins.empty());
}

TEST_F(Editing, AChangedWeightIsUnsavedWorkUntilItIsUndone) {
    editor.change_settings({{"weight", 2}});
    EXPECT_TRUE(document.modified());
    EXPECT_EQ(document.to_undo(), "Change the weight");
    document.undo();
    EXPECT_FALSE(document.modified());
    EXPECT_EQ(editor.simulation().settings().search.weight, 1);
}

TEST_F(Editing, EachWayToShareTheMapIsOneEditFromEveryOther) {
    const auto sharing = [&] { return sharing_of(editor.simulation().settings()); };
    const auto all = {Sharing::pass_through, Sharing::keep_apart, Sharing::tile_by_tile,
                      Sharing::steer};
    make(command::Spawn{.count = 9});
    for (const Sharing from : all) {
        make(change_to(from));
        for (const Sharing to : all) {
            if (to == from) continue;
            make(change_to(to));
            run_frames(2);
            EXPECT_EQ(sharing(), to);
            EXPECT_EQ(document.to_undo(), "Change how agents share the map");
            document.undo();
            EXPECT_EQ(sharing(), from);
        }
    }
}

TEST_F(Editing, AGoalThatACropCutOffComesBack) {
    make(command::Spawn{.at = Point{5, 5}, .to = Point{5, 0}});
    make(command::Resize{{0, 3, 16, 5}});
    document.undo();
    EXPECT_EQ(spell(editor.simulation().agent(0).goal), "5,0");
}

TEST_F(Editing, ATimedDoorKeepsItsTimeThroughAResize) {
    make(command::SetDoor{"gate", {"gate", {8, 0, 1, 8}, 0, false, Timetable{60, 200}}});
    make(command::Spawn{.at = Point{7, 3}, .to = Point{9, 3}});
    run_frames(150);
    make(command::Resize{{0, 0, 20, 8}});
    run_frames(45);
    EXPECT_LT(editor.simulation().agent(0).tile.x, 8);
    run_frames(45);
    EXPECT_EQ(editor.simulation().agent(0).state, AgentState::arrived);
}

TEST_F(Editing, RunningAgainKeepsTheEditsOfTheMapToUndo) {
    make(command::Paint{{{2, 2, 1, 1}}, "wall"});
    make(command::Spawn{});
    document.restart({document.scene(), 1});
    EXPECT_EQ(document.to_undo(), "Paint wall");
}

}  // namespace
}  // namespace wayfare
