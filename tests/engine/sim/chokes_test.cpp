// Scenes whose choke is known, for both ways of moving solid agents.

#include <cstdlib>
#include <string>
#include <vector>

#include "tests/engine/sim/scenes.hpp"

namespace wayfare {
namespace {

using namespace support;
using pathing::QueueCause;

/// A field of 40 x 21 tiles, which a crowd crosses along its middle row. It steers if the parameter
/// is true.
class ChokeScene : public testing::TestWithParam<bool> {
protected:
    static constexpr int crowd = 40;
    static constexpr Point west{6, 10};
    static constexpr Point east{37, 10};

    /// A wall across the field, but for an opening.
    void build_wall(Rect opening) {
        simulation.apply(paint_of({opening.x, 0, opening.width, 21}, Cost::wall()));
        simulation.apply(paint_of(opening, Cost{1}));
    }

    void send(Point from, Point to, int count = crowd) {
        simulation.apply(command::Spawn{.count = count, .at = from, .to = to, .leave = true});
    }

    /// The worst choke, which must have at least this share of all the time lost.
    Choke worst(double share = 0.8) const {
        const std::vector<Choke> chokes = simulation.chokes().worst(1);
        if (chokes.empty()) return ADD_FAILURE() << "there is no choke", Choke{};
        EXPECT_GT(chokes[0].lost, share * simulation.chokes().lost());
        return chokes[0];
    }

