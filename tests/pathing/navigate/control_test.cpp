// Agents that are paused, hold their ground, or are driven by the game.

#include "tests/pathing/navigate/throng.hpp"

namespace wayfare::pathing {
namespace {

class AnyControl : public testing::TestWithParam<SolidMover> {};
class SolidControl : public testing::TestWithParam<SolidMover> {};

INSTANTIATE_TEST_SUITE_P(Solid, AnyControl, solid_movers());
INSTANTIATE_TEST_SUITE_P(Plain, AnyControl, testing::Values(SolidMover{"routes", {}}));
INSTANTIATE_TEST_SUITE_P(, SolidControl, solid_movers());

TEST_P(AnyControl, APauseLosesNoProgress) {
    for (const bool by_speed : {false, true}) {
        Throng throng(Grid(60, 3), GetParam().settings);
        const AgentHandle agent = throng.add({5, 1}, {50, 1}, 1);
        for (int frame = 0; frame < 1200; ++frame) {
            const bool pauses = frame % 25 == 24;
            by_speed ? throng.navigator.set_speed(agent, pauses ? 0 : 1)
                     : throng.navigator.set_paused(agent, pauses);
            ASSERT_EQ(throng.navigator.status(agent).paused, pauses);
            const double walked = throng.run(1);
            ASSERT_TRUE(!pauses || walked == 0);
        }
        EXPECT_NEAR(throng.navigator.location(agent).x, 24.2, 0.5);
    }
}

TEST_P(AnyControl, ANewSpeedCountsAtOnce) {
    Throng throng(Grid(30, 3, Cost{10}), GetParam().settings);
    const AgentHandle agent = throng.add({3, 1}, {29, 1}, 2);
    throng.run(6);
    throng.navigator.set_speed(agent, 20);
    EXPECT_NEAR(throng.run(240), 8, 0.4);
    throng.navigator.set_speed(agent, 1);
    EXPECT_NEAR(throng.run(60), 0.1, 0.1);
}

TEST_P(AnyControl, ADrivenAgentIsSteeredAlongItsRoute) {
    Throng throng(text_grid("11#11/11#11/11111"), GetParam().settings);
    Navigator& navigator = throng.navigator;
    const AgentHandle agent = throng.add({0, 0}, {4, 0});
    navigator.set_driven(agent, true);
    EXPECT_EQ(throng.run(30), 0);
    for (int frame = 0; frame < 20; ++frame) {
        if (const auto next = navigator.next_waypoint(agent)) {
            EXPECT_EQ(navigator.report(agent, *next), *next);
        }
        throng.frame();
    }
    expect_arrived(navigator, agent, {4, 0});
    EXPECT_EQ(navigator.report(agent, {2, 0}), (Location{4, 0}));

    navigator.set_driven(agent, false);
    navigator.send(agent, {0, 2});
    EXPECT_LE(throng.run_until_all_arrive(), 45);
}

TEST_P(AnyControl, SnapshotsKeepWhoIsPausedHoldsAndIsDriven) {
    Throng throng(Grid(20, 5), GetParam().settings);
    for (int y = 0; y < 4; ++y) throng.add({0, y}, {19, y});
    throng.run(12);
    const std::vector<AgentHandle>& agents = throng.agents;
    throng.navigator.set_paused(agents[0], true);
    throng.navigator.hold(agents[1]);
    throng.navigator.set_driven(agents[2], true);
    throng.navigator.set_speed(agents[3], 0);
    for (const Plans plans : {Plans::kept, Plans::dropped}) {
        Throng loaded(Grid(1, 1));
        ASSERT_EQ(loaded.navigator.restore(throng.navigator.snapshot(plans), {&loaded.grid}),
                  std::nullopt);
        loaded.run(60);
        EXPECT_EQ(loaded.navigator.counts().controlled, 4);
        for (std::size_t i = 0; i < agents.size(); ++i) {
            const AgentStatus status = loaded.navigator.status(agents[i]);
            EXPECT_EQ(status.paused, i == 0 || i == 3);
            EXPECT_EQ(status.holds, i == 1);
            EXPECT_EQ(status.driven, i == 2);
            EXPECT_LE(status.location.x, 3.5);
        }
        loaded.navigator.set_paused(agents[0], false);
        EXPECT_LE(loaded.run_until_arrival(agents[0]), 110);
    }
}

TEST_P(SolidControl, AQueueWaitsBehindOneThatIsPausedInMidStep) {
    for (const bool is_removed : {false, true}) {
        Throng throng(Grid(30, 1), GetParam().settings);
        for (int x = 0; x < 4; ++x) throng.add({x, 0}, {20 + x, 0}, 4);
        throng.run(20);
        const AgentHandle first = throng.agents.back();
        const Location at = throng.navigator.location(first);
        throng.navigator.set_paused(first, true);
        throng.run(200);
        EXPECT_EQ(throng.navigator.location(first), at);
        throng.navigator.set_paused(first, is_removed);
        if (is_removed) {
            throng.navigator.remove(first);
            throng.agents.pop_back();
        }
        EXPECT_LE(throng.run_until_all_arrive(), 340 + GetParam().frames_to_start_and_stop);
    }
}

TEST_P(SolidControl, APushSaysWhereTheAgentLanded) {
    Throng throng(Grid(5, 1), GetParam().settings);
    throng.navigator.hold(throng.add({{4, 0}}));
    const AgentHandle agent = throng.add({{0, 0}});
    const Location landed = throng.navigator.report(agent, {4, 0});
    EXPECT_EQ(landed, throng.navigator.location(agent));
    EXPECT_NEAR(landed.x, 3, 0.3);
}

TEST_P(SolidControl, OneThatHoldsIsNotPushedUntilItsNextOrder) {
    Throng throng(text_grid("111111111/####1####"), GetParam().settings);
    const AgentHandle guard = throng.add({{4, 0}, 12});
    throng.navigator.hold(guard);
    const AgentHandle walker = throng.add({0, 0}, {8, 0});
    for (int frame = 0; frame < 900; ++frame) {
        throng.frame();
        ASSERT_EQ(throng.navigator.location(guard), (Location{4, 0}));
    }
    EXPECT_TRUE(throng.navigator.status(walker).jammed);
    throng.navigator.stop(guard);
    EXPECT_LE(throng.run_until_all_arrive(), 300);
    EXPECT_EQ(throng.navigator.tile(walker), (Point{8, 0}));
}

TEST_P(SolidControl, RoutesGoRoundALongLineAsRoundAWall) {
    enum class Line { wall, held, paused, without_speed };
    const auto frames_past = [&](Line line, int crowd) {
        Throng throng(Grid(30, 150), GetParam().settings);
        for (int y = 4; y < 150; ++y) {
            if (line == Line::wall) {
                throng.grid.set({15, y}, Cost::wall());
                continue;
            }
            const AgentHandle guard =
                throng.navigator.add({{15, y}, line == Line::without_speed ? 0.0 : 12.0});
            if (line == Line::held) throng.navigator.hold(guard);
            if (line == Line::paused) throng.navigator.set_paused(guard, true);
        }
        const Version version = throng.grid.version();
        for (int i = 0; i < crowd; ++i) throng.add({4, 100}, {26, 100}, 24);
        int frames = 0;
        for (const AgentHandle agent : throng.agents)
            frames += throng.run_until_arrival(agent, 1500) - 1;
        EXPECT_EQ(throng.grid.version(), version);
        return frames;
    };
    for (const int crowd : {1, 20}) {
        const int by_wall = frames_past(Line::wall, crowd);
        for (const Line line : {Line::held, Line::paused, Line::without_speed})
            EXPECT_LE(frames_past(line, crowd), by_wall * 5 / 4)
                << crowd << " past " << static_cast<int>(line);
    }
}

TEST_P(SolidControl, AFollowerGoesRoundGuardsToAPlayerAndCutsThroughWhenTheyLeave) {
    for (const bool they_leave : {false, true}) {
        Throng throng(Grid(20, 60), GetParam().settings);
        std::vector<AgentHandle> guards;
        for (int y = 2; y < 60; ++y)
            throng.navigator.hold(guards.emplace_back(throng.navigator.add({{10, y}})));
        const AgentHandle player = throng.add({{16, 50}, 0});
        const AgentHandle follower = throng.add({{4, 50}, 12});
        throng.run(40);
        throng.navigator.follow(follower, player, 1.5);
        throng.run(30);
        for (const AgentHandle guard : guards) {
            if (they_leave) throng.navigator.remove(guard);
        }
        EXPECT_LE(throng.run_until_arrival(follower), they_leave ? 100 : 560);
        EXPECT_GE(throng.navigator.tile(follower).x, 15);
    }
}

TEST_P(SolidControl, GoingRoundHeedsEditsAndSurvivesASnapshot) {
    Throng throng(Grid(20, 40), GetParam().settings);
    for (int y = 2; y < 38; ++y) throng.navigator.hold(throng.navigator.add({{10, y}}));
    const AgentHandle agent = throng.add({4, 15}, {16, 15});
    throng.run(20);
    EXPECT_LT(throng.navigator.tile(agent).y, 15);
    throng.grid.fill({10, 0, 1, 2}, Cost::wall());

    Throng loaded(Grid(1, 1));
    ASSERT_EQ(loaded.navigator.restore(throng.navigator.snapshot(), {&loaded.grid}), std::nullopt);
    const int frames = throng.run_until_arrival(agent);
    EXPECT_LE(frames, 320);
    EXPECT_EQ(loaded.run_until_arrival(agent), frames);
    EXPECT_EQ(loaded.navigator.snapshot(), throng.navigator.snapshot());
}

TEST_P(SolidControl, AMovingPlayerIsAvoidedBetweenTiles) {
    Throng throng(Grid(40, 13), GetParam().settings);
    const AgentHandle player = throng.add({{2, 6}, 0});
    for (int i = 0; i < 12; ++i) throng.add({37 - i / 4, 5 + i % 4}, {i / 4, 5 + i % 4}, 5);
    for (int i = 0; i < 4; ++i) throng.add({{24 + 2 * i, 6 + i % 2}, 5});
    for (int frame = 0; frame < 640; ++frame) {
        throng.navigator.report(player, {2 + frame / 20.0, 6 + frame / 800.0});
        throng.frame();
    }
    throng.run_until_all_arrive(600);
}

}  // namespace
}  // namespace wayfare::pathing
