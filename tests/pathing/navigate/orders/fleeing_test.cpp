#include "tests/pathing/navigate/orders/squad.hpp"

namespace wayfare::pathing {
namespace {

using Fleeing = WithEveryMover;
WAYFARE_FOR_EVERY_MOVER(Fleeing);

/// A field of 36 x 24, and an alley that leads east from it to a small room.
Grid field_with_alley(int width) {
    Grid grid(70, 24);
    grid.fill({36, 0, 34, 24}, Cost::wall());
    grid.fill({36, 11, 28, width}, Cost{1});
    grid.fill({62, 8, 7, 8}, Cost{1});
    return grid;
}

TEST_P(Fleeing, AFasterRabbitIsNeverCaughtInAFieldWithABlindAlley) {
    for (const auto& [width, distance] : {std::pair(1, 10), {4, 6}}) {
        Squad squad(field_with_alley(width), settings());
        const AgentHandle rabbit = squad.add({30, 11}, 12);
        const AgentHandle wolf = squad.add({24, 11}, 8);
        squad.navigator.give(rabbit, Order::flee({wolf}, distance));
        squad.navigator.follow(wolf, rabbit, 0);
        double nearest = 99;
        int farthest_east = 0;
        for (; squad.frames < 900; squad.frame()) {
            nearest = std::min(nearest, squad.spread());
            farthest_east = std::max(farthest_east, squad.tiles()[0].x);
        }
        EXPECT_GT(nearest, 1.5) << width;
        EXPECT_LT(farthest_east, 40) << width;
    }
}

TEST_P(Fleeing, EndsJustFarEnoughAwayByAWayThatPassesNoThreat) {
    Squad squad(field_with_alley(1), settings());
    const AgentHandle rabbit = squad.add({34, 11}, 8);
    squad.give(Order::flee({}, 9, {{30, 11}, {31, 5}}));
    double nearest = 99;
    for (; squad.frames < 200; squad.frame())
        nearest = std::min(nearest, gap_between(squad.navigator.location(rabbit), {30, 11}));
    EXPECT_GE(nearest, 3.5);
    EXPECT_NEAR(gap_between(squad.navigator.location(rabbit), {30, 11}), 10, 1);
    EXPECT_TRUE(squad.tiles()[0].x < 36 && squad.tiles()[0].y > 11);
    EXPECT_EQ(squad.navigator.status(rabbit).arrival, Arrival{Outcome::reached});
    EXPECT_EQ(squad.count(Event::arrived), 1);
}

TEST_P(Fleeing, OneThatIsCorneredGetsAsFarAsItCanAndStands) {
    Squad squad(text_grid("11111111111"), settings());
    const AgentHandle rabbit = squad.add({3, 0}, 8);
    squad.give(Order::flee({}, 7, {{5, 0}}));
    squad.run(90);
    EXPECT_EQ(squad.tiles()[0], (Point{0, 0}));
    EXPECT_EQ(squad.navigator.status(rabbit).arrival, Arrival{Outcome::nearest});
    const Work before = squad.work;
    squad.run(60);
    EXPECT_LT(squad.work - before, 30);
}

TEST_P(Fleeing, GoesForThreatsAcrossAWallOrAtTheOtherEndOfStairs) {
    Grid map(30, 20);
    map.fill({10, 0, 1, 20}, Cost::wall());
    map.set_levels(2);
    map.fill(on_level(Rect{0, 0, 30, 20}, 1), Cost{1});
    map.set_links({{{7, 10}, Place{7, 10, 1}}});
    Squad squad(map, settings());
    squad.add({12, 10}, 8);
    squad.add(Place{8, 10, 1}, 8);
    squad.give(Order::flee({}, 8, {{9, 10}}));
    squad.run_to_the_end(120);
    EXPECT_GE(gap_between(centre_of(squad.tiles()[0]), {9, 10}), 8);
    EXPECT_GE(gap_between(centre_of(squad.tiles()[1]), centre_of(Place{7, 10, 1})), 5);
}

TEST(Herds, AHundredThatFleeTheSameWolvesShareTheWork) {
    const auto work_for = [](int rabbits) {
        Squad squad(Grid(100, 100), {.search = {Algorithm::astar}});
        const std::vector wolves{squad.navigator.add({{48, 48}, 3}),
                                 squad.navigator.add({{54, 52}, 3})};
        squad.navigator.patrol(wolves[0], {{45, 48}, {55, 48}});
        for (int i = 0; i < rabbits; ++i) squad.add({46 + i % 10, 47 + i / 10}, 6);
        squad.give(Order::flee(wolves, 16));
        squad.run(300);
        for (const AgentHandle rabbit : squad.agents)
            EXPECT_GE(gap_between(squad.navigator.location(rabbit), {54, 52}), 15.5);
        return squad.work;
    };
    EXPECT_LT(work_for(100), 4 * work_for(1));
}

TEST_P(Fleeing, AWandererStaysNearHomeAndRunsFromWhatComesNear) {
    Squad squad(Grid(50, 30), settings());
    squad.grid.fill({22, 5, 1, 20}, Cost::wall());
    const Goal home = Goal({20, 15}).within(5);
    const AgentHandle wolf = squad.navigator.add({{2, 15}, 2});
    Order order = Order::wander(home);
    order.agents = {wolf};
    order.distance = 6;
    const AgentHandle deer = squad.add({10, 3}, 6);
    squad.give(order);
    squad.run(200);
    std::set<Point> seen;
    for (; squad.frames < 1100; squad.frame()) seen.insert(squad.tiles()[0]);
    EXPECT_GT(seen.size(), 8U);
    for (const Point tile : seen)
        EXPECT_TRUE(tile.x < 22 && home.within(6).contains(squad.grid, tile)) << tile;

    squad.navigator.send(wolf, {19, 15});
    double nearest = 99;
    for (; squad.frames < 1900; squad.frame())
        nearest = std::min(
            nearest, gap_between(squad.navigator.location(deer), squad.navigator.location(wolf)));
    EXPECT_GT(nearest, 3.5);
    squad.navigator.remove(wolf);
    squad.run(500);
    EXPECT_TRUE(home.within(6).contains(squad.grid, squad.tiles()[0]));
}

}  // namespace
}  // namespace wayfare::pathing
