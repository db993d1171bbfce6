// What a game may count on when it calls a navigator again, asks it something, or edits its grid.

#include <gmock/gmock.h>

#include <functional>

#include "pathing/navigate/world_scale.hpp"
#include "pathing/schedule/find_path.hpp"
#include "tests/pathing/navigate/frames.hpp"

namespace wayfare::pathing {
namespace {

TEST(AFrame, ThatNamesNoBudgetStillPlans) {
    const Grid grid(20, 20);
    Navigator navigator(grid);
    const AgentHandle agent = add_bound_for(navigator, {0, 0}, {9, 0});
    run_frames(navigator, 60, {.seconds = 1.0 / 60});
    expect_arrived(navigator, agent, {9, 0});
}

TEST(AQuestion, ChangesNothingEvenBetweenTwoEdits) {
    const auto future = [](bool solid, bool asks) {
        Grid grid(20, 20);
        Navigator navigator(grid, {.settings = {.solid = solid}});
        const AgentHandle agent = navigator.add({{5, 5}, 4});
        grid.set({5, 5}, Cost::wall());
        if (asks) {
            const Navigator& asked = navigator;
            asked.has_room({0, 0});
            asked.status(agent);
            asked.route(agent);
            asked.snapshot();
        }
        grid.fill({4, 4, 3, 2}, Cost::wall());
        run_frames(navigator, 1);
        return navigator.snapshot();
    };
    for (const bool solid : {false, true}) EXPECT_TRUE(future(solid, true) == future(solid, false));
}

TEST(TheSameOrderAgain, ChangesNothingAndIsNoArrival) {
    for (const bool solid : {false, true}) {
        const Grid grid(20, 20);
        Navigator navigator(grid, {.settings = {.solid = solid}});
        std::vector<AgentHandle> agents(12);
        for (AgentHandle& agent : agents) agent = add_bound_for(navigator, {2, 2}, {15, 15});
        for (int frame = 0; frame < 300; frame += 20) {
            run_frames(navigator, 20);
            const std::string before = navigator.snapshot();
            for (const AgentHandle agent : agents) navigator.send(agent, {15, 15});
            ASSERT_TRUE(navigator.snapshot() == before) << frame;
        }
        EXPECT_THAT(run_frames(navigator, 5), testing::IsEmpty());
    }
}

TEST(Replan, IsHeededByAnAgentThatAFlappingDoorHasMadeWary) {
    Grid grid(9, 600);
    grid.fill({1, 1, 7, 598}, Cost::wall());
    Navigator navigator(grid);
    const AgentHandle agent = add_bound_for(navigator, {0, 0}, {8, 0});
    run_frames(navigator, 16, {0, 20'000}, [&](int flip) {
        grid.set({7, 0}, flip % 2 == 1 ? Cost{1} : Cost::wall());
    });
    run_frames(navigator, 5);
    ASSERT_GT(navigator.route(agent).cost, 1000);
    navigator.replan(agent);
    run_frames(navigator, 5);
    EXPECT_LT(navigator.route(agent).cost, 12);
}

TEST(AnEditThatTheSettingsCannotTake, HasAStarPlanAndMakesNoCallThrow) {
    const std::vector<std::function<void(Grid&)>> edits{
        [](Grid& grid) {
            grid.set_links({{{1, 1}, {14, 14}}});
        },
        [](Grid& grid) { grid.set_levels(2); },
        [](Grid& grid) {
            grid.set_one_way({0, 3, 4, 1}, OneWay::west);
        },
        [](Grid& grid) { grid.set_movement({.turn_cost = 2}); },
        [](Grid& grid) { grid.set_movement({.diagonal_length = DiagonalLength::textbook}); }};
    for (const Algorithm algorithm : {Algorithm::jps, Algorithm::theta, Algorithm::dstar_lite}) {
        for (const auto& edit : edits) {
            Grid grid(16, 16);
            Navigator navigator(grid, searching_with(algorithm, Smoothing::bezier));
            const AgentHandle agent = add_bound_for(navigator, {0, 0}, {15, 15});
            navigator.advance({0, 20});
            edit(grid);
            NavigatorSettings settings = navigator.settings();
            settings.field_memory = 0;
            navigator.set_settings(settings);
            navigator.add_kind(grid);
            ASSERT_EQ(navigator.restore(navigator.snapshot(), {&grid}), std::nullopt);
            navigator.advance({10, 80'000});
            expect_arrived(navigator, agent, {15, 15});
            EXPECT_EQ(navigator.events().front().plan.algorithm,
                      refusal(settings.search, grid) ? Algorithm::astar : algorithm);
        }
    }
}

TEST(AnAgentThatWasWalledIn, ComesBackInItsWallAndCrossesNoOther) {
    Grid grid = text_grid("11##");
    Navigator navigator(grid);
    const AgentHandle agent = navigator.add({.at = {3, 0}, .speed = 12, .walled_in = true});
    navigator.send(agent, {0, 0});
    run_frames(navigator, 30);
    EXPECT_TRUE(navigator.status(agent).walled_in);
    EXPECT_EQ(navigator.tile(agent), (Point{3, 0}));
    grid.set({2, 0}, Cost{1});
    run_frames(navigator, 30);
    expect_arrived(navigator, agent, {0, 0});
}

TEST(AWorldScale, TakesAndGivesPositionsOnAnyFloor) {
    const WorldScale scale{.origin = {100, 50}, .tile_width = 32, .tile_height = 16};
    const Location upstairs = scale.to_map({212, 218}, 2);
    EXPECT_EQ(upstairs, centre_of(Place{3, 10, 2}));
    EXPECT_EQ(scale.to_world(upstairs), (Location{212, 218}));
    EXPECT_EQ(place_of(scale.tile_at({212, 218}, 2)), (Place{3, 10, 2}));
}

}  // namespace
}  // namespace wayfare::pathing
