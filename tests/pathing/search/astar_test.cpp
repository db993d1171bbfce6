#include <gtest/gtest.h>

#include <map>
#include <vector>

#include "pathing/schedule/find_path.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/reference.hpp"

namespace wayfare::pathing {
namespace {

using namespace support;

struct AStarDiary : SearchObserver {
    void opened(const SearchNode& node) override { latest[node.tile] = node; }
    void expanded(const SearchNode& node) override { expansions.push_back(node); }

    std::map<Point, SearchNode> latest;
    std::vector<SearchNode> expansions;
};

Result watch_astar(const Grid& grid, const Query& query, const SearchOptions& options,
                   AStarDiary& diary) {
    const auto search = make_search(grid, options);
    search->observe(&diary);
    search->start(query);
    search->advance();
    return search->result();
}

TEST(AStar, ShowsTheNumbersOfTheTextbook) {
    Grid grid(5, 3, Cost{10});
    grid.set_movement({Diagonals::always, DiagonalLength::textbook});
    AStarDiary diary;
    watch_astar(grid, {.from = {1, 1}, .to = {4, 1}, .max_expansions = 1},
                {.heuristic = Heuristic::manhattan}, diary);
    const SearchNode diagonal = diary.latest.at({2, 0});
    EXPECT_EQ(diagonal.g, 14);
    EXPECT_EQ(diagonal.h, 30);
    EXPECT_EQ(diagonal.f, 44);
    EXPECT_EQ(diagonal.parent, (Point{1, 1}));
    EXPECT_EQ(diary.latest.at({2, 1}).f, 30);
}

TEST(AStar, InStrictOrderNeverExpandsALowerKeyAfterAHigherOne) {
    Dice dice(1);
    for (int round = 0; round < 60; ++round) {
        const Grid grid = random_grid(dice, 30);
        const Query query{random_tile(dice, grid.bounds()), random_tile(dice, grid.bounds())};
        AStarDiary diary;
        watch_astar(grid, query, {.strict_order = true}, diary);
        EXPECT_TRUE(std::ranges::is_sorted(diary.expansions, {}, &SearchNode::f));
    }
}

TEST(AStar, CrossesOpenGroundWithoutSpreading) {
    const Result result = find_path(Grid(200, 200), {3, 5}, {190, 80});
    EXPECT_EQ(result.expanded, std::ssize(result.path));
}

TEST(AStar, ExpandsLessAsTheWeightRises) {
    Grid grid(100, 100, Cost{3});
    grid.fill({0, 99, 100, 1}, Cost{1});
    std::int64_t before = unlimited;
    for (const double weight : {0.0, 0.5, 1.0, 2.0, 4.0}) {
        const Result result = find_path(grid, {20, 40}, {70, 45}, {.weight = weight});
        EXPECT_LT(result.expanded, before) << weight;
        before = result.expanded;
    }
}

TEST(AStar, WithDynamicWeightingIsGreedyFarOffAndCarefulNearTheGoal) {
    AStarDiary diary;
    watch_astar(Grid(101, 1), {{0, 0}, {100, 0}}, {.weight = 3, .weighting = Weighting::dynamic},
                diary);
    const auto rate_at = [&](int x) {
        const SearchNode here = diary.latest.at({x, 0});
        const SearchNode next = diary.latest.at({x + 1, 0});
        return (here.f - here.g) - (next.f - next.g);
    };
    EXPECT_NEAR(rate_at(0), 3, 0.02);
    EXPECT_NEAR(rate_at(99), 1, 0.02);
}

TEST(AStar, AddsUpTheDearestAndTheCheapestTilesAccurately) {
    for (const double cost : {Cost::lowest, Cost::highest}) {
        const Grid grid(Grid::max_side, 3, Cost{cost});
        const double exact = cost * (Grid::max_side - 3 + 2 * std::sqrt(2));
        EXPECT_NEAR(find_path(grid, {0, 0}, {Grid::max_side - 1, 2}).cost, exact, exact * 1e-6);
    }
}

TEST(AStar, IsExactOnRandomMapsWithOneSearchUsedAgain) {
    Dice dice(2);
    for (const Movement movement : all_movements()) {
        Grid grid = random_grid(dice, 48, movement);
        const auto search = make_search(grid);
        for (int round = 0; round < 30; ++round) {
            random_edit(dice, grid);
            const Query query{random_tile(dice, grid.bounds()), random_tile(dice, grid.bounds())};
            search->start(query);
            search->advance();
            const double best = reference_cost(grid, query.from, query.to);
            ASSERT_EQ(search->result().status == Status::found, best != no_route);
            if (best == no_route) continue;
            ASSERT_NEAR(search->result().cost, best, best * 1e-6);
        }
    }
}

}  // namespace
}  // namespace wayfare::pathing