    Simulation simulation{
        scene_of(pathing::Grid(40, 21), {.solid = !GetParam(), .steer = GetParam()}), 1};
};

INSTANTIATE_TEST_SUITE_P(, ChokeScene, testing::Bool(),
                         [](const auto& test) { return test.param ? "steering" : "tiles"; });

TEST_P(ChokeScene, StairsAreBlamedAndNotTheDoorwayBelowThem) {
    simulation.apply(command::AddLevel{});
    simulation.apply(command::Paint{.rects = {{0, 4, 18, 13}}, .terrain = "road", .level = 1});
    const Point top = Place{16, 10, 1};
    simulation.apply(command::SetLink{"stairs", {"stairs", top, {19, 10}, 4}});
    build_wall({21, 10, 1, 1});
    send(Place{west.x, west.y, 1}, east, 24);
    run_to_rest(simulation);
    EXPECT_EQ(worst().at, top);
    EXPECT_EQ(worst().cause, QueueCause::link);
    EXPECT_GT(worst().longest_queue, 16);
}

TEST_P(ChokeScene, WideStairsAreOneChoke) {
    simulation.apply(paint_of({18, 0, 2, 21}, Cost::wall()));
    for (int y = 9; y <= 11; ++y) {
        const std::string name = "step " + std::to_string(y);
        simulation.apply(command::SetLink{name, {name, {17, y}, {20, y}, 6}});
    }
    send(west, east);
    run_to_rest(simulation);
    EXPECT_EQ(worst(0.7).at, (Point{17, 10}));
}

TEST_P(ChokeScene, AQueueAtAShutDoorIsCountedWhileItLasts) {
    build_wall({14, 10, 1, 1});
    simulation.apply(
        command::SetDoor{"door", {"door", {14, 10, 1, 1}, 0, false, Timetable{600, 240}}});
    send(west, east);
    run_ticks(simulation, 120);
    const double lost = worst().lost;
    run_ticks(simulation, 60);
    const Choke shut = worst();
    EXPECT_EQ(shut.at, (Point{14, 10}));
    EXPECT_EQ(shut.cause, QueueCause::door);
    EXPECT_EQ(shut.waiting, crowd);
    EXPECT_EQ(shut.passed, 0);
    EXPECT_NEAR(shut.lost - lost, crowd, 4);

    run_to_rest(simulation);
    run_ticks(simulation, 15);
    const Choke open = worst();
    EXPECT_EQ(open.waiting, 0);
    EXPECT_EQ(open.longest_queue, crowd);
    EXPECT_EQ(open.agents, crowd);
    EXPECT_NEAR(static_cast<double>(open.passed), crowd, 2);
}

TEST_P(ChokeScene, ABridgeIsOneChokeForBothSides) {
    build_wall({16, 10, 9, 1});
    send({10, 10}, east, 16);
    send({30, 10}, {2, 10}, 16);
    run_to_rest(simulation);
    EXPECT_EQ(worst().at, (Point{20, 10}));
    EXPECT_EQ(worst().cause, QueueCause::gap);
    EXPECT_GT(worst().longest_queue, 24);
}

TEST_P(ChokeScene, OfTwoGatesTheNarrowFirstIsBlamed) {
    build_wall({15, 10, 1, 1});
    build_wall({19, 9, 1, 3});
    send(west, east);
    run_to_rest(simulation);
    EXPECT_EQ(worst().at, (Point{15, 10}));
}

TEST_P(ChokeScene, OfTwoEqualGatesTheFirstIsBlamed) {
    build_wall({15, 10, 1, 1});
    build_wall({21, 10, 1, 1});
    send(west, east);
    run_to_rest(simulation);
    EXPECT_EQ(worst().at, (Point{15, 10}));
}

TEST_P(ChokeScene, AQueueThatBacksUpThroughAGateIsBlamedOnTheNext) {
    build_wall({15, 10, 1, 1});
    build_wall({16, 9, 4, 3});
    build_wall({20, 9, 1, 3});
    simulation.apply(
        command::SetDoor{"door", {"door", {20, 9, 1, 3}, 0, false, Timetable{600, 600}}});
    send(west, east);
    run_ticks(simulation, 300);
    EXPECT_EQ(worst(0.6).at, (Point{20, 10}));
    EXPECT_EQ(worst(0.6).waiting, crowd);
}

TEST_P(ChokeScene, OfTwoGatesTheNarrowSecondIsBlamed) {
    build_wall({15, 9, 1, 3});
    build_wall({16, 8, 4, 5});
    build_wall({20, 10, 1, 1});
    send(west, east, 60);
    run_to_rest(simulation);
    EXPECT_EQ(worst(0.7).at, (Point{20, 10}));
}

TEST_P(ChokeScene, AGapBetweenTwoCornersIsFound) {
    simulation.apply(paint_of({15, 0, 1, 10}, Cost::wall()));
    simulation.apply(paint_of({17, 11, 1, 10}, Cost::wall()));
    send(west, east);
    run_to_rest(simulation);
    EXPECT_EQ(worst().at, (Point{16, 10}));
}

TEST_P(ChokeScene, WideBodiesBlameTheGapThatTheyFill) {
    build_wall({20, 9, 1, 3});
    simulation.apply(command::SetKind{"wide", {.name = "wide", .speed = 12, .width = 3}});
    simulation.apply(command::Spawn{
        .count = 12, .at = Point{10, 10}, .to = east, .kind = "wide", .leave = true});
    run_to_rest(simulation);
    EXPECT_LE(std::abs(worst(0.7).at.x - 20), 1);
    EXPECT_EQ(worst(0.7).at.y, 10);
}

TEST_P(ChokeScene, AGapInALineThatHoldsItsGroundIsFound) {
    for (int y = 0; y < 21; ++y) {
        if (y != 10) simulation.apply(command::Spawn{.at = Point{15, y}, .to = Point{15, y}});
    }
    simulation.apply(command::Give{.order = Order::hold()});
    send(west, east);
    run_ticks(simulation, 360);
    EXPECT_EQ(worst(0.7).at, (Point{15, 10}));
    EXPECT_EQ(worst(0.7).cause, QueueCause::gap);
}

TEST_P(ChokeScene, ACrowdedGoalIsBlamed) {
    simulation.apply(command::Spawn{.count = 80, .at = west, .to = Point{22, 10}});
    run_ticks(simulation, 240);
    EXPECT_EQ(worst(0.6).at, (Point{22, 10}));
    EXPECT_EQ(worst(0.6).cause, QueueCause::goal);
}

TEST_P(ChokeScene, AnAgentThatComesBackIsCountedOnce) {
    build_wall({12, 10, 1, 1});
    simulation.apply(command::Spawn{.count = 16, .at = west});
    for (const Point goal : {Point{20, 10}, west, Point{20, 10}}) {
        simulation.apply(command::Give{.order = Order::go(goal)});
        run_ticks(simulation, 200);
    }
    EXPECT_EQ(worst(0.5).at, (Point{12, 10}));
    EXPECT_LE(worst(0.5).agents, 16);
    EXPECT_GT(worst(0.5).passed, 16);
}

TEST(Chokes, AddUpTheQueuesOfNeighbouringTiles) {
    const pathing::AgentHandle first{0, 1};
    const pathing::AgentHandle second{1, 1};
    const pathing::AgentHandle in_first_slot{0, 2};
    Chokes chokes;
    chokes.add({true,
                1,
                5,
                {{{5, 5}, QueueCause::gap, {first}, 0, 1},
                 {{6, 5}, QueueCause::link, {second}, 0, 2},
                 {{30, 5}, QueueCause::gap, {{2, 1}}, 0, 1}}});
    chokes.add({true, 1, 1, {{{5, 5}, QueueCause::gap, {second}, 1, 0.5}}});
    chokes.add({true, 1, 0, {}});
    chokes.add({true, 2, 0, {{{6, 5}, QueueCause::link, {in_first_slot}, 1, 0}}});
    const std::vector<Choke> worst = chokes.worst(9);
    ASSERT_EQ(worst.size(), 2U);
    EXPECT_EQ(chokes.lost(), 6);
    EXPECT_EQ(worst[0].at, (Point{6, 5}));
    EXPECT_EQ(worst[0].cause, QueueCause::link);
    EXPECT_EQ(worst[0].lost, 3.5);
    EXPECT_EQ(worst[0].agents, 3);
    EXPECT_EQ(worst[0].longest_queue, 2);
    EXPECT_EQ(worst[0].waiting, 1);
    EXPECT_EQ(worst[0].flow(), 0.5);
    EXPECT_EQ(worst[1].waiting, 0);
}

TEST(Chokes, AQueueTooLongToTraceAtOnceIsCountedWhole) {
    constexpr int crowd = 1500;
    pathing::Grid grid(50, 50);
    grid.fill({45, 0, 1, 50}, Cost::wall());
    grid.set({45, 25}, Cost{1});
    Simulation simulation(scene_of(grid, {.solid = true}), 1);
    simulation.apply(
        command::SetDoor{"door", {"door", {45, 25, 1, 1}, 0, false, Timetable{600, 600}}});
    simulation.apply(command::Spawn{.count = crowd, .at = Point{44, 25}, .to = Point{49, 25}});
    run_ticks(simulation, 90);
    EXPECT_GT(simulation.chokes().worst(1).at(0).waiting, crowd * 9 / 10);
}

}  // namespace
}  // namespace wayfare
