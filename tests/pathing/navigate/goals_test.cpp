// Goals of many tiles.

#include <gmock/gmock.h>

#include <set>

#include "tests/pathing/navigate/frames.hpp"
#include "tests/support/reference.hpp"

namespace wayfare::pathing {
namespace {

double best_cost_to(const Goal& goal, const Grid& grid, Point from) {
    const std::vector<double> costs = support::reference_costs(grid, from);
    double best = support::no_route;
    grid.extent().for_each_part(grid.extent().all(), [&](Rect level) {
        for_each_tile(level, [&](Point tile) {
            if (goal.contains(grid, tile))
                best = std::min(best, costs[grid.extent().number_of(tile)]);
        });
    });
    return best;
}

void run_until_all_rest(Navigator& navigator, double seconds = 1) {
    for (int frame = 0; frame < 3000; ++frame) {
        navigator.advance({seconds, 80'000});
        if (navigator.counts().moving + navigator.counts().waiting == 0) return;
    }
}

TEST(AGoalOfManyTiles, IsReachedAtTheBestCostAloneOrInACrowd) {
    int reached = 0;
    for (unsigned seed = 0; seed < support::rounds_of(60); ++seed) {
        SCOPED_TRACE(seed);
        support::Dice dice(seed);
        Grid grid =
            seed % 2 == 0 ? support::random_grid(dice, 50) : support::random_building(dice, 30);
        grid.set_doors({});
        const Goal goal = support::random_goal(dice, grid);
        const Point from = support::random_place(dice, grid);
        if (!grid.is_open(from)) continue;
        Navigator navigator(grid);
        AgentHandle agent;
        // A smaller crowd would spread out over the goal.
        for (int count = seed % 3 == 0 ? 260 : 1; count > 0; --count)
            navigator.send(agent = navigator.add({from, 500}), goal);
        run_until_all_rest(navigator);

        const double best = best_cost_to(goal, grid, from);
        const AgentStatus status = navigator.status(agent);
        ASSERT_EQ(status.state,
                  best == support::no_route ? AgentState::stranded : AgentState::arrived);
        if (best == support::no_route) continue;
        ++reached;
        EXPECT_NEAR(status.cost_paid, best, 1e-4 * best + 1e-4);
        EXPECT_EQ(status.arrival, (Arrival{Outcome::reached, *goal.part_at(grid, status.tile)}));
    }
    EXPECT_GT(reached, static_cast<int>(support::rounds_of(25)));
}

TEST(AGoalOfManyTiles, IsReachedByEveryMoverWhileTheMapIsEdited) {
    for (unsigned seed = 0; seed < support::rounds_of(40); ++seed) {
        SCOPED_TRACE(seed);
        support::Dice dice(seed);
        Grid grid(30, 30, Cost{2});
        grid.set_body_width(seed % 5 == 4 ? 2 : 1);
        Navigator navigator(grid, {.settings = {.smoothing = static_cast<Smoothing>(seed / 2 % 4),
                                                .solid = seed % 2 == 1 && seed % 5 != 4}});
        const Goal goal = support::random_goal(dice, grid);
        std::vector<AgentHandle> agents(seed % 3 == 0 ? 3 : 18);
        for (AgentHandle& agent : agents)
            navigator.send(agent = navigator.add({support::random_place(dice, grid), 30}), goal);
        run_frames(navigator, 40, {usual_frame.seconds, seed % 4 == 0 ? 200 : 20'000}, [&](int) {
            const Rect area = support::random_area(dice, {0, 0, 30, 30});
            if (dice.roll(0, 4) == 0) grid.fill(area, dice.roll(0, 1) ? Cost::wall() : Cost{1});
            if (dice.roll(0, 9) == 0) grid.set_sight(area, static_cast<Sight>(dice.roll(0, 2)));
        });
        run_frames(navigator, 3);
        run_until_all_rest(navigator, 0.25);

        for (const AgentHandle agent : agents) {
            const AgentStatus status = navigator.status(agent);
            const bool can = grid.is_open(status.tile) &&
                             best_cost_to(goal, grid, status.tile) != support::no_route;
            ASSERT_EQ(status.state, can ? AgentState::arrived : AgentState::stranded);
            if (!can) continue;
            ASSERT_EQ(status.arrival->outcome,
                      goal.contains(grid, status.tile) ? Outcome::reached : Outcome::gathered);
            ASSERT_TRUE(navigator.settings().solid || goal.contains(grid, status.tile));
        }
    }
}

TEST(Archers, StopOnTheirOwnBankAndMoveWhenTheirViewIsBlocked) {
    Grid grid(120, 120);
    grid.fill({60, 1, 4, 119}, Cost::wall());
    grid.set_sight({60, 1, 4, 119}, Sight::clear);
    Navigator navigator(grid);
    const AgentHandle archer = navigator.add({{5, 100}, 60});
    navigator.send(archer, Goal({66, 100}).in_sight(8));
    run_until_all_rest(navigator);
    expect_arrived(navigator, archer, {58, 100});

    grid.set({59, 100}, Cost::wall());
    run_frames(navigator, 60);
    EXPECT_EQ(navigator.status(archer).state, AgentState::arrived);
    EXPECT_THAT(navigator.tile(archer), testing::AnyOf(Point{59, 99}, Point{59, 101}));
}

TEST(SolidAgents, FillAnAreaBeforeAnyStandOutsideIt) {
    for (const int count : {12, 36, 50}) {
        SCOPED_TRACE(count);
        const Grid grid(60, 30);
        Navigator navigator(grid, {.settings = {.solid = true}});
        const Goal area = Goal::area({45, 12, 6, 6});
        std::vector<AgentHandle> agents(count);
        for (AgentHandle& agent : agents)
            navigator.send(agent = navigator.add({{5, 15}, 12}), area);
        run_frames(navigator, 9 * 60);

        std::multiset<Outcome> outcomes;
        for (const AgentHandle agent : agents) {
            const AgentStatus status = navigator.status(agent);
            outcomes.insert(status.arrival.value().outcome);
            EXPECT_LT(status.cost_paid, 75);
        }
        EXPECT_EQ(outcomes.count(Outcome::reached), std::min(count, 36));
        EXPECT_EQ(outcomes.count(Outcome::gathered), std::max(count - 36, 0));
    }
}

TEST(AnArrival, SaysWhichGoalWasReachedAndHow) {
    const Grid grid = text_grid("11111111#1");
    Navigator navigator(grid);
    const AgentHandle agent = navigator.add({{5, 0}, 60});
    const auto arrival = [&] {
        navigator.advance({1, 80'000});
        EXPECT_EQ(navigator.events().back().type, Event::arrived);
        EXPECT_EQ(navigator.events().back().arrival, navigator.status(agent).arrival);
        return navigator.events().back().arrival;
    };
    EXPECT_EQ(navigator.status(agent).arrival, Arrival{Outcome::stopped});
    navigator.send(agent, Goal::any_of({{0, 0}, {7, 0}, {9, 0}}));
    EXPECT_EQ(navigator.status(agent).arrival, std::nullopt);
    EXPECT_EQ(arrival(), (Arrival{Outcome::reached, 1}));
    EXPECT_EQ(navigator.status(agent).goal, (Point{7, 0}));
    navigator.send(agent, {9, 0}, {.nearest = true});
    EXPECT_EQ(arrival(), Arrival{Outcome::nearest});
}

TEST(AFollower, IsNearEnoughOnlyWithNoWallBetween) {
    const Grid grid = text_grid("11111/####1/11111");
    Navigator navigator(grid);
    const AgentHandle follower = navigator.add({{0, 2}, 12});
    navigator.follow(follower, navigator.add({{0, 0}}), 2);
    run_frames(navigator, 120);
    expect_arrived(navigator, follower, {2, 0});
}

}  // namespace
}  // namespace wayfare::pathing
