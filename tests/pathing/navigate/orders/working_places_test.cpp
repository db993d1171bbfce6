#include "tests/pathing/navigate/orders/squad.hpp"

namespace wayfare::pathing {
namespace {

using WorkingPlaces = WithEveryMover;
WAYFARE_FOR_EVERY_MOVER(WorkingPlaces);

TEST_P(WorkingPlaces, TwelveBuildersStandOnTwelveTilesThatTouchTheBuilding) {
    constexpr Rect building{24, 10, 3, 3};
    Squad squad(Grid(34, 24), settings());
    squad.grid.fill(building, Cost::wall());
    squad.add_block({2, 10}, 12);
    squad.give(Order::go(Goal::area(building).within(1.5)));
    squad.run_to_the_end(560);
    EXPECT_TRUE(squad.stand_apart());
    EXPECT_EQ(enclosing(squad.box(), building.grown(1)), building.grown(1));
    EXPECT_EQ(squad.count(Event::arrived), 12);
    EXPECT_LT(squad.walked, 12 * 26);
}

TEST_P(WorkingPlaces, MoreBuildersThanPlacesFillThemAllAndComeToRest) {
    constexpr Rect building{14, 10, 1, 1};
    Squad squad(Grid(24, 24), settings());
    squad.grid.fill(building, Cost::wall());
    squad.add_block({2, 9}, 18);
    squad.give(Order::go(Goal::area(building).within(1.5)));
    squad.run_to_the_end(900);
    std::set<Point> filled;
    std::ranges::copy_if(squad.tiles(), std::inserter(filled, filled.end()),
                         [&](Point tile) { return building.grown(1).contains(tile); });
    EXPECT_GE(filled.size(), settings().steer ? 7U : 8U);
}

TEST_P(WorkingPlaces, ArchersSpreadAlongTheEdgeOfTheirRangeFromAMovingTarget) {
    Squad squad(Grid(60, 30), settings());
    const AgentHandle target = squad.navigator.add({{22, 15}, 2});
    squad.navigator.send(target, {40, 15});
    // They can shoot across water.
    squad.grid.fill({36, 11, 1, 3}, Cost::wall());
    squad.grid.set_sight({36, 11, 1, 3}, Sight::clear);
    squad.add_block({2, 14}, 10);
    squad.give(Order::follow(target, 6, true));
    squad.run(800);
    EXPECT_TRUE(squad.stand_apart());
    for (const AgentHandle archer : squad.agents) {
        EXPECT_NEAR(gap_between(centre_of(squad.navigator.tile(archer)), {40, 15}), 5.2, 0.81);
        EXPECT_EQ(squad.navigator.status(archer).state, AgentState::arrived);
    }
    EXPECT_LT(squad.walked, 10 * 50);
}

TEST_P(WorkingPlaces, APlaceThatIsWalledUpIsExchangedForAnother) {
    Squad squad(Grid(24, 16), settings());
    squad.add_block({2, 8}, 4);
    squad.give(Order::go(Goal({16, 8}).within(2)));
    while (squad.box().right() < 13) squad.frame();
    squad.grid.fill({14, 6, 2, 5}, Cost::wall());
    squad.run_to_the_end(500);
    EXPECT_TRUE(squad.stand_apart());
    for (const Point tile : squad.tiles()) EXPECT_LE(gap_between(centre_of(tile), {16, 8}), 2);
}

}  // namespace
}  // namespace wayfare::pathing
