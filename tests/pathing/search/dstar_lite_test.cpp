#include <gtest/gtest.h>

#include "tests/pathing/search/exact_trips.hpp"

namespace wayfare::pathing {
namespace {

constexpr SearchOptions repairing{.algorithm = Algorithm::dstar_lite};

TEST(DStarLite, TurnsBackWhenTheWayAheadIsWalled) {
    Grid grid = support::text_grid("11111/1###1/11111");
    const auto search = make_search(grid, repairing);
    EXPECT_EQ(run_trip(*search, {{0, 0}, {4, 0}}).cost, 4);
    grid.set({3, 0}, Cost::wall());
    EXPECT_EQ(run_trip(*search, {{2, 0}, {4, 0}}).cost, 10);
}

TEST(DStarLite, TakesANewRoadThatIsCheaperThanAnyTileBefore) {
    Grid grid = support::text_grid("33333/33333");
    const auto search = make_search(grid, repairing);
    EXPECT_EQ(run_trip(*search, {{0, 0}, {4, 0}}).cost, 12);
    grid.fill({0, 1, 5, 1}, Cost{1});
    EXPECT_NEAR(run_trip(*search, {{0, 0}, {4, 0}}).cost, 7.6569, 1e-4);
}

TEST(DStarLite, RepairsWithFarLessWorkThanAFreshSearch) {
    Grid grid(120, 120, Cost{2});
    grid.fill({0, 0, 120, 1}, Cost{1});
    const auto search = make_search(grid, repairing);
    const Work fresh = run_trip(*search, {{10, 80}, {110, 80}}).work;
    EXPECT_EQ(run_trip(*search, {{14, 80}, {110, 80}}).expanded, 0);

    grid.fill({17, 78, 1, 5}, Cost::wall());
    const Result& repaired = run_trip(*search, {{14, 80}, {110, 80}});
    EXPECT_EQ(repaired.cost, find_path(grid, {14, 80}, {110, 80}).cost);
    EXPECT_LT(repaired.work, fresh / 10);
}

TEST(DStarLite, StaysExactThroughEditsMovesAndInterruptions) {
    support::Dice dice(1);
    const std::vector<Movement> movements = support::all_movements();
    for (std::size_t round = 0; round < 120; ++round) {
        SCOPED_TRACE(round);
        Grid grid = support::random_grid(dice, 28, movements[round % movements.size()]);
        SearchOptions options{Algorithm::dstar_lite, static_cast<Heuristic>(dice.roll(0, 4))};
        if (refusal(options, grid.movement())) options = repairing;
        const auto search = make_search(grid, options);
        Query query{.to = support::random_tile(dice, grid.bounds())};
        for (int turn = 0; turn < 25; ++turn) {
            if (dice.roll(0, 1) == 0) query.from = support::random_tile(dice, grid.bounds());
            support::random_edit(dice, grid);
            search->start(query);
            for (int slices = dice.roll(-3, 3); slices > 0; --slices) {
                search->advance(dice.roll(1, 300));
                support::random_edit(dice, grid);
            }
            const Result best = find_path(grid, query);
            ASSERT_EQ(run_trip(*search, query).status, best.status);
            ASSERT_EQ(search->result().cost, best.cost);
        }
    }
}

TEST(DStarLite, StartsAfreshWhenTheRulesChange) {
    Grid grid = support::text_grid("1#/11");
    const auto search = make_search(grid, repairing);
    EXPECT_EQ(run_trip(*search, {{0, 0}, {1, 1}}).cost, 2);
    grid.set_movement({Diagonals::loose});
    EXPECT_NEAR(run_trip(*search, {{0, 0}, {1, 1}}).cost, 1.4142, 1e-4);
}

}  // namespace
}  // namespace wayfare::pathing
