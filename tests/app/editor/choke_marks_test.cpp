#include "app/overlays/choke_marks.hpp"

#include "app/overlays/choke_study.hpp"
#include "tests/app/editor/editing.hpp"
#include "tests/engine/study/gates.hpp"

namespace wayfare {
namespace {

TEST_F(Editing, AChokeIsMarkedOnEveryLevelFromWhichItIsSeen) {
    make(command::AddLevel{});
    make(command::AddLevel{});
    make(command::Paint{.rects = {{0, 0, 8, 8}}, .terrain = "grass", .level = 1});
    const Point top = Place{2, 2, 1};
    make(command::SetLink{"stairs", {"stairs", top, {2, 6}, 4}});
    const auto marks_of = [&](const Choke& choke) {
        std::vector<std::optional<Point>> marks;
        for (const int level : {0, 1, 2}) marks.push_back(mark_of(choke, editor.world(), level));
        return marks;
    };
    using Marks = std::vector<std::optional<Point>>;
    const std::optional<Point> none;

    EXPECT_EQ(marks_of({{12, 3}}), (Marks{Place{12, 3, 0}, Place{12, 3, 1}, Place{12, 3, 2}}));
    EXPECT_EQ(marks_of({{4, 3}}), (Marks{Point{4, 3}, none, none}));
    EXPECT_EQ(marks_of({top}), (Marks{none, top, Place{2, 2, 2}}));
    EXPECT_EQ(marks_of({.at = top, .cause = pathing::QueueCause::link}),
              (Marks{Point{2, 6}, top, Place{2, 2, 2}}));
    EXPECT_EQ(marks_of({Place{4, 3, 5}}), (Marks{none, none, none}));
}

TEST_F(Editing, AChokeTakesTheNameOfItsStairsOrDoor) {
    make(command::AddLevel{});
    make(command::SetLink{"", {"north stairs, lane 2", Place{2, 2, 1}, {2, 6}, 4}});
    make(command::SetDoor{"", {"gate", {9, 3, 1, 3}}});
    EXPECT_EQ(name_of_choke(Place{2, 2, 1}, editor.world()), "north stairs");
    EXPECT_EQ(name_of_choke({2, 6}, editor.world()), "north stairs");
    EXPECT_EQ(name_of_choke({9, 4}, editor.world()), "gate");
    EXPECT_EQ(name_of_choke(Place{9, 4, 1}, editor.world()), "9,4,1");
}

TEST_F(Editing, ACuredChokeIsListedAsOutdatedUntilTheCountStartsAfresh) {
    ChokeStudy& study = editor.add_feature<ChokeStudy>(editor);
    editor.open({support::crowd_at_a_gate(), 1}, {"gate"});
    run_frames(360);
    ASSERT_EQ(study.chokes().size(), 1U);
    EXPECT_EQ(study.chokes()[0].lost, editor.simulation().chokes().worst(1)[0].lost);
    EXPECT_FALSE(study.is_outdated());

    make(command::Paint{.rects = {{7, 0, 1, 5}}, .terrain = "road"});
    EXPECT_TRUE(study.is_outdated());
    study.count_afresh();
    run_frames(60);
    EXPECT_TRUE(study.chokes().empty());
    EXPECT_FALSE(study.is_outdated());
}

TEST_F(Editing, ChokesAreNotDrawnUntilTheyAreAskedFor) {
    const ChokeStudy& study = editor.add_feature<ChokeStudy>(editor);
    make(command::Set{{"solid", true}});
    run_frames(2);
    EXPECT_FALSE(study.is_drawn());
}

}  // namespace
}  // namespace wayfare
