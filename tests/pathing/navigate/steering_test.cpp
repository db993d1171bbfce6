// How steering agents move. situations_test.cpp has what every solid agent must do.

#include <set>

#include "tests/pathing/navigate/throng.hpp"

namespace wayfare::pathing {
namespace {

Throng steering_on(Grid grid) {
    return Throng(std::move(grid), {.steer = true});
}

double speed_of(const Navigator& navigator, AgentHandle agent) {
    const Location velocity = navigator.status(agent).velocity;
    return std::hypot(velocity.x, velocity.y);
}

double gap_between(const Navigator& navigator, AgentHandle one, AgentHandle other) {
    const Location a = navigator.location(one);
    const Location b = navigator.location(other);
    return std::hypot(a.x - b.x, a.y - b.y);
}

TEST(Steering, WalksStraightAtAnyAngleAndComesToRestOnItsGoal) {
    Throng throng = steering_on(Grid(50, 25));
    const AgentHandle agent = throng.add({2, 2}, {47, 21}, 4);
    const double line = std::hypot(45, 19);
    throng.run(120);
    const AgentStatus status = throng.navigator.status(agent);
    EXPECT_NEAR(status.velocity.x, 4 * 45 / line, 0.01);
    EXPECT_NEAR(status.velocity.y, 4 * 19 / line, 0.01);
    EXPECT_NEAR(status.heading.y / status.heading.x, 19 / 45.0, 0.01);
    EXPECT_EQ(throng.navigator.next_waypoint(agent), (Location{47, 21}));

    EXPECT_NEAR(120 + throng.run_until_all_arrive(), 60 * line / 4, 30);
    throng.run(60);
    expect_arrived(throng.navigator, agent, {47, 21});
    EXPECT_NEAR(throng.walked, line, 0.1);
    EXPECT_NEAR(throng.navigator.status(agent).cost_paid, line, 0.1);
    EXPECT_EQ(speed_of(throng.navigator, agent), 0);
}

TEST(Steering, KeepsToAWindingRoadAndSlowsOnCostlyGround) {
    Throng throng =
        steering_on(text_grid("11111111555555/55555551555555/55555551555555/55555551555555/"
                              "55555551111555/55555555555555"));
    const AgentHandle agent = throng.add({0, 0}, {13, 4}, 5);
    double fastest_off_the_road = 0;
    while (throng.navigator.status(agent).state != AgentState::arrived && throng.walked < 30) {
        throng.frame();
        const Location at = throng.navigator.location(agent);
        if (at.x > 11)
            fastest_off_the_road =
                std::max(fastest_off_the_road, speed_of(throng.navigator, agent));
    }
    EXPECT_NEAR(fastest_off_the_road, 1, 0.06);
    EXPECT_LE(throng.navigator.status(agent).cost_paid, 27.5);
}

TEST(Steering, ACrowdUsesTheWholeWidthOfARoadAndLittleOfItsVerge) {
    Grid grid(80, 11, Cost{4});
    grid.fill({0, 4, 80, 3}, Cost{1});
    Throng throng = steering_on(std::move(grid));
    for (int i = 0; i < 60; ++i) throng.add({i / 3, 4 + i % 3}, {79, 4}, 4 + i % 5 * 0.2);
    std::array<int, 11> entries{};
    for (int frame = 0; frame < 800; ++frame) {
        throng.frame();
        for (const Point tile : throng.navigator.tiles_entered())
            entries[tile.y] += tile.x > 30 && tile.x < 60 ? 1 : 0;
    }
    const int on_road = entries[4] + entries[5] + entries[6];
    for (const int row : {4, 5, 6}) EXPECT_GT(entries[row], on_road / 15) << row;
    EXPECT_LT(entries[3] + entries[7], on_road / 20);
}

TEST(Steering, CrowdsThatMeetInAHallFormLanes) {
    Throng throng = steering_on(Grid(70, 8));
    for (int i = 0; i < 32; ++i) {
        const Point start{12 + i / 4, i % 4 * 2 + i / 4 % 2};
        const Point goal{52 + i / 4 * 2, i % 4 * 2};
        throng.add(start, goal, 4);
        throng.add({69 - start.x, start.y}, {69 - goal.x, goal.y}, 4);
    }
    // The farthest has 47 tiles to go, which takes 705 frames.
    EXPECT_LE(throng.run_until_all_arrive(), 900);
    EXPECT_LE(throng.walked, 64 * 43.5 * 1.05);
}

TEST(Steering, TakesTurnsAtACorridorAndWaitsOutsideIt) {
    Grid grid(30, 9);
    grid.fill({10, 0, 10, 9}, Cost::wall());
    grid.fill({10, 4, 10, 1}, Cost{1});
    Throng throng = steering_on(std::move(grid));
    for (int i = 0; i < 4; ++i) {
        throng.add({5, 1 + 2 * i}, {28, 1 + 2 * i}, 4);
        throng.add({24, 1 + 2 * i}, {1, 1 + 2 * i}, 4);
    }
    bool has_waited = false;
    for (int frame = 0; frame < 900; ++frame) {
        throng.frame();
        std::set<int> sides_inside;
        for (const AgentHandle agent : throng.agents) {
            const AgentStatus status = throng.navigator.status(agent);
            if (status.tile.x >= 10 && status.tile.x < 20) sides_inside.insert(status.goal.x);
            has_waited = has_waited || (status.queues && status.turn && !status.turn->is_granted);
        }
        ASSERT_LE(sides_inside.size(), 1U);
    }
    EXPECT_TRUE(has_waited);
    EXPECT_EQ(throng.navigator.counts().arrived, 8);
    EXPECT_LE(throng.walked, 8 * 26);
}

TEST(Steering, AgentsParkInASolidBlock) {
    Throng throng = steering_on(Grid(24, 12));
    for (int i = 0; i < 64; ++i)
        throng.add({i % 8, 2 + i / 8}, {14 + i * 27 % 64 % 8, 2 + i * 27 % 64 / 8});
    EXPECT_LE(throng.run_until_all_arrive(), 600);
}

TEST(Steering, AgentsChangeOrderAtTheEndOfABlindCorridor) {
    Throng throng = steering_on(text_grid("111#######/1111111111/111#######"));
    for (int i = 0; i < 4; ++i) throng.add({9 - i, 1}, {6 + i, 1});
    EXPECT_LE(throng.run_until_all_arrive(), 1800);
}

// They pack three abreast, so tile steps can begin only when the crush has loosened.
TEST(Steering, CrowdsThatMeetInAWindingCorridorGetThrough) {
    const auto frames_with = [](const NavigatorSettings& settings) {
        Grid grid(8, 23);
        for (int bend = 0; bend < 7; ++bend)
            grid.fill({bend % 2 * 2, 3 * bend + 2, 6, 1}, Cost::wall());
        Throng throng(std::move(grid), settings);
        for (int i = 0; i < 32; ++i) {
            const Point top{i % 8, i / 8 + i / 16};
            const Point bottom{7 - top.x, 22 - top.y};
            throng.add(top, bottom);
            throng.add(bottom, top);
        }
        return throng.run_until_all_arrive();
    };
    EXPECT_LE(frames_with({.steer = true}), 3 * frames_with({.solid = true}));
}

TEST(Steering, ThoseCaughtInALongGateAreSweptOutByTheOnesWhoseTurnItIs) {
    Grid grid(60, 12);
    grid.fill({15, 0, 30, 12}, Cost::wall());
    grid.fill({15, 5, 30, 2}, Cost{1});
    Throng throng = steering_on(std::move(grid));
    for (int i = 0; i < 60; ++i) {
        throng.add({i / 12, i % 12}, {58, 5});
        throng.add({59 - i / 12, i % 12}, {1, 5});
    }
    EXPECT_LE(throng.run_until_all_leave(2000), 1200);
}

TEST(Steering, BodiesThatNeedManyTilesToStopStillPark) {
    Throng throng = steering_on(Grid(16, 8));
    throng.navigator.set_body({}, {.acceleration = 4});
    for (int i = 0; i < 25; ++i)
        throng.add({i % 5, 1 + i / 5}, {9 + i * 7 % 25 % 5, 1 + i * 7 % 25 / 5}, 30);
    EXPECT_LE(throng.run_until_all_arrive(3000), 1500);
}

TEST(Steering, TakesALinkIntoTheMiddleOfTheCrowdAtItsGoal) {
    Grid grid(16, 13);
    grid.fill({13, 0, 1, 13}, Cost::wall());
    grid.set_links({{{15, 6}, {7, 6}, 1}});
    Throng throng = steering_on(std::move(grid));
    throng.navigator.set_body({}, {.radius = 0.45});
    for (int i = 0; i < 81; ++i) throng.add({2 + i % 9, 2 + i / 9}, {6, 6});
    throng.run_until_all_arrive();
    const AgentHandle last = throng.add({15, 0}, {6, 6});
    EXPECT_LE(throng.run_until_arrival(last, 2000), 900);
    EXPECT_LT(throng.navigator.tile(last).x, 13);
}

TEST(Steering, OneThatRestsInTheOpenIsWalkedRound) {
    Throng throng = steering_on(Grid(20, 7));
    const AgentHandle rester = throng.add({{10, 3}, 12});
    for (const double speed : {1, 4, 12}) {
        throng.add({2, 3}, {18, 3}, speed);
        throng.run_until_all_arrive();
        throng.navigator.remove(throng.agents.back());
        throng.agents.pop_back();
    }
    EXPECT_EQ(throng.navigator.status(rester).cost_paid, 0);
}

TEST(Steering, FrameRatesChangeLittle) {
    const auto seconds_at = [](double rate) {
        Throng throng =
            steering_on(text_grid("1111111#1111111/1111111#1111111/111111111111111/"
                                  "111111111111111/1111111#1111111"));
        for (int i = 0; i < 10; ++i) throng.add({i / 5, i % 5}, {13 + i / 5, i % 5}, 4);
        return throng.run_until_all_arrive(5000, {1 / rate, 80'000}) / rate;
    };
    const double usual = seconds_at(60);
    for (const double rate : {5, 30, 144}) EXPECT_NEAR(seconds_at(rate), usual, usual / 8) << rate;
}

TEST(Bodies, HaveTheirKindsRadiusAndAcceleration) {
    Throng throng = steering_on(Grid(30, 1));
    throng.navigator.set_body({}, {.radius = 0.2, .acceleration = 2});
    const AgentHandle one = throng.add({0, 0}, {29, 0}, 4);
    const AgentHandle other = throng.add({29, 0}, {0, 0}, 4);
    throng.run(60);
    EXPECT_NEAR(speed_of(throng.navigator, one), 2, 0.1);
    throng.navigator.set_body({}, {.radius = 0.45});
    throng.navigator.send(one, {15, 0});
    throng.navigator.send(other, {15, 0});
    throng.run_until_all_arrive();
    EXPECT_GE(gap_between(throng.navigator, one, other), 0.9);

    EXPECT_THROW(throng.navigator.set_body({}, {.radius = 0}), std::invalid_argument);
    EXPECT_THROW(throng.navigator.set_body({}, {.weight = NAN}), std::invalid_argument);
    EXPECT_EQ(throng.navigator.body(), (BodyOptions{.radius = 0.45}));
}

TEST(Bodies, TheLighterOfTwoGivesWay) {
    Throng throng = steering_on(Grid(30, 9));
    const KindHandle heavy = throng.navigator.add_kind(throng.grid);
    throng.navigator.set_body(heavy, {.weight = 50});
    const std::array agents{throng.add({{15, 0}, 4, heavy}), throng.add({11, 4}, {19, 4}, 4)};
    throng.navigator.send(agents[0], {15, 8});
    double swerved = 0;
    for (int frame = 0; frame < 200; ++frame) {
        throng.frame();
        swerved = std::max(swerved, std::abs(throng.navigator.location(agents[0]).x - 15));
    }
    EXPECT_LT(swerved, 0.1);
    EXPECT_GE(throng.nearest, 0.7);
    EXPECT_EQ(throng.navigator.counts().arrived, 2);
}

class EverySolidBody : public testing::TestWithParam<SolidMover> {};

INSTANTIATE_TEST_SUITE_P(, EverySolidBody, solid_movers());

TEST_P(EverySolidBody, MayPassThroughOthers) {
    Throng throng(Grid(12, 1), GetParam().settings);
    const KindHandle ghosts = throng.navigator.add_kind(throng.grid);
    throng.navigator.set_body(ghosts, {.passes_through = true});
    const AgentHandle guard = throng.add({{5, 0}, 12});
    throng.navigator.hold(guard);
    const AgentHandle ghost = throng.add({{5, 0}, 12, ghosts});
    EXPECT_EQ(throng.navigator.tile(ghost), (Point{5, 0}));
    for (const int x : {0, 11}) {
        throng.navigator.send(ghost, {x, 0});
        throng.run(100);
        expect_arrived(throng.navigator, ghost, {x, 0});
    }
    expect_arrived(throng.navigator, guard, {5, 0});
}

TEST_P(EverySolidBody, IsNotSpawnedPastATimedDoor) {
    Grid grid(8, 2);
    grid.set_doors({{{3, 0, 1, 2}, true, Timetable{1, 10, 1}}});
    Navigator navigator(grid, {.settings = GetParam().settings});
    while (const auto agent = navigator.try_add({{0, 0}})) ASSERT_LT(navigator.tile(*agent).x, 3);
    EXPECT_EQ(navigator.counts().total, 6);
}

TEST_P(EverySolidBody, StopsAPlayerThatAsksForASafeVelocity) {
    support::Dice dice(1);
    Throng throng(text_grid("111111111/11#111#11/111111111/1111#1111/111111111"),
                  GetParam().settings);
    Navigator& navigator = throng.navigator;
    for (const Point post : {Point{4, 1}, Point{6, 3}}) navigator.hold(throng.add({post, 4}));
    const AgentHandle player = throng.add({{0, 0}, 0});
    EXPECT_EQ(navigator.safe_velocity(player, {3, 1}), (Location{3, 1}));
    Location wanted;
    double walked = 0;
    for (int frame = 0; frame < 1500; ++frame) {
        if (frame % 30 == 0) wanted = {dice.roll(-8, 8) * 1.0, dice.roll(-8, 8) * 1.0};
        const Location safe = navigator.safe_velocity(player, wanted);
        const Location at = navigator.location(player);
        navigator.report(player, {at.x + safe.x / 60, at.y + safe.y / 60});
        walked += std::hypot(safe.x, safe.y) / 60;
        throng.frame();
        for (const Point side : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}})
            ASSERT_TRUE(
                throng.grid.is_open({static_cast<int>(std::floor(at.x + 0.34 * side.x + 0.5)),
                                     static_cast<int>(std::floor(at.y + 0.34 * side.y + 0.5))}));
    }
    EXPECT_GE(throng.nearest, 0.69);
    EXPECT_GT(walked, 60);
}

TEST(Steering, GetsThroughADoorThatIsOpenForLessThanItTakesToGetGoing) {
    Grid grid(12, 1);
    grid.set_doors({{{6, 0, 2, 1}, true, Timetable{0.1, 0.4}}});
    Navigator navigator(grid, {.settings = {.steer = true}});
    navigator.set_body(KindHandle{}, {.acceleration = 8});
    const AgentHandle agent = navigator.add({{5, 0}, 30});
    navigator.send(agent, Point{11, 0});
    while (navigator.tile(agent).x < 8 && navigator.seconds() < 10) navigator.advance({1.0 / 60});
    // It waits for one opening at most, and needs 0.8 s for the 2.5 tiles.
    EXPECT_LT(navigator.seconds(), 1.6);
}

TEST(Steering, SqueezesBetweenCornersIntoACrowdAtRest) {
    Grid grid(6, 3);
    grid.set_movement({.diagonals = Diagonals::always});
    grid.fill({0, 0, 2, 2}, Cost::wall());
    grid.fill({2, 2, 4, 1}, Cost::wall());
    Navigator navigator(grid, {.settings = {.steer = true}});
    for (const Point tile : {Point{2, 1}, Point{2, 0}, Point{3, 1}, Point{3, 0}})
        navigator.add({tile, 8});
    const AgentHandle agent = navigator.add({{0, 2}, 8});
    navigator.send(agent, Point{5, 0});
    while (navigator.status(agent).state != AgentState::arrived && navigator.seconds() < 10)
        navigator.advance({1.0 / 60});
    EXPECT_EQ(navigator.tile(agent), (Point{5, 0}));
    EXPECT_LT(navigator.seconds(), 4);
}

}  // namespace
}  // namespace wayfare::pathing
