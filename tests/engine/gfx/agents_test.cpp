#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <numbers>
#include <set>

#include "engine/gfx/agent_art.hpp"
#include "engine/gfx/census.hpp"
#include "engine/gfx/gait.hpp"
#include "engine/gfx/tracks.hpp"

namespace wayfare {
namespace {

std::vector<Rgb> picture_of(const AgentLook& look) {
    Canvas canvas(64, 64, 0x808080);
    AgentArt().draw(canvas, {32, 32}, look);
    return {canvas.row(0), canvas.row(0) + canvas.bounds().area()};
}

TEST(AgentArt, EveryStateLooksDifferentInOneColourNearAndFar) {
    for (const float radius : {1.5F, 10.0F, 25.0F}) {
        std::set<std::vector<Rgb>> pictures;
        for (const Doing doing :
             {Doing::moving, Doing::replanning, Doing::waiting, Doing::stranded, Doing::arrived})
            EXPECT_TRUE(pictures.insert(picture_of({.radius = radius, .doing = doing})).second);
    }
}

TEST(AgentArt, EachStandardKindHasItsOwnFigureWhichMovesAndTurnsFinely) {
    std::set<std::vector<Rgb>> pictures;
    for (const Kind& kind : standard_kinds()) {
        for (const auto& [turn, stride] : {std::pair{0.0F, 0.25F}, {0.03F, 0.25F}, {0.0F, 0.75F}})
            pictures.insert(picture_of({.figure = figure_of(kind, standard_palette()),
                                        .radius = 12,
                                        .turn = turn,
                                        .stride = stride}));
    }
    EXPECT_EQ(pictures.size(), 9U);
}

TEST(AgentArt, NoAgentThatMovesInTheNextTickIsMarkedAsArrived) {
    Simulation simulation({{.map = TileMap(8, 8)}, {.crowds = false}}, 1);
    simulation.apply(command::Spawn{.count = 6, .roam = Roaming::anywhere});
    simulation.apply(command::Give{{{0}}, Order::follow(naming(5))});
    simulation.apply(command::Give{{{1}}, Order::patrol({{0, 0}, {3, 3}})});
    simulation.apply(command::Give{{{2}}, Order::go(Point{7, 7})});
    for (int tick = 0; tick < 400; ++tick) {
        simulation.tick();
        for (const int i : {0, 1, 3, 4, 5})
            ASSERT_NE(doing_of(simulation.agent(i)), Doing::arrived) << i;
    }
    EXPECT_EQ(doing_of(simulation.agent(2)), Doing::arrived);
}

TEST(Gait, AnAgentIsDrawnBetweenTicksAndTurnsTheShortWayByDegrees) {
    Gait gait;
    gait.follow({.drawn_at = {4, 4}, .heading = {1, 0}}, 10, 1);
    const AgentView next{.drawn_at = {4.4, 3.6}, .heading = {1, -1}};
    gait.follow(next, 11, 0.25);
    EXPECT_NEAR(gait.at().x, 4.1, 1e-9);
    EXPECT_GT(gait.turn(), 0.97);
    for (int tick = 12; tick < 60; ++tick) gait.follow(next, tick, 1);
    EXPECT_NEAR(gait.turn(), 0.875, 0.001);
    EXPECT_LT(gait.stride(), 0);
}

TEST(Gait, AJumpAlongALinkIsNotDrawnAsAFlight) {
    Gait gait;
    gait.follow({.drawn_at = {4, 4}}, 10, 1);
    gait.follow({.drawn_at = {40, 4}}, 11, 0.5);
    EXPECT_EQ(gait.at().x, 40);
}

/// How many rounds its legs make in a second.
double cadence_at(double speed, int frames_a_tick = 1) {
    Gait gait;
    double rounds = 0;
    double last = 0;
    for (int tick = 0; tick <= 60; ++tick) {
        for (int frame = 1; frame <= frames_a_tick; ++frame) {
            gait.follow({.drawn_at = {speed * tick / 60, 0}}, tick, 1.0 * frame / frames_a_tick);
            rounds += std::fmod(gait.stride() - last + 1, 1);
            last = gait.stride();
        }
    }
    return rounds;
}

TEST(Gait, TheLegsGoQuickerWithTheSpeedAtAnyFrameRate) {
    for (const double speed : {1, 2, 4, 8, 16}) {
        EXPECT_GT(cadence_at(2 * speed), 1.1 * cadence_at(speed)) << speed;
        EXPECT_NEAR(cadence_at(speed, 3), cadence_at(speed), 0.01) << speed;
    }
}

TEST(Gait, AnAgentThatStopsBringsItsFeetTogetherByDegrees) {
    Gait gait;
    for (int tick = 0; tick <= 3; ++tick) gait.follow({.drawn_at = {0.1 * tick, 0}}, tick, 1);
    const float mid_step = gait.stride();
    gait.follow({.drawn_at = {0.3, 0}}, 4, 1);
    EXPECT_NEAR(gait.stride(), mid_step, 0.04);
    for (int tick = 5; tick < 13; ++tick) gait.follow({.drawn_at = {0.3, 0}}, tick, 1);
    EXPECT_LT(gait.stride(), 0);
}

TEST(Gait, ASteeringAgentFacesWhereItGoesRoundABend) {
    constexpr double turn_a_tick = 0.02;
    Gait gait;
    for (int tick = 0; tick < 40; ++tick) {
        const double angle = 2 * std::numbers::pi * turn_a_tick * tick;
        gait.follow({.drawn_at = {1.5 * std::sin(angle), -1.5 * std::cos(angle)},
                     .heading = {std::cos(angle), std::sin(angle)}},
                    tick, 1, true);
        ASSERT_NEAR(gait.turn(), turn_a_tick * tick, 3.0 / 360);
    }
}

TEST(Tracks, FollowTheAgentsInViewForThreeSeconds) {
    Simulation simulation({{.map = TileMap(64, 16)}, {.steer = true}}, 1);
    for (const int y : {2, 12})
        simulation.apply(command::Spawn{.at = Point{0, y}, .to = Point{63, y}, .speed = 10});
    Tracks tracks;
    for (int tick = 0; tick < 301; ++tick) {
        simulation.tick();
        tracks.record(simulation, {0, 0, 64, 8});
    }
    ASSERT_EQ(tracks.all().size(), 1U);
    const std::vector<Location>& points = tracks.all().at(0);
    EXPECT_TRUE(points.back() == simulation.agent(0).drawn_at);
    EXPECT_NEAR(points.back().x - points.front().x, 3 * simulation.agent(0).velocity.x, 0.5);
    simulation.apply(command::Remove{});
    tracks.record(simulation, {0, 0, 64, 8});
    EXPECT_TRUE(tracks.all().empty());
}

TEST(Census, OnceItIsCurrentItCountsWhatALookAtEveryAgentDoes) {
    Simulation simulation({{.map = TileMap(32, 32)}, {.crowds = false}}, 1);
    simulation.apply(
        command::Spawn{.count = Census::agents_a_frame + 500, .to = Point{3, 3}, .speed = 200});
    Census census;
    census.count_in_cells({0, 0, 32, 32}, 0, 2);
    census.update(simulation, 0);
    for (int tick = 0; tick < 3; ++tick) simulation.tick();
    simulation.apply(command::Remove{{{0, 7, 99}}});
    census.update(simulation, 1);
    EXPECT_FALSE(census.is_current());
    census.update(simulation, 1);
    ASSERT_TRUE(census.is_current());

    std::map<Point, int> counts;
    for (std::size_t i = 0; i < simulation.agent_count(); ++i) {
        const Point tile = simulation.agent(i).tile;
        ++counts[{tile.x / 4, tile.y / 4}];
    }
    for_each_tile({0, 0, 32, 32}, [&](Point tile) {
        ASSERT_EQ(census.in_cell_of(tile), (counts[{tile.x / 4, tile.y / 4}]));
    });
}

}  // namespace
}  // namespace wayfare
