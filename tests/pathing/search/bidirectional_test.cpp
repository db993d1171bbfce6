#include <gtest/gtest.h>

#include "tests/pathing/search/exact_trips.hpp"

namespace wayfare::pathing {
namespace {

constexpr SearchOptions from_both_ends{.algorithm = Algorithm::bidirectional};

TEST(Bidirectional, IsExactInEitherOrderUnderEveryRule) {
    support::Dice dice(1);
    for (const Movement movement : support::all_movements()) {
        for (int round = 0; round < 20 && !HasFailure(); ++round) {
            const SearchOptions options{.algorithm = Algorithm::bidirectional,
                                        .heuristic = static_cast<Heuristic>(round % 5),
                                        .strict_order = round % 2 == 0};
            if (refusal(options, movement)) continue;
            expect_exact_trips(dice, support::random_grid(dice, 30, movement), options, 10);
        }
    }
}

TEST(Bidirectional, DoesNotExploreRoutesThatTie) {
    EXPECT_LT(find_path(Grid(200, 200), {0, 0}, {199, 90}, from_both_ends).expanded, 2000);
}

TEST(Bidirectional, ShowsWhichEndEachTileBelongsTo) {
    struct Sides : SearchObserver {
        void opened(const SearchNode& node) override {
            EXPECT_EQ(node.g, node.backward ? 8 - node.tile.x : node.tile.x);
            EXPECT_EQ(node.h, 8 - node.g);
        }
        void expanded(const SearchNode& /*node*/) override { ++expansions; }
        int expansions = 0;
    } sides;
    const Grid grid = support::text_grid("111111111");
    const auto search = make_search(grid, from_both_ends);
    search->observe(&sides);
    run_trip(*search, {{0, 0}, {8, 0}});
    EXPECT_EQ(search->result().expanded, sides.expansions);
}

TEST(ExactSearches, RefuseWhatWouldMakeThemInexactOrBeIgnored) {
    for (const Algorithm algorithm :
         {Algorithm::bidirectional, Algorithm::jps, Algorithm::dstar_lite}) {
        EXPECT_TRUE(refusal({.algorithm = algorithm, .weight = 2}, {}));
        EXPECT_TRUE(refusal({.algorithm = algorithm, .weighting = Weighting::dynamic}, {}));
        EXPECT_TRUE(refusal({algorithm, Heuristic::landmarks}, {}));
        EXPECT_TRUE(refusal({algorithm, Heuristic::manhattan}, {}));
        EXPECT_FALSE(refusal({algorithm, Heuristic::manhattan}, {Diagonals::never}));
    }
}

}  // namespace
}  // namespace wayfare::pathing
