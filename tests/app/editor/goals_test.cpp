#include <optional>

#include "engine/study/route_explainer.hpp"
#include "tests/app/editor/editing.hpp"

namespace wayfare {
namespace {

using pathing::Goal;

/// One agent, at 1,1.
class EditingGoals : public Editing {
protected:
    EditingGoals() { make(command::Spawn{.at = Point{1, 1}, .to = Point{1, 1}, .speed = 100}); }

    Goal goal() const { return editor.simulation().orders_of(0).at(0).goal; }

    AgentView at_the_end() {
        for (int tick = 0; tick < 90; ++tick) editor.playback().tick();
        return editor.simulation().agent(0);
    }
};

TEST_F(EditingGoals, UndoAndRedoBringBackAGoalWithItsRangeAndSight) {
    const Goal several = Goal::any_of({{14, 1}, {9, 1}}).in_sight(2);
    const Goal area = Goal::area({12, 0, 3, 3});
    make(command::Give{.order = Order::go(several)});
    make(command::Give{.order = Order::go(area)});
    document.undo();
    EXPECT_TRUE(goal() == several);
    const AgentView agent = at_the_end();
    EXPECT_TRUE(agent.tile == (Point{7, 1}));
    EXPECT_TRUE(agent.arrival == (pathing::Arrival{pathing::Outcome::reached, 1}));
    document.redo();
    EXPECT_TRUE(goal() == area);
    EXPECT_TRUE(at_the_end().tile == (Point{12, 1}));
}

TEST_F(EditingGoals, AResizeMovesAndCropsAnAreaUntilItIsUndone) {
    const Goal area = Goal::area({10, 0, 6, 8}).within(2);
    make(command::Give{.order = Order::go(area)});
    make(command::Resize{{-2, 0, 14, 4}});
    EXPECT_TRUE(goal() == Goal::area({12, 0, 2, 4}).within(2));
    EXPECT_TRUE(at_the_end().tile == (Point{10, 1}));
    document.undo();
    EXPECT_TRUE(goal() == area);
}

TEST_F(EditingGoals, AResizeDropsTheGoalsThatFallOffWhileOthersAreLeft) {
    const Goal several = Goal::any_of({{1, 7}, {12, 1}, {13, 1}});
    make(command::Give{.order = Order::go(several)});
    make(command::Resize{{0, 0, 16, 4}});
    EXPECT_TRUE(at_the_end().tile == (Point{12, 1}));
    document.undo();
    EXPECT_TRUE(goal() == several);
}

TEST_F(EditingGoals, GoalsGoWithTheirLevelAndComeBackWithIt) {
    make(command::AddLevel{});
    const Goal several = Goal::any_of({on_level(Point{2, 2}, 1), {9, 1}});
    make(command::Give{.order = Order::go(several)});
    make(command::RemoveLevel{});
    EXPECT_TRUE(at_the_end().tile == (Point{9, 1}));
    document.undo();
    EXPECT_TRUE(goal() == several);

    const Goal upstairs = Goal::area(on_level(Rect{2, 2, 3, 3}, 1));
    make(command::Give{.order = Order::go(upstairs)});
    make(command::RemoveLevel{});
    EXPECT_EQ(at_the_end().arrival.value().outcome, pathing::Outcome::stopped);
    document.undo();
    EXPECT_TRUE(goal() == upstairs);
}

TEST_F(EditingGoals, ARouteThatEndsInRangeOfItsGoalIsExplainedAsTheBest) {
    for (const Goal& wide : {Goal(Point{15, 1}).within(3), Goal::any_of({{15, 7}, {13, 1}})}) {
        make(command::Give{.order = Order::go(wide)});
        for (int tick = 0; tick < 2; ++tick) editor.playback().tick();
        RouteExplainer explainer(editor.simulation(), 0);
        explainer.advance(pathing::unlimited);
        EXPECT_EQ(explainer.explanation().value().cause, Cause::direct);
    }
}

TEST_F(EditingGoals, AnAgentLooksAgainWhenATerrainStopsBlockingSight) {
    make(command::Paint{{{8, 0, 1, 8}}, "wall"});
    make(command::Give{.order = Order::go(Goal(Point{10, 1}).in_sight(5))});
    EXPECT_EQ(at_the_end().state, AgentState::stranded);
    Terrain glass = editor.world().palette[*find_terrain(editor.world().palette, "wall")];
    glass.blocks_sight = false;
    make(command::SetTerrain{"wall", glass});
    EXPECT_TRUE(at_the_end().tile == (Point{5, 1}));
    document.undo();
    make(command::Give{.order = Order::go(Goal(Point{10, 2}).in_sight(5))});
    EXPECT_EQ(at_the_end().state, AgentState::stranded);
}

}  // namespace
}  // namespace wayfare
