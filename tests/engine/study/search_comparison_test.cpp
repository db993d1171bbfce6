#include "engine/study/search_comparison.hpp"

#include <gtest/gtest.h>

#include <array>

#include "pathing/schedule/find_path.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/reference.hpp"

namespace wayfare {
namespace {

using pathing::Algorithm;
using pathing::Cost;

std::vector<Standing> compare_to_the_end(const pathing::Grid& grid, const pathing::Query& trip,
                                         const std::vector<Contender>& contenders) {
    SearchComparison comparison(grid);
    comparison.start(trip, contenders);
    do {
        comparison.advance(50);
    } while (!comparison.done());
    return comparison.standings();
}

struct ExpansionCount : pathing::SearchObserver {
    void opened(const pathing::SearchNode& /*node*/) override {}
    void expanded(const pathing::SearchNode& /*node*/) override { ++count; }

    std::int64_t count = 0;
};

TEST(SearchComparison, ExcessIsOverTheBestEvenIfNoContenderFindsIt) {
    const pathing::Grid grid = support::text_grid("19991/11111");
    const auto standings =
        compare_to_the_end(grid, {{0, 0}, {4, 0}}, {{{.algorithm = Algorithm::greedy}}});
    EXPECT_NEAR(standings[0].result->cost, 28, 1e-4);
    EXPECT_NEAR(*standings[0].excess, 28 / 4.8284 - 1, 1e-3);
    EXPECT_TRUE(standings[0].milliseconds);
}

TEST(SearchComparison, EachContenderIsWatchedOnceAndAnswersAsItWouldAlone) {
    const pathing::Grid grid = support::text_grid("1121111/13#9#11/1211#41/111#111/2111511");
    const pathing::Query trip{{0, 2}, {6, 2}};
    std::array<ExpansionCount, pathing::Names<Algorithm>::all.size()> counts;
    std::vector<Contender> contenders;
    contenders.reserve(counts.size());
    for (std::size_t i = 0; i < counts.size(); ++i) {
        contenders.push_back({{.algorithm = static_cast<Algorithm>(i)}, &counts[i]});
    }
    const auto standings = compare_to_the_end(grid, trip, contenders);
    for (std::size_t i = 0; i < counts.size(); ++i) {
        EXPECT_DOUBLE_EQ(standings[i].result->cost,
                         find_path(grid, trip, contenders[i].options).cost);
        EXPECT_EQ(standings[i].result->expanded, counts[i].count);
    }
}

TEST(SearchComparison, GuidesAreReadyBeforeAContenderThatNeedsThemRuns) {
    pathing::Grid grid(120, 80, Cost{5});
    grid.fill({0, 0, 120, 1}, Cost{1});
    const auto standings = compare_to_the_end(
        grid, {{5, 70}, {110, 60}},
        {{}, {{.heuristic = pathing::Heuristic::landmarks}}, {{.algorithm = Algorithm::sectors}}});
    EXPECT_NEAR(standings[1].result->cost, support::reference_cost(grid, {5, 70}, {110, 60}), 0.01);
    EXPECT_LT(standings[1].result->expanded * 3, standings[0].result->expanded);
    EXPECT_EQ(standings[2].result->algorithm, Algorithm::sectors);
}

TEST(SearchComparison, ARefusedContenderGivesItsReasonAndTheOthersRun) {
    const pathing::Grid grid =
        support::text_grid("111", {.diagonal_length = pathing::DiagonalLength::textbook});
    const auto standings =
        compare_to_the_end(grid, {{0, 0}, {2, 0}}, {{{.algorithm = Algorithm::theta}}, {}});
    EXPECT_NE(standings[0].refusal->find("1.4"), std::string::npos);
    EXPECT_FALSE(standings[0].result);
    EXPECT_EQ(standings[1].excess, 0);
}

TEST(SearchComparison, ATripWithNoRouteHasNoExcess) {
    const auto standings = compare_to_the_end(support::text_grid("1#1"), {{0, 0}, {2, 0}}, {{}});
    EXPECT_EQ(standings[0].result->status, pathing::Status::unreachable);
    EXPECT_FALSE(standings[0].excess);
}

}  // namespace
}  // namespace wayfare
