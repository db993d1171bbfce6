// What runs when the algorithm that was asked for cannot, and what the result says of it.

#include <gtest/gtest.h>

#include <array>
#include <stdexcept>
#include <vector>

#include "pathing/schedule/find_path.hpp"
#include "pathing/schedule/scheduler.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/reference.hpp"

namespace wayfare::pathing {
namespace {

/// Edits that some algorithm refuses.
constexpr std::array<void (*)(Grid&), 6> lawful_edits{
    [](Grid& grid) { grid.set_levels(2); },
    [](Grid& grid) {
        grid.set_links({{{1, 1}, {15, 9}, 1}});
    },
    [](Grid& grid) {
        grid.set_one_way({5, 0, 2, 9}, OneWay::west);
    },
    [](Grid& grid) { grid.set_movement({.turn_cost = 2}); },
    [](Grid& grid) { grid.set_movement({.neighbours = Neighbours::sixteen}); },
    [](Grid& grid) { grid.set_movement({.diagonal_length = DiagonalLength::textbook}); },
};

const Query across_the_yard{{0, 0}, {19, 5}};

Grid yard() {
    Grid grid(20, 12, Cost{2});
    grid.fill({10, 0, 1, 8}, Cost::wall());
    return grid;
}

/// Calls `check` with each algorithm and each edit that makes the yard refuse it.
template <typename Check>
void for_each_refusal(Check check) {
    int refusals = 0;
    for (int algorithm = 0; algorithm <= static_cast<int>(Algorithm::blocks); ++algorithm) {
        for (const auto edit : lawful_edits) {
            const SearchOptions options{static_cast<Algorithm>(algorithm)};
            Grid edited = yard();
            edit(edited);
            if (!refusal(options, edited)) continue;
            SCOPED_TRACE(*refusal(options, edited));
            EXPECT_THROW(make_search(edited, options), std::invalid_argument);
            check(options, edit);
            ++refusals;
        }
    }
    EXPECT_EQ(refusals, 21);
}

void expect_best_by_astar(const Grid& grid, const Result& result) {
    EXPECT_EQ(result.status, Status::found);
    EXPECT_EQ(result.algorithm, Algorithm::astar);
    EXPECT_NEAR(support::reference_price(grid, result.path),
                support::reference_cost(grid, across_the_yard.from, across_the_yard.to), 1e-4);
}

TEST(Fallback, TakesOverASearchUntilTheGridTakesItsAlgorithmAgain) {
    for_each_refusal([](const SearchOptions& options, auto edit) {
        Grid grid = yard();
        const std::vector<Point> old_path = find_path(grid, across_the_yard).path;
        const auto search = make_search(grid, options);
        search->start(across_the_yard);
        Work spent = search->advance(1);
        edit(grid);
        while (!search->done()) spent += search->advance(20);
        expect_best_by_astar(grid, search->result());
        EXPECT_EQ(search->result().work, spent);

        search->start(across_the_yard);
        search->advance();
        expect_best_by_astar(grid, search->result());

        search->mend(across_the_yard, old_path);
        search->advance();
        EXPECT_EQ(search->result().algorithm, Algorithm::astar);
        EXPECT_NEAR(support::reference_price(grid, search->result().path), search->result().cost,
                    1e-4);

        grid = yard();
        search->start(across_the_yard);
        search->advance();
        EXPECT_EQ(search->result().algorithm, options.algorithm);
    });
}

TEST(Fallback, AnswersASchedulersRequestsWhetherQueuedOrUnderWay) {
    for_each_refusal([](const SearchOptions& options, auto edit) {
        Grid grid = yard();
        Scheduler scheduler(grid);
        const Ticket under_way = scheduler.request(across_the_yard, options);
        scheduler.advance({.work = 18});
        const Ticket queued = scheduler.request(across_the_yard, options);
        edit(grid);
        scheduler.advance({.work = unlimited});
        expect_best_by_astar(grid, scheduler.take(under_way).value());
        expect_best_by_astar(grid, scheduler.take(queued).value());
    });
}

TEST(Fallback, IsNamedInTheResultOfASearchThatLacksItsGuides) {
    const Grid grid(100, 100);
    for (const Algorithm algorithm : {Algorithm::sectors, Algorithm::automatic}) {
        EXPECT_EQ(find_path(grid, {0, 0}, {99, 70}, {algorithm}).algorithm, Algorithm::astar);
        EXPECT_EQ(find_path(grid, {0, 0}, {0, 0}, {algorithm}).algorithm, Algorithm::astar);
    }
    EXPECT_EQ(find_path(grid, {0, 0}, {99, 70}, {Algorithm::blocks}).algorithm, Algorithm::blocks);
}

TEST(Fallback, IsNamedWhenTheBlocksAnswerForAStar) {
    const Grid grid(100, 100);
    Guides guides(grid);
    guides.require({Algorithm::blocks});
    guides.advance();
    for (const SearchOptions options :
         {SearchOptions{Algorithm::automatic}, SearchOptions{.heuristic = Heuristic::landmarks}}) {
        const auto search = make_search(guides, options);
        search->start({{0, 0}, {99, 70}});
        search->advance();
        EXPECT_EQ(search->result().algorithm, Algorithm::blocks);
    }
}

TEST(ManyGoals, DrawAStarTowardsThem) {
    const Grid grid(200, 200);
    Query query{{100, 100}, {190, 190}};
    for_each_tile({180, 90, 12, 12}, [&](Point goal) { query.other_goals.push_back(goal); });
    const Result result = find_path(grid, query);
    EXPECT_EQ(result.cost, 80);
    EXPECT_LT(result.expanded, 500);
}

}  // namespace
}  // namespace wayfare::pathing
