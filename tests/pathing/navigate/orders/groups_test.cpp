#include "tests/pathing/navigate/orders/squad.hpp"

namespace wayfare::pathing {
namespace {

using Groups = WithEveryMover;
WAYFARE_FOR_EVERY_MOVER(Groups);

/// A river from x = 25 to 30, with a bridge that is one tile wide at y = 20.
Grid river() {
    Grid grid(70, 30);
    grid.fill({25, 0, 6, 30}, Cost::wall());
    grid.fill({25, 20, 6, 1}, Cost{1});
    return grid;
}

TEST_P(Groups, KeepTheirShapeAtTheSlowestOnesPaceForOneSearch) {
    Squad squad(Grid(70, 50), settings());
    squad.add_block({4, 10});
    const std::vector<Point> starts = squad.tiles();
    squad.give(Order::go_together({60, 35}));
    squad.run_to_the_end();

    const double trip = 30 + 23 * std::sqrt(2);
    EXPECT_NEAR(squad.frames, 60 * trip / 4, 25);
    EXPECT_LT(squad.walked, 30 * trip * 1.01);
    EXPECT_LT(squad.widest, 7.5);
    for (std::size_t i = 0; i < starts.size(); ++i)
        EXPECT_EQ(squad.tiles()[i], (starts[i] + Point{53, 23}));
    EXPECT_EQ(squad.count(Event::planned) + squad.count(Event::replanned), 1);
    EXPECT_EQ(squad.count(Event::arrived), 30);
    EXPECT_EQ(squad.navigator.status(squad.agents[0]).arrival, Arrival{Outcome::reached});

    // The same order again changes nothing.
    squad.give(Order::go_together({60, 35}));
    squad.run(30);
    EXPECT_EQ(squad.count(Event::arrived), 30);
    EXPECT_EQ(squad.tiles()[0], (starts[0] + Point{53, 23}));
}

TEST_P(Groups, StayWithin13TilesFromAnyStart) {
    for (unsigned seed = 0; seed < support::rounds_of(4); ++seed) {
        support::Dice dice(seed);
        Squad squad(Grid(70, 50), settings());
        const int scatter = seed % 2 == 0 ? 0 : 3;
        for (int i = 0; i < 30; ++i) {
            const Point at = support::random_tile(dice, Rect{8, 25, 1, 1}.grown(scatter));
            squad.navigator.send(squad.add(at, dice.roll(8, 16) / 2.0), {30, dice.roll(22, 28)});
        }
        squad.run(dice.roll(0, 20));
        squad.give(Order::go_together({60, dice.roll(8, 42)}));
        squad.run_to_the_end(1300);
        EXPECT_LE(squad.widest, 13) << seed;
        EXPECT_TRUE(squad.stand_apart()) << seed;
    }
}

TEST_P(Groups, TakeAShapeWithAFacingAndNoTwoChangeSides) {
    const std::vector<std::pair<Formation, Point>> sizes{
        {{Formation::Shape::line, Point{1, 0}}, {1, 12}},
        {{Formation::Shape::line, Point{0, -3}}, {12, 1}},
        {{Formation::Shape::column}, {6, 2}},
        {{Formation::Shape::box}, {3, 4}},
        {{Formation::Shape::box, Point{0, 1}, 6}, {6, 2}}};
    for (const auto& [formation, size] : sizes) {
        Squad squad(Grid(40, 30), settings());
        squad.add_block({2, 14}, 12);
        const std::vector<Point> starts = squad.tiles();
        squad.give(Order::go_together({30, 15}, formation));
        squad.run_to_the_end(750);
        EXPECT_EQ((Point{squad.box().width, squad.box().height}), size);
        EXPECT_TRUE(squad.box().contains({30, 15}) && squad.stand_apart());
        const std::vector<Point> ends = squad.tiles();
        for (std::size_t i = 0; i < 144 && !settings().is_solid(); ++i) {
            const Point was = starts[i / 12] - starts[i % 12];
            const Point is = ends[i / 12] - ends[i % 12];
            EXPECT_GE(was.x * is.x + was.y * is.y, 0);
        }
    }
}

TEST_P(Groups, NarrowAtABridgeAndFormAgainBeyondIt) {
    Squad squad(river(), settings());
    squad.add_block({4, 10});
    squad.give(Order::go_together({63, 20}));
    while (squad.box().x < 48 && squad.frames < 2000) squad.frame();
    EXPECT_LE(squad.spread(), 13);
    squad.run_to_the_end(settings().is_solid() ? 1800 : 1000);
    EXPECT_EQ(squad.box(), (Rect{60, 18, 6, 5}));
    EXPECT_TRUE(squad.stand_apart());
    EXPECT_LT(squad.walked, 30 * 60 * 1.2);
    EXPECT_EQ(squad.count(Event::planned) + squad.count(Event::replanned), 1);
}

TEST_P(Groups, FileOnToALongRoadAndAllComeToRestAmongHouses) {
    Grid map(130, 31, Cost{3});
    map.fill({0, 15, 130, 2}, Cost{1});
    for_each_tile({0, 0, 5, 6}, [&](Point house) {
        map.fill({108 + 4 * house.x, house.y < 3 ? 4 + 4 * house.y : 5 + 4 * house.y, 3, 3},
                 Cost::wall());
    });
    Squad squad(map, settings());
    for (int i = 0; i < 42; ++i) squad.add({4 + 2 * (i % 7), 10 + 2 * (i / 7)}, 12);
    squad.give(Order::go_together({118, 15}));
    while (squad.box().x < 40 && squad.frames < 500) squad.frame();
    EXPECT_LT(squad.frames, 500);
    EXPECT_LE(squad.box().height, 4);
    // The trip takes 550 frames on the road, and three times as long beside it.
    squad.run_to_the_end(settings().is_solid() ? 2000 : 1000);
    EXPECT_TRUE(squad.stand_apart());
}

TEST_P(Groups, LetAStragglerCatchUpAndLeaveOneThatIsHeldUp) {
    Squad squad(Grid(110, 40), settings());
    squad.add_block({20, 10}, 12);
    const AgentHandle straggler = squad.add({2, 25}, 4);
    const AgentHandle stuck = squad.agents[3];
    squad.navigator.set_paused(stuck, true);
    squad.give(Order::go_together({100, 12}));
    while (squad.navigator.tile(squad.agents[0]).x < 80 && squad.frames < 2000) squad.frame();
    EXPECT_LT(
        gap_between(squad.navigator.location(straggler), squad.navigator.location(squad.agents[0])),
        10);
    squad.run_to_the_end(1900);

    squad.navigator.set_paused(stuck, false);
    squad.run_to_the_end(3300);
    EXPECT_TRUE(squad.stand_apart() && squad.spread() < 9);
}

TEST_P(Groups, GoRoundAWallThatIsBuiltInTheirWayOnASmallBudget) {
    Squad squad(Grid(60, 40), settings());
    squad.budget = 300;
    squad.add_block({2, 18}, 12);
    squad.give(Order::go_together({52, 20}));
    squad.run(150);
    squad.grid.fill({28, 8, 1, 32}, Cost::wall());
    squad.run_to_the_end(1400);
    EXPECT_EQ(squad.box(), (Rect{49, 19, 6, 2}));
    EXPECT_LT(squad.count(Event::planned) + squad.count(Event::replanned), 6);
}

TEST_P(Groups, WaitOrGoAsNearAsTheyCanAndGoOnWhenAWayOpens) {
    for (const bool nearest : {false, true}) {
        Squad squad(river(), settings());
        squad.grid.set({27, 20}, Cost::wall());
        squad.add_block({10, 10}, 6);
        squad.give(Order::go_together({40, 10}, {}, nearest));
        squad.run(500);
        for (const AgentHandle agent : squad.agents) {
            const AgentStatus status = squad.navigator.status(agent);
            EXPECT_EQ(status.state, nearest ? AgentState::arrived : AgentState::stranded);
            EXPECT_EQ(status.arrival.has_value() && status.arrival->outcome == Outcome::nearest,
                      nearest);
        }
        squad.grid.set({27, 20}, Cost{1});
        squad.run(150);
        squad.run_to_the_end(1600);
        EXPECT_EQ(squad.box(), (Rect{37, 10, 6, 1}));
    }
}

TEST_P(Groups, OfTwoWidthsTakeTheWideWayATimedDoorAndTheStairs) {
    Grid map(40, 24);
    map.set_levels(2);
    map.fill(on_level(Rect{0, 0, 40, 24}, 1), Cost{1});
    map.fill({15, 0, 1, 18}, Cost::wall());
    map.set({15, 6}, Cost{1});
    map.set_doors({{{15, 18, 1, 6}, true, Timetable{3, 1}}});
    map.set_links({{{30, 10}, Place{30, 10, 1}}});
    Squad squad(map, settings());
    map.set_body_width(2);
    squad.add({8, 5}, 6, squad.navigator.add_kind(map));
    squad.add_block({2, 8}, 6);
    squad.give(Order::go_together(Place{12, 10, 1}, {Formation::Shape::box}));
    int lowest = 99;
    for (; squad.navigator.tile(squad.agents[1]).x < 17 && squad.frames < 900; squad.frame())
        lowest = squad.navigator.tile(squad.agents[1]).y;
    EXPECT_GE(lowest, 16);
    squad.run_to_the_end(1700);
    EXPECT_TRUE(squad.stand_apart() && squad.spread() < 8 &&
                squad.box().contains(Place{12, 10, 1}));
}

TEST_P(Groups, TakeTilesOfTheirOwnInAnAreaAndBesideAnotherGroup) {
    Squad squad(Grid(50, 30), settings());
    squad.add_block({2, 10}, 12);
    squad.give(Order::go_together(Goal::area({30, 8, 5, 5})));
    squad.run_to_the_end(700);
    EXPECT_TRUE(squad.stand_apart());
    EXPECT_EQ(intersection(squad.box(), {30, 8, 5, 5}), squad.box());

    squad.add_block({2, 10}, 6);
    for (const AgentHandle agent : std::span(squad.agents).last(6))
        squad.navigator.give(agent, Order::go_together({31, 10}));
    squad.run_to_the_end(1500);
    EXPECT_TRUE(squad.stand_apart());
}

TEST_P(Groups, GoFromWaypointToWaypointTogether) {
    Squad squad(Grid(50, 50), settings());
    squad.add_block({2, 4}, 12);
    for (const AgentHandle agent : squad.agents) {
        for (const Point waypoint : {Point{35, 5}, {35, 35}, {10, 35}})
            squad.navigator.queue(agent, Order::go_together(waypoint));
    }
    squad.run_to_the_end(1450);
    EXPECT_LT(squad.widest, 8);
    EXPECT_EQ(squad.count(Event::arrived), 36);
    EXPECT_EQ(squad.count(Event::planned), 3);
    EXPECT_EQ(squad.box(), (Rect{7, 34, 6, 2}));
}

TEST_P(Groups, KeepGoingWhenTheirGoalMovesInEveryFrame) {
    Squad squad(Grid(60, 30), settings());
    squad.add_block({2, 10}, 12);
    for (int frame = 0; frame < 450; ++frame) {
        squad.give(Order::go_together({55, 10 + frame % 2}));
        squad.frame();
    }
    EXPECT_GT(squad.box().x, 2 + 24);
    EXPECT_LT(squad.widest, 10);
}

TEST_P(Groups, GetThroughGatesThatOpenAndShutInTurn) {
    Grid map(40, 31);
    map.fill({20, 1, 1, 30}, Cost::wall());
    Squad squad(map, settings());
    squad.add_block({8, 19}, 4);
    squad.give(Order::go_together({32, 20}));
    // Whichever gate they come near is shut.
    for (; squad.box().x <= 20 && squad.frames < 9000; squad.frame()) {
        const int y = squad.navigator.tile(squad.agents[0]).y;
        if (y > 17 && y < 23) continue;
        squad.grid.set({20, 13}, y <= 17 ? Cost::wall() : Cost{1});
        squad.grid.set({20, 27}, y <= 17 ? Cost{1} : Cost::wall());
    }
    squad.run_to_the_end(9000);
}

}  // namespace
}  // namespace wayfare::pathing
