// Situations that every mover of solid agents must handle. Times are in frames, 60 to a second.

#include "tests/pathing/navigate/throng.hpp"

namespace wayfare::pathing {
namespace {

class Situation : public testing::TestWithParam<SolidMover> {
protected:
    static Throng on(Grid grid) { return Throng(std::move(grid), GetParam().settings); }
    static Throng on(std::string_view rows) { return on(text_grid(rows)); }
};

INSTANTIATE_TEST_SUITE_P(, Situation, solid_movers());

Grid road_between(Cost verge, int length) {
    Grid grid(length, 3, verge);
    grid.fill({0, 1, length, 1}, Cost{1});
    return grid;
}

/// Two yards, with a passage through the middle of the wall between them.
Grid yards_with_passage(int side, int length, int width) {
    Grid grid(2 * side + length, side);
    grid.fill({side, 0, length, side}, Cost::wall());
    grid.fill({side, side / 2, length, width}, Cost{1});
    return grid;
}

Grid with_rules(Grid grid, unsigned seed) {
    grid.set_movement({.neighbours = seed % 4 == 1 ? Neighbours::four : Neighbours::eight});
    return grid;
}

void send_both_ways(Throng& throng, int each_way, const std::function<double()>& speed) {
    const Point left{2, throng.grid.height() / 2};
    const Point right{throng.grid.width() - 3, left.y};
    for (int i = 0; i < each_way; ++i) throng.add(left, right, speed());
    for (int i = 0; i < each_way; ++i) throng.add(right, left, speed());
}

TEST_P(Situation, FollowersLetTheirLeaderOutOfADeadEnd) {
    Throng throng = on("111####/1111111/111####");
    const AgentHandle leader = throng.add({{6, 1}, 12});
    for (const int x : {5, 4, 3}) throng.navigator.follow(throng.add({{x, 1}, 12}), leader);
    throng.run(60);
    throng.navigator.send(leader, {0, 1});
    EXPECT_LE(throng.run_until_arrival(leader), 240);
    EXPECT_EQ(throng.navigator.tile(leader), (Point{0, 1}));
}

TEST_P(Situation, AFollowerLeavesItsLeadersGoalFree) {
    Throng throng = on(Grid(20, 5));
    Grid wide = throng.grid;
    wide.set_body_width(2);
    const KindHandle carts = throng.navigator.add_kind(wide);
    const AgentHandle leader = throng.add({{2, 2}, 2, carts});
    throng.navigator.send(leader, {12, 2});
    throng.navigator.follow(throng.add({{14, 2}, 12}), leader);
    throng.run(600);
    EXPECT_EQ(throng.navigator.tile(leader), (Point{12, 2}));
    throng.navigator.remove_kind(carts);
}

TEST_P(Situation, AFollowerMatchesItsLeadersPaceAndArrivesOnce) {
    Throng throng = on(Grid(40, 3));
    const AgentHandle leader = throng.add({1, 1}, {39, 1}, 4);
    const AgentHandle follower = throng.add({{0, 1}, 6});
    throng.navigator.follow(follower, leader);
    int frames_stood = 0;
    int arrivals = 0;
    for (int frame = 0; frame < 500; ++frame) {
        const Location before = throng.navigator.location(follower);
        throng.frame();
        frames_stood += frame >= 60 && throng.navigator.location(follower) == before ? 1 : 0;
        for (const AgentEvent& event : throng.navigator.events())
            arrivals += event.type == Event::arrived && event.agent == follower ? 1 : 0;
    }
    EXPECT_LE(frames_stood, 8);
    EXPECT_EQ(arrivals, 1);
    EXPECT_LE(throng.navigator.location(leader).x - throng.navigator.location(follower).x, 3);
}

TEST_P(Situation, OneStepsOnToTheVergeRatherThanBeShovedDownTheRoad) {
    Throng throng = on(road_between(Cost{6}, 40));
    throng.add({0, 1}, {39, 1});
    throng.add({39, 1}, {0, 1});
    EXPECT_LE(throng.run_until_all_arrive(), 280);
}

TEST_P(Situation, AFastAgentOvertakesOnARoad) {
    for (const Algorithm algorithm : {Algorithm::astar, Algorithm::flow_field}) {
        NavigatorSettings settings = GetParam().settings;
        settings.search.algorithm = algorithm;
        Throng throng(road_between(Cost{2}, 30), settings);
        throng.add({2, 1}, {29, 1}, 1);
        EXPECT_LE(throng.run_until_arrival(throng.add({0, 1}, {27, 1})), 300);
    }
}

TEST_P(Situation, AFastAgentOvertakesAfterAGate) {
    Throng throng = on("1111#111111111111111/11111111111111111111/1111#111111111111111");
    throng.add({3, 1}, {19, 1}, 1);
    EXPECT_LE(throng.run_until_arrival(throng.add({0, 1}, {18, 1})), 350);
}

TEST_P(Situation, TheSameOrderAgainLeavesACrowdAtRest) {
    Throng throng = on(Grid(13, 9));
    for (int i = 0; i < 10; ++i) throng.add({1, 4}, {8, 4});
    throng.run(300);
    for (const AgentHandle agent : throng.agents) throng.navigator.send(agent, {8, 4});
    EXPECT_EQ(throng.run(1), 0);
    EXPECT_TRUE(throng.navigator.events().empty());
    EXPECT_EQ(throng.run(60), 0);
}

TEST_P(Situation, ACrowdGathersWithoutAPause) {
    Throng throng = on(Grid(14, 2));
    for (int i = 0; i < 13; ++i) throng.add({0, 1}, {13, 1});
    EXPECT_LE(throng.run_until_all_arrive(), 150);
}

TEST_P(Situation, AgentsWithManyGoalsEachGetOne) {
    Throng throng = on(Grid(30, 11));
    const Rect house{19, 4, 3, 3};
    throng.grid.fill(house, Cost::wall());
    std::vector<Point> ring;
    for_each_tile(house.grown(1), [&](Point tile) {
        if (!house.contains(tile)) ring.push_back(tile);
    });
    for (int i = 0; i < 8; ++i)
        throng.navigator.send(throng.add({{5 - i / 4, 4 + i % 4}, 6}), Goal::any_of(ring));
    throng.run_until_all_arrive(900);
    for (const AgentHandle agent : throng.agents)
        EXPECT_TRUE(house.grown(1).contains(throng.navigator.tile(agent)));
}

TEST_P(Situation, NoOpeningOfATimedDoorIsWasted) {
    Throng throng = on("111#111/1111111/111#111");
    throng.grid.set_doors({{{3, 1, 1, 1}, true, Timetable{0.5, 5, 0.5}}});
    for (int i = 0; i < 2; ++i) throng.add({0, 1}, {6, 1});
    for (int i = 0; i < 2; ++i) throng.add({6, 1}, {0, 1});
    EXPECT_LE(throng.run_until_all_arrive(), 720);
}

TEST_P(Situation, AnOpenGateBeatsWaitingAtATimedDoor) {
    Throng throng = on(Grid(21, 9));
    throng.grid.fill({10, 0, 1, 9}, Cost::wall());
    for (const int y : {2, 6}) throng.grid.set({10, y}, Cost{1});
    throng.grid.set_doors({{{10, 2, 1, 1}, true, Timetable{1, 60, 1}}});
    throng.add({0, 2}, {20, 2});
    EXPECT_LE(throng.run_until_all_arrive(), 200);
}

TEST_P(Situation, DoorsThatAreNeverOpenTogetherAreWalkedRound) {
    Throng throng = on("111111111/1#######1/1#######1/111111111");
    throng.grid.set_doors(
        {{{4, 0, 1, 1}, true, Timetable{1, 1, 0}}, {{4, 0, 1, 1}, true, Timetable{1, 1, 1}}});
    throng.add({0, 0}, {8, 0});
    EXPECT_LE(throng.run_until_all_arrive(), 150);
}

TEST_P(Situation, AFreeLaneIsTakenWhereOneIsParkedInTheOther) {
    Throng throng = on("1111111/1#####1/1#####1/1111111");
    for (const int y : {0, 3}) throng.grid.set_one_way({1, y, 5, 1}, OneWay::east);
    throng.add({4, 0}, {4, 0});
    EXPECT_LE(throng.run_until_arrival(throng.add({0, 0}, {6, 0})), 120);
}

TEST_P(Situation, ALongLinkDoesNotHoldUpThoseBehind) {
    Throng throng = on("11111#11111/11111#11111/11111#11111/11111#11111/11111#11111");
    throng.grid.set_links({{{4, 2}, {6, 2}, 30}});
    for (int i = 0; i < 10; ++i) throng.add({1, 2}, {10, 2});
    throng.run(150);
    for (const AgentHandle agent : throng.agents) EXPECT_LE(throng.navigator.tile(agent).x, 6);
    EXPECT_LE(throng.run_until_all_leave(1000), 250);
}

TEST_P(Situation, AQueueForALinkIsChargedToItsNearEnd) {
    Throng throng = on("11111#1#111/11111#1#111/11111#11111/11111#1#111/11111#1#111");
    throng.grid.set_links({{{4, 2}, {6, 4}, 4}});
    for (int i = 0; i < 15; ++i) throng.add({1, 2}, {10, 2});
    double at_link = 0;
    double elsewhere = 0;
    for (int frame = 0; frame < 400; ++frame) {
        throng.run_until_all_leave(1);
        for (const Holdup& holdup : throng.navigator.holdups())
            (holdup.place == Point{4, 2} ? at_link : elsewhere) += holdup.lost;
    }
    EXPECT_GT(at_link, 3 * elsewhere);
}

TEST_P(Situation, QueuesAndHoldupsTellOfTheSameLosses) {
    Throng throng = on(yards_with_passage(9, 1, 1));
    for (int i = 0; i < 16; ++i) throng.add({4, 4}, {17, 4});
    double in_counts = 0;
    double in_holdups = 0;
    for (int frame = 0; frame < 400; ++frame) {
        if (throng.run_until_all_leave(1) == 0) throng.frame();
        const QueueCount& count = throng.navigator.queues();
        for (const Queue& queue : count.queues)
            in_counts += count.is_new && queue.place == Point{9, 4} ? queue.lost : 0;
        for (const Holdup& holdup : throng.navigator.holdups()) {
            EXPECT_LE(holdup.lost, holdup.lasted);
            in_holdups += holdup.place == Point{9, 4} ? holdup.lost : 0;
        }
    }
    EXPECT_GT(in_counts, 3);
    EXPECT_NEAR(in_holdups, in_counts, 1e-6);
}

TEST_P(Situation, AgentsThatCannotPassStandStillInAJam) {
    Throng throng = on("1111111/###1###/###1###");
    throng.grid.set_one_way({3, 1, 1, 1}, OneWay::south);
    throng.add({3, 0}, {3, 0});
    throng.add({0, 0}, {6, 0});
    throng.run(900);
    EXPECT_EQ(throng.run(600), 0);
    EXPECT_GE(throng.navigator.counts().jammed, 1);
}

TEST_P(Situation, OneWhoseGoalIsWalledOverArrivesBesideIt) {
    for (int frame = 18; frame < 28; ++frame) {
        Throng throng = on(Grid(8, 3));
        throng.navigator.send(throng.add({{0, 1}, 12}), {5, 1}, {.nearest = true});
        throng.run(frame);
        throng.grid.set({5, 1}, Cost::wall());
        EXPECT_LE(throng.run_until_all_arrive(), 90);
    }
}

TEST_P(Situation, AWallPutsNobodyOnTopOfAnother) {
    Throng throng = on("11111");
    const AgentHandle first = throng.add({0, 0}, {0, 0});
    const AgentHandle second = throng.add({1, 0}, {1, 0});
    throng.grid.fill({1, 0, 2, 1}, Cost::wall());
    throng.run(10);
    EXPECT_GE(throng.nearest, 0.7);
    throng.navigator.remove(first);
    throng.agents = {second};
    throng.run(70);
    EXPECT_FALSE(throng.navigator.status(second).walled_in);
}

TEST_P(Situation, AHundredEachWayGetThroughAGate) {
    for (const int width : {1, 2}) {
        Throng throng = on(yards_with_passage(15, 1, width));
        send_both_ways(throng, 100, [] { return 12; });
        EXPECT_LE(throng.run_until_all_leave(3000), 2800 / width);
    }
}

// A step takes 5 frames at a speed of 12.
TEST_P(Situation, TwoWayCrowdsOfMixedSpeedsCrossAnyPassageInGoodTime) {
    for (unsigned seed = 0; seed < support::rounds_of(12); ++seed) {
        SCOPED_TRACE(seed);
        support::Dice dice(seed);
        const int length = dice.roll(1, 10);
        const int each_way = dice.roll(5, 25);
        const bool has_door = seed % 3 == 0;
        Throng throng = on(with_rules(yards_with_passage(11, length, dice.roll(1, 2)), seed));
        if (has_door) throng.grid.set_doors({{{11, 5, 1, 2}, true, Timetable{1, 1, 0}}});
        send_both_ways(throng, each_way, [&] { return seed % 2 == 0 ? 12 : dice.roll(12, 36); });
        const int trip = throng.grid.width() - 5;
        const int most_frames = 5 * (4 * trip + 2 * each_way * (has_door ? 7 : 4));
        EXPECT_LT(throng.run_until_all_leave(most_frames), most_frames);
        EXPECT_LE(throng.walked, 2 * each_way * 2.5 * trip);
    }
}

TEST_P(Situation, ALeaderWithFollowersGetsEverywhereAndTheyComeToRestNearIt) {
    for (unsigned seed = 0; seed < support::rounds_of(12); ++seed) {
        SCOPED_TRACE(seed);
        support::Dice dice(seed);
        Throng throng = on(with_rules(yards_with_passage(7, dice.roll(1, 5), 1), seed));
        const AgentHandle leader = throng.add({{3, 3}, 12});
        for (int count = dice.roll(1, 6); count > 0; --count) {
            const AgentHandle ahead = seed % 2 == 0 ? leader : throng.agents.back();
            throng.navigator.follow(throng.add({{3, 3}, 1.0 * dice.roll(8, 24)}), ahead, 1.5);
        }
        for (int trip = 0; trip < 4; ++trip) {
            const Point goal{dice.roll(0, 6) + dice.roll(0, 1) * (throng.grid.width() - 7),
                             dice.roll(0, 6)};
            throng.navigator.send(leader, goal);
            EXPECT_LE(throng.run_until_arrival(leader), 5 * 60);
            EXPECT_EQ(throng.navigator.tile(leader), goal);
        }
        throng.run_until_all_arrive(400);
        EXPECT_LE(throng.walked, 4 * 25 * std::ssize(throng.agents));
        for (const AgentHandle agent : throng.agents) {
            const Point apart = throng.navigator.tile(agent) - throng.navigator.tile(leader);
            EXPECT_LE(std::hypot(apart.x, apart.y), 1.5 * std::ssize(throng.agents));
        }
    }
}

TEST_P(Situation, PausesHoldsAndNewSpeedsLeaveNobodyOverlappingOrBehind) {
    for (unsigned seed = 0; seed < support::rounds_of(12); ++seed) {
        SCOPED_TRACE(seed);
        support::Dice dice(seed);
        Throng throng = on(with_rules(yards_with_passage(8, 2, 2), seed));
        const auto goal_of = [&](std::size_t i) {
            return Point{static_cast<int>(i % 2 * 12 + i / 2 % 3 * 2), static_cast<int>(i / 6 * 2)};
        };
        for (std::size_t i = 0; i < 24; ++i) throng.add(goal_of(i ^ 1), goal_of(i));
        for (int frame = 0; frame < 300; ++frame) {
            const std::size_t i = dice.roll(0, 23);
            const AgentHandle agent = throng.agents[i];
            const int command = dice.roll(0, 9);
            if (command < 4) throng.navigator.set_paused(agent, command == 0);
            if (command == 4) throng.navigator.hold(agent);
            if (command == 5 || command == 6) throng.navigator.send(agent, goal_of(i));
            if (command > 6) throng.navigator.set_speed(agent, dice.roll(1, 6) * 4);
            const Location before = throng.navigator.location(agent);
            throng.frame();
            ASSERT_TRUE(command != 0 || throng.navigator.location(agent) == before);
        }
        for (std::size_t i = 0; i < 24; ++i) {
            throng.navigator.set_paused(throng.agents[i], false);
            throng.navigator.set_speed(throng.agents[i], 12);
            throng.navigator.send(throng.agents[i], goal_of(i));
        }
        throng.run_until_all_arrive(900);
    }
}

}  // namespace
}  // namespace wayfare::pathing
