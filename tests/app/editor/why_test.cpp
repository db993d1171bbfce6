#include "app/editor/advice.hpp"
#include "app/overlays/blocker_study.hpp"
#include "app/overlays/route_study.hpp"
#include "app/overlays/sealed_study.hpp"
#include "tests/app/editor/editing.hpp"

namespace wayfare {
namespace {

TEST_F(Editing, TheBlockersFollowEditsAndOutliveNoKind) {
    BlockerStudy& study = editor.add_feature<BlockerStudy>(editor);
    make(command::Paint{{{8, 0, 2, 8}}, "wall"});
    make(command::Spawn{.at = Point{1, 1}, .to = Point{14, 1}, .kind = "cart"});
    run_frames(3);
    const auto blockers = [&] {
        do {
            study.keep_showing(cut_off_trip(editor.simulation(), 0).value());
            run_frames(1);
        } while (study.is_busy());
        return study.findings()->blockers.tiles.size();
    };
    EXPECT_EQ(blockers(), 4U);
    make(command::Paint{{{8, 5, 2, 1}}, "road"});
    EXPECT_EQ(blockers(), 2U);
    EXPECT_EQ(study.findings()->diagnosis.gap.size(), 2U);

    study.keep_showing(cut_off_trip(editor.simulation(), 0).value());
    make(command::RemoveKind{"cart"});
    run_frames(1);
    EXPECT_FALSE(study.findings());
}

TEST_F(Editing, SealedAreasAreFoundForAKindWithNoAgentsAndFollowADoor) {
    SealedStudy& study = editor.add_feature<SealedStudy>(editor);
    make(command::Paint{{{12, 0, 1, 7}}, "wall"});
    const auto areas = [&](KindId kind) {
        study.ask(SealedStudy::Question{kind});
        do run_frames(1);
        while (study.is_busy());
        return study.answer()->areas.size();
    };
    EXPECT_EQ(areas(1), 1U);
    EXPECT_EQ(areas(0), 0U);
    make(command::SetDoor{"gate", {"gate", {12, 7, 1, 1}, 0, false}});
    EXPECT_EQ(areas(0), 1U);
}

TEST_F(Editing, TheMarkersRouteIsExplainedAgainAfterAnEdit) {
    const MarkerSearch& markers = editor.add_feature<MarkerSearch>(editor);
    RouteStudy& study = editor.add_feature<RouteStudy>(editor, markers);
    document.annotate("Place", [](Annotations& placed) { placed = {Point{0, 0}, Point{10, 0}}; });
    const auto cause = [&] {
        do {
            study.keep_showing(RouteStudy::Subject::markers);
            run_frames(1);
        } while (markers.is_busy() || study.is_busy());
        return study.explanation().value().cause;
    };
    EXPECT_EQ(cause(), Cause::direct);
    make(command::Paint{{{5, 0, 1, 3}}, "wall"});
    EXPECT_EQ(cause(), Cause::walls);
}

TEST_F(Editing, ASettingThatWouldDoNothingSaysWhy) {
    std::vector<Kind> kinds = standard_kinds();
    EXPECT_FALSE(lack_of_effect("smoothing", {}, kinds));
    EXPECT_TRUE(lack_of_effect("smoothing", {.solid = true}, kinds));
    kinds.back().body.passes_through = true;
    EXPECT_FALSE(lack_of_effect("smoothing", {.solid = true}, kinds));
    EXPECT_TRUE(lack_of_effect("smoothing", {.steer = true}, kinds));
    EXPECT_TRUE(lack_of_effect("heuristic", {{.algorithm = pathing::Algorithm::dijkstra}}, kinds));
    EXPECT_TRUE(lack_of_effect("weighting", {}, kinds));
    EXPECT_FALSE(lack_of_effect("weighting", {{.weight = 2}}, kinds));
}

}  // namespace
}  // namespace wayfare
