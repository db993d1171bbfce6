#include <gtest/gtest.h>

#include <cmath>

#include "pathing/stage/stage.hpp"
#include "tests/support/maps.hpp"

namespace wayfare::pathing {
namespace {

Stage keeping_apart_on(Grid grid) {
    return Stage(
        Pack{.kinds = {{"walker", 12, std::make_shared<Grid>(std::move(grid))}}, .crowds = true});
}

void run_stage(Stage& stage, int frames) {
    while (frames-- > 0) stage.advance(1.0 / 60);
}

TEST(KeepingApart, DrawsNobodyPastAShutDoor) {
    Grid grid(12, 5);
    grid.set_doors({{{6, 0, 1, 5}, true, Timetable{1, 10, 1}}});
    Stage stage = keeping_apart_on(std::move(grid));
    stage.spawn({.count = 40, .at = Point{1, 2}, .to = Point{10, 2}});
    for (int frame = 0; frame < 400; ++frame) {
        run_stage(stage, 1);
        for (const AgentHandle agent : stage.agents()) ASSERT_LE(stage.location(agent).x, 5.2);
    }
}

TEST(KeepingApart, DrawsNoPartOfABodyInAWallOrBehindOne) {
    Stage stage = keeping_apart_on(support::text_grid("111#111/111#111/111#111/111#111/1111111"));
    stage.spawn({.count = 60, .at = Point{0, 0}, .to = Point{2, 0}});
    for (int frame = 0; frame < 300; ++frame) {
        run_stage(stage, 1);
        for (const AgentHandle agent : stage.agents()) {
            const Location at = stage.location(agent);
            ASSERT_TRUE(at.x >= -0.17 && at.y >= -0.17 && at.y <= 4.17);
            ASSERT_TRUE(at.x <= 2.17 || at.y >= 3.83);
        }
    }
}

TEST(KeepingApart, LetsNoCrowdCarryAnotherAgentFromItsGoal) {
    Stage stage = keeping_apart_on(Grid(20, 20));
    const AgentHandle loner = stage.spawn({.at = Point{11, 10}, .to = Point{11, 10}}).front();
    stage.spawn({.count = 100, .at = Point{2, 10}, .to = Point{10, 10}});
    run_stage(stage, 400);
    EXPECT_LE(std::hypot(stage.location(loner).x - 11, stage.location(loner).y - 10), 0.45);
}

TEST(KeepingApart, ShiftsNobodyWhoHoldsOrIsPaused) {
    Stage stage = keeping_apart_on(Grid(20, 5));
    const AgentHandle guard = stage.add(0, {8, 2}, 12);
    const AgentHandle paused = stage.add(0, {12, 2}, 12);
    stage.navigator().hold(guard);
    stage.navigator().set_paused(paused, true);
    stage.spawn({.count = 20, .at = Point{0, 2}, .to = Point{19, 2}});
    for (int frame = 0; frame < 100; ++frame) {
        run_stage(stage, 1);
        ASSERT_EQ(stage.location(guard), (Location{8, 2}));
        ASSERT_EQ(stage.location(paused), (Location{12, 2}));
    }
}

TEST(Leaving, WaitsForAShutDoorBeforeTheGoal) {
    Grid grid(7, 1);
    grid.set_doors({{{5, 0, 1, 1}, true, Timetable{0.5, 5, 0.5}}});
    Stage stage(Pack{{.solid = true}, 1000, {{"walker", 12, std::make_shared<Grid>(grid)}}});
    stage.spawn({.at = Point{0, 0}, .to = Point{6, 0}, .afterwards = Afterwards::leaves});
    run_stage(stage, 290);
    EXPECT_EQ(stage.agents().size(), 1U);
    run_stage(stage, 40);
    EXPECT_TRUE(stage.agents().empty());
}

}  // namespace
}  // namespace wayfare::pathing
