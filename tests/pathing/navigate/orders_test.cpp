#include <cmath>

#include "pathing/navigate/world_scale.hpp"
#include "tests/pathing/navigate/frames.hpp"

namespace wayfare::pathing {
namespace {

TEST(Send, TellsEachThingThatHappensOnce) {
    Grid grid = text_grid("11111/1###1/11111");
    Navigator navigator(grid);
    const AgentHandle agent = add_bound_for(navigator, {0, 0}, {4, 0});
    EXPECT_EQ(run_frames(navigator, 2), (std::vector{Event::planned, Event::set_off}));
    grid.set({3, 0}, Cost::wall());
    EXPECT_EQ(run_frames(navigator, 2), (std::vector{Event::replanned, Event::unblocked}));
    grid.set({3, 2}, Cost::wall());
    EXPECT_EQ(run_frames(navigator, 9), std::vector{Event::stranded});
    grid.set({3, 0}, Cost{1});
    EXPECT_EQ(run_frames(navigator, 60),
              (std::vector{Event::woken, Event::replanned, Event::set_off, Event::arrived}));
    navigator.stop(agent);
    navigator.send(agent, {4, 0});
    EXPECT_EQ(run_frames(navigator, 9), std::vector{Event::arrived});
}

TEST(Send, TakesTheSameTimeAtAnyFrameRate) {
    const Grid grid = text_grid("1391");
    for (const int rate : {30, 60, 144}) {
        Navigator navigator(grid);
        const AgentHandle agent = add_bound_for(navigator, {0, 0}, {3, 0}, 6.5);
        const Frame frame{1.0 / rate, 1000};
        run_frames(navigator, 2 * rate - 1, frame);
        EXPECT_EQ(navigator.status(agent).state, AgentState::moving);
        run_frames(navigator, 1, frame);
        expect_arrived(navigator, agent, {3, 0});
    }
}

TEST(Send, GoesToTheCheapestOfSeveralGoalsAsTheMapChanges) {
    Grid grid = text_grid("1991111111111");
    Navigator navigator(grid);
    const AgentHandle agent = navigator.add({.at = {3, 0}, .speed = 12});
    navigator.send(agent, {0, 0}, {.other_goals = {{12, 0}}});
    run_frames(navigator, 2);
    EXPECT_EQ(navigator.route(agent).tiles.back(), (Point{12, 0}));
    grid.fill({1, 0, 2, 1}, Cost{1});
    run_frames(navigator, 30);
    expect_arrived(navigator, agent, {0, 0});
}

TEST(Send, GoesAsNearAsItCanAndOnWhenTheGoalOpens) {
    Grid grid = text_grid("111#1#");
    Navigator navigator(grid);
    const AgentHandle agent = navigator.add({.speed = 12});
    navigator.send(agent, {5, 0}, {.nearest = true});
    for (const int x : {2, 4, 5}) {
        EXPECT_EQ(std::ranges::count(run_frames(navigator, 30), Event::arrived), 1);
        expect_arrived(navigator, agent, {x, 0});
        EXPECT_EQ(navigator.status(agent).cost_paid, x);
        grid.set({x + 1, 0}, Cost{1});
    }
}

TEST(Follow, KeepsItsDistanceAndEndsWithTheLeader) {
    const Grid grid(30, 1);
    Navigator navigator(grid);
    const AgentHandle leader = navigator.add({.at = {10, 0}, .speed = 6});
    const AgentHandle follower = navigator.add({.speed = 600});
    navigator.follow(follower, leader, 3);
    run_frames(navigator, 5);
    expect_arrived(navigator, follower, {7, 0});
    navigator.send(leader, {29, 0});
    run_frames(navigator, 200);
    expect_arrived(navigator, follower, {26, 0});

    navigator.remove(leader);
    const AgentHandle stranger = navigator.add({});
    EXPECT_EQ(stranger.index, leader.index);
    run_frames(navigator, 20);
    expect_arrived(navigator, follower, {26, 0});
}

TEST(Follow, WaitsAsNearAsItCanGetToALeaderOutOfReach) {
    Grid grid = text_grid("111#111");
    Navigator navigator(grid);
    const AgentHandle follower = navigator.add({.speed = 12});
    navigator.follow(follower, navigator.add({.at = {6, 0}}));
    EXPECT_EQ(run_frames(navigator, 30).back(), Event::stranded);
    EXPECT_EQ(navigator.tile(follower), (Point{2, 0}));
    grid.set({3, 0}, Cost{1});
    run_frames(navigator, 30);
    expect_arrived(navigator, follower, {5, 0});
}

TEST(Patrol, CallsAtItsStopsInALoopAndPassesOverAWalledOne) {
    Grid grid(5, 5);
    Navigator navigator(grid);
    const AgentHandle guard = navigator.add({.speed = 60});
    const std::vector<Point> stops{{4, 0}, {4, 4}, {0, 4}};
    navigator.patrol(guard, stops);
    const auto next_calls = [&](std::size_t count) {
        std::vector<Point> calls;
        for (int frame = 0; frame < 100 && calls.size() < count; ++frame) {
            if (std::ranges::count(run_frames(navigator, 1), Event::arrived) > 0)
                calls.push_back(navigator.tile(guard));
        }
        return calls;
    };
    EXPECT_EQ(next_calls(4), (std::vector{stops[0], stops[1], stops[2], stops[0]}));
    grid.set(stops[1], Cost::wall());
    EXPECT_EQ(next_calls(3), (std::vector{stops[2], stops[0], stops[2]}));
    navigator.stop(guard);
    EXPECT_TRUE(next_calls(1).empty());
}

TEST(Speed, ChangesInMidStepAndAtZeroHoldsTheAgent) {
    const Grid grid(9, 1);
    Navigator navigator(grid);
    const AgentHandle agent = add_bound_for(navigator, {0, 0}, {8, 0}, 1);
    for (const auto& [speed, x] : {std::pair{0.5, 0.5}, {0.0, 0.5}, {2.25, 2.75}}) {
        navigator.set_speed(agent, speed);
        run_frames(navigator, 60);
        EXPECT_NEAR(navigator.location(agent).x, x, 0.002);
    }
}

TEST(AGameThatMovesItsOwnUnit, IsSteeredToTheGoalOnAnyMap) {
    int arrivals = 0;
    for (unsigned seed = 0; seed < 150; ++seed) {
        SCOPED_TRACE(seed);
        support::Dice dice(seed);
        Grid grid = support::random_grid(dice, 20);
        const Point from = support::random_tile(dice, grid.bounds());
        const Point goal = support::random_tile(dice, grid.bounds());
        if (!grid.is_open(from)) continue;
        Navigator navigator(grid,
                            searching_with(seed % 3 == 0 ? Algorithm::flow_field : Algorithm::astar,
                                           seed % 2 == 0 ? Smoothing::none : Smoothing::bezier));
        const AgentHandle unit = add_bound_for(navigator, from, goal, 0);
        Location at = centre_of(from);
        const double stride = dice.roll(1, 6) / 10.0;
        run_frames(navigator, 1500, usual_frame, [&](int frame) {
            if (frame == 9) grid.set(support::random_tile(dice, grid.bounds()), Cost::wall());
            if (frame == 10) at = navigator.location(unit);
            const Location next = navigator.next_waypoint(unit).value_or(at);
            const double share =
                std::min(1.0, stride / std::hypot(next.x - at.x, next.y - at.y + 1e-9));
            at = {at.x + (next.x - at.x) * share, at.y + (next.y - at.y) * share};
            navigator.report(unit, at);
        });
        const bool has_way = grid.connected(navigator.tile(unit), goal);
        ASSERT_EQ(navigator.status(unit).state,
                  has_way ? AgentState::arrived : AgentState::stranded);
        ASSERT_EQ(std::hypot(at.x - goal.x, at.y - goal.y) < 0.5, has_way);
        arrivals += has_way ? 1 : 0;
    }
    EXPECT_GT(arrivals, 50);
}

TEST(AGameThatMovesItsOwnUnit, KeepsTheRouteBesideItAndPlansAgainFartherOff) {
    const Grid grid(20, 9);
    Navigator navigator(grid);
    const AgentHandle unit = add_bound_for(navigator, {0, 4}, {19, 4}, 0);
    run_frames(navigator, 1);
    for (int x = 1; x < 10; ++x) {
        navigator.report(unit, {x + 0.1, 5.2});
        EXPECT_TRUE(run_frames(navigator, 1).empty()) << x;
        EXPECT_GE(navigator.next_waypoint(unit)->x, x);
    }
    navigator.report(unit, {10, 8});
    EXPECT_EQ(run_frames(navigator, 1).front(), Event::replanned);
    EXPECT_EQ(navigator.location(unit), (Location{10, 8}));
}

TEST(WorldScale, ConvertsBothWaysWithTheYAxisUp) {
    const WorldScale scale{.origin = {100, 64}, .tile_width = 16, .tile_height = -16};
    EXPECT_EQ(scale.to_world(centre_of({2, 1})), (Location{140, 40}));
    EXPECT_EQ(scale.to_map({140, 40}), (Location{2, 1}));
    EXPECT_EQ(scale.tile_at({99.9, 48.1}), (Point{-1, 0}));
}

}  // namespace
}  // namespace wayfare::pathing
