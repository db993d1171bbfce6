#include "app/editor/experiment_study.hpp"
#include "app/tools/spawner_tool.hpp"
#include "tests/app/editor/editing.hpp"
#include "tests/engine/study/gates.hpp"

namespace wayfare {
namespace {

TEST_F(Editing, AnExperimentRunsTheCrowdThatHasLeftAndUndoSurvivesIt) {
    ExperimentStudy& study = editor.add_feature<ExperimentStudy>(editor);
    editor.open({support::crowd_at_a_gate(), 1}, {"gate"});
    run_frames(300);
    ASSERT_EQ(editor.simulation().agent_count(), 0U);
    study.keep_baseline();
    document.finish_edit();
    make(command::Paint{.rects = {{7, 0, 1, 5}}, .terrain = "road"});

    study.begin({});
    study.cancel();
    EXPECT_FALSE(study.is_busy());
    study.begin({});
    while (study.is_busy()) run_frames(1);
    EXPECT_EQ(study.findings().value().comparison.verdict, Effect::better);
    EXPECT_FALSE(study.is_outdated());

    const Scene saved = document.scene();
    document.undo();
    EXPECT_TRUE(study.is_outdated());
    EXPECT_TRUE(editor.world() == support::crowd_at_a_gate().world);
    document.undo();
    EXPECT_FALSE(editor.annotations().baseline);

    // A later baseline of the saved scene still has the crowd.
    editor.open({saved, 1}, {"gate"});
    study.keep_baseline();
    EXPECT_TRUE(editor.annotations().baseline->scene->world == saved.world);
    EXPECT_EQ(editor.annotations().baseline->scene->agents.size(), 20U);
}

TEST_F(Editing, TheSpawnerToolMarksAnAreaAndAddsMovesAndRemovesExits) {
    SpawnerChoice chosen;
    add_spawner_tool(editor, chosen);
    Tool& tool = editor.toolbox().chosen();
    const auto drag = [&](Point from, Point to, bool secondary = false) {
        tool.press({centre_of(from), from, 0, secondary});
        tool.release({centre_of(to), to, 0, secondary});
    };
    const std::vector<Spawner>& all = editor.world().spawners;
    drag({1, 1}, {14, 1});
    chosen.next = SpawnerChoice::Next::start_area;
    drag({2, 2}, {-3, 4});
    EXPECT_EQ(all.at(0).start(), (Rect{0, 2, 3, 3}));
    drag({1, 3}, {5, 7});
    EXPECT_EQ(all[0].start(), (Rect{4, 5, 3, 3}));

    chosen.next = SpawnerChoice::Next::exit;
    drag({14, 6}, {14, 6});
    drag({14, 6}, {12, 6});
    EXPECT_EQ(all[0].exits(), (std::vector<Point>{{14, 1}, {12, 6}}));
    drag({14, 1}, {14, 1}, true);
    EXPECT_EQ(all[0].exits(), (std::vector<Point>{{12, 6}}));
    drag({12, 6}, {12, 6}, true);
    EXPECT_TRUE(all.empty());
}

}  // namespace
}  // namespace wayfare
