#include "pathing/stage/stage.hpp"

#include <gmock/gmock.h>

#include "tests/support/maps.hpp"

namespace wayfare::pathing {
namespace {

Pack pack_on(Grid grid) {
    return {.kinds = {{"walker", 12, std::make_shared<Grid>(std::move(grid))}}};
}

/// A level with all that a stage adds to a navigator.
Pack busy_pack(bool solid) {
    Grid grid(40, 24, Cost{2});
    grid.fill({20, 0, 1, 24}, Cost::wall());
    grid.fill({0, 11, 40, 1}, Cost{1});
    grid.set({20, 2}, Cost{2});
    Pack pack = pack_on(std::move(grid));
    pack.settings.solid = solid;
    pack.budget = 3000;
    pack.crowds = true;
    pack.congestion = 3;
    pack.towns = {{2, 11}, {38, 11}, {30, 20}};
    pack.spawners = {{.at = {1, 11}, .to = Point{39, 11}, .every = 9, .count = 2},
                     {.at = {5, 5}, .to = Goal::area({30, 0, 5, 5}), .every = 50, .leave = false},
                     {.at = {22, 14},
                      .to = Goal::any_of({{0, 23}, {39, 23}}),
                      .every = 11,
                      .count = 3,
                      .size = {6, 4},
                      .total = 20,
                      .speed_spread = 0.2}};
    for (int row = 0; row < 12; ++row)
        pack.agents.push_back(
            {.at = centre_of({3, row}),
             .speed = 30,
             .orders = {Order::go(Point{36, row})},
             .afterwards = row % 2 ? Afterwards::roams : Afterwards::roams_towns});
    return pack;
}

std::vector<double> drawing_of(const Stage& stage) {
    std::vector<double> numbers;
    for (const AgentHandle agent : stage.agents())
        numbers.insert(numbers.end(), {stage.location(agent).x, stage.location(agent).y});
    return numbers;
}

void play(Stage& stage, int frames, double rate = 60) {
    while (frames-- > 0) stage.advance(1 / rate);
}

TEST(AStage, StartsAFreshLevelEachTimeFromOnePack) {
    const Pack pack = read_pack(write_pack(busy_pack(false))).pack.value();
    Stage first(pack);
    play(first, 60);
    const std::vector<double> drawing = drawing_of(first);
    first.kind(0).grid->fill({0, 0, 40, 24}, Cost::wall());

    Stage second(pack);
    play(second, 60);
    EXPECT_EQ(drawing_of(second), drawing);
}

TEST(AStage, GoesOnFromASnapshotJustAsTheOriginal) {
    for (const bool solid : {false, true}) {
        Stage original(busy_pack(solid));
        for (int round = 0; round < 5; ++round) {
            play(original, 90);
            Stage restored(pack_on(Grid(1, 1)), 2);
            ASSERT_EQ(restored.restore(original.snapshot()), std::nullopt);
            play(original, 40);
            play(restored, 40);
            ASSERT_EQ(drawing_of(restored), drawing_of(original)) << solid << round;
            ASSERT_TRUE(restored.snapshot() == original.snapshot());
        }
        bool has_tolls = false;
        for_each_tile({0, 0, 40, 24}, [&](Point tile) {
            has_tolls |= original.kind(0).grid->congestion(tile) > 0;
        });
        EXPECT_TRUE(has_tolls) << solid;
    }
}

TEST(ASpawner, SendsTheSameWavesAtAnyFrameRateAndItsAgentsLeave) {
    for (const double rate : {0.5, 30.0, 60.0, 144.0}) {
        Pack pack = pack_on(Grid(13, 1));
        pack.spawners = {{.at = {0, 0}, .to = Point{12, 0}, .every = 45, .count = 2, .offset = 40}};
        Stage stage(pack);
        std::size_t came = 0;
        std::size_t left = 0;
        for (int frame = 0; frame < 6 * rate; ++frame) {
            stage.advance(1 / rate);
            came += stage.newcomers().size();
            left += stage.leavers().size();
            for (const Leaver& leaver : stage.leavers()) EXPECT_EQ(leaver.cost_paid, 12);
        }
        EXPECT_EQ(came, 16U) << rate;
        EXPECT_EQ(came - left, stage.agents().size());
        EXPECT_LE(stage.agents().size(), 2U);
    }
}

TEST(ASolidAgent, LeavesTwoStepsEarlyButNotThroughAWallOrATimedDoor) {
    const auto paid_on = [](const char* rows, std::vector<Door> doors = {}) {
        Pack pack = pack_on(support::text_grid(rows));
        pack.kinds[0].grid->set_doors(std::move(doors));
        pack.agents = {
            {.speed = 12, .orders = {Order::go(Point{4, 0})}, .afterwards = Afterwards::leaves}};
        Stage stage(pack);
        Settings settings = stage.settings();
        settings.solid = true;
        stage.set_settings(settings);
        stage.advance(10);
        return stage.leavers().empty() ? -1 : stage.leavers().front().cost_paid;
    };
    EXPECT_EQ(paid_on("11111"), 2);
    EXPECT_EQ(paid_on("11111", {{{3, 0, 1, 1}, true, Timetable{5, 2, 5}}}), 3);
    EXPECT_GT(paid_on("111#1/111#1/11111"), 4);
}

TEST(ARoamer, WhoseGoalIsPaintedOverTakesAnother) {
    Stage stage(pack_on(Grid(30, 30)));
    const AgentHandle roamer = stage.spawn({.afterwards = Afterwards::roams, .speed = 1}).at(0);
    for (int round = 0; round < 5; ++round) {
        play(stage, 3);
        const Point goal = stage.status(roamer).goal;
        stage.kind(0).grid->set(goal, Cost::wall());
        play(stage, 3);
        EXPECT_EQ(stage.status(roamer).state, AgentState::moving);
        EXPECT_NE(stage.status(roamer).goal, goal);
    }
}

TEST(AStage, ChangesOnlyTheSettingsThatDifferAndRefusesWithoutAChange) {
    Stage stage(pack_on(Grid(8, 8)));
    const auto own_rules = std::make_shared<Grid>(8, 8);
    own_rules->set_movement({.turn_cost = 3});
    stage.add_kind({"cart", 2, own_rules});
    Settings settings = stage.settings();
    settings.movement.diagonals = Diagonals::never;
    settings.guide_memory = 3;
    stage.set_settings(settings);
    EXPECT_EQ(stage.settings(), settings);
    EXPECT_EQ(own_rules->movement(), (Movement{.diagonals = Diagonals::never, .turn_cost = 3}));

    Settings refused = settings;
    refused.budget = 5;
    refused.search.algorithm = Algorithm::jps;
    EXPECT_THROW(stage.set_settings(refused), std::invalid_argument);
    EXPECT_EQ(stage.settings(), settings);
}

TEST(AStage, RunsOnWhenAnEditDropsTheLevelOfASpawner) {
    Grid grid(8, 8);
    grid.set_levels(2);
    grid.fill(grid.extent().bounds(1), Cost{1});
    Pack pack = pack_on(std::move(grid));
    pack.congestion = 1;
    pack.spawners = {{.at = Place{0, 0, 1}, .to = Point(Place{7, 7, 1}), .every = 10}};
    Stage stage(pack);
    play(stage, 25);
    stage.kind(0).grid->set_levels(1);
    play(stage, 60);
    EXPECT_EQ(stage.agents().size(), 3U);
    EXPECT_EQ(stage.restore(stage.snapshot()), std::nullopt);
}

}  // namespace
}  // namespace wayfare::pathing
