#include "pathing/guide/choice.hpp"
#include "tests/pathing/guide/guided_trips.hpp"

namespace wayfare::pathing {
namespace {

constexpr SearchOptions automatic{.algorithm = Algorithm::automatic};

TEST(Guides, KeepNothingUntilItIsRequired) {
    const Grid grid(64, 64);
    Guides guides(grid);
    guides.require({});
    EXPECT_TRUE(guides.ready());
    EXPECT_EQ(guides.advance(), 0);
    EXPECT_EQ(guides.memory(), 0U);
}

TEST(Guides, AreBuiltInSlicesWithRisingProgress) {
    const Grid grid = countryside(100, 1);
    Guides guides(grid);
    guides.require(automatic);
    double progress = 0;
    while (!guides.ready()) {
        ASSERT_LT(guides.advance(2000), 12'000);
        ASSERT_GE(guides.progress(), progress);
        progress = guides.progress();
    }
    EXPECT_EQ(progress, 1);
}

TEST(Guides, TakeALongWayRoundBetweenNearTilesByTheSectors) {
    Grid grid(200, 200, Cost{5});
    grid.set({0, 0}, Cost{1});
    grid.fill({110, 0, 1, 190}, Cost::wall());
    Guides guides(grid);
    guides.require(with_sectors);
    guides.advance();
    const Result result = run_search(*make_search(guides, with_sectors), {109, 10}, {111, 10});
    expect_route_within(1.05, grid, {109, 10}, {111, 10}, result);
    EXPECT_LT(result.expanded, find_path(grid, {109, 10}, {111, 10}).expanded / 4);
}

TEST(Guides, FindAWayRoundInsideOneSectorWithoutFloodingTheOthers) {
    Grid grid(400, 400, Cost{50});
    grid.set({0, 0}, Cost{1});
    grid.fill({110, 90, 1, 35}, Cost::wall());
    constexpr SearchOptions hurried{.algorithm = Algorithm::sectors, .weight = 2};
    Guides guides(grid);
    guides.require(hurried);
    guides.advance();
    const Result result = run_search(*make_search(guides, hurried), {109, 110}, {111, 110});
    expect_route_within(1.2, grid, {109, 110}, {111, 110}, result);
    EXPECT_LT(result.work, 12'000);
}

TEST(Guides, FreeWhatIsNoLongerUsed) {
    const Grid grid = countryside(100, 3);
    Guides guides(grid);
    guides.require(automatic);
    guides.advance();
    const std::size_t both = guides.memory();
    guides.keep_only({&with_sectors, 1});
    EXPECT_LT(guides.memory(), both);
    EXPECT_GT(guides.memory(), 0U);
    guides.keep_only({});
    EXPECT_EQ(guides.memory(), 0U);
}

class Choice : public testing::Test {
protected:
    Choice() {
        guides.require(automatic);
        guides.advance();
    }

    SearchOptions choose(const SearchOptions& asked, int length, std::size_t backlog) const {
        return detail::choose(asked, &guides, {{0, 0}, {length, 0}, backlog});
    }

    Grid grid{500, 4};
    Guides guides{grid};
};

TEST_F(Choice, IsExactForAShortTripOrAShortBacklog) {
    EXPECT_EQ(choose(automatic, 20, 10'000), with_blocks);
    EXPECT_EQ(choose(automatic, 499, 2), with_blocks);
}

TEST_F(Choice, IsSectorsForALongTripUnderABacklog) {
    EXPECT_EQ(choose(automatic, 499, 1000).algorithm, Algorithm::sectors);
    EXPECT_FALSE(promise_of(automatic, {}).exact());
}

TEST_F(Choice, IsPlainAStarWithoutGuides) {
    EXPECT_EQ(detail::choose(automatic, nullptr, {{0, 0}, {499, 0}, 1000}), SearchOptions{});
}

TEST_F(Choice, KeepsTheSectorsAndTheWeightWhenNoBestRouteIsAskedFor) {
    for (SearchOptions asked :
         {SearchOptions{.algorithm = Algorithm::automatic, .weight = 1.01},
          SearchOptions{Algorithm::automatic, Heuristic::chebyshev, 3, Weighting::dynamic},
          SearchOptions{.algorithm = Algorithm::automatic, .heuristic = Heuristic::manhattan}}) {
        const SearchOptions long_trip = choose(asked, 499, 0);
        const SearchOptions short_trip = choose(asked, 20, 1000);
        asked.algorithm = Algorithm::sectors;
        EXPECT_EQ(long_trip, asked);
        asked.algorithm = Algorithm::astar;
        EXPECT_EQ(short_trip, asked);
    }
}

TEST_F(Choice, IsTheDefaultsForAWeakerEstimate) {
    for (const SearchOptions asked :
         {SearchOptions{.algorithm = Algorithm::automatic, .weight = 0},
          SearchOptions{.algorithm = Algorithm::automatic, .weighting = Weighting::dynamic},
          SearchOptions{Algorithm::automatic, Heuristic::zero, 5}}) {
        EXPECT_EQ(choose(asked, 499, 0), choose(automatic, 499, 0));
        EXPECT_EQ(choose(asked, 499, 1000), choose(automatic, 499, 1000));
    }
}

TEST_F(Choice, IsBlocksForSeveralGoalsAtAnyWeightAndBacklog) {
    for (const double weight : {0.5, 1.0, 3.0}) {
        for (const std::size_t backlog : {0, 10'000}) {
            EXPECT_EQ(detail::choose({.algorithm = Algorithm::automatic, .weight = weight}, &guides,
                                     {{0, 0}, {499, 0}, backlog, true}),
                      with_blocks);
        }
    }
}

TEST_F(Choice, IsAStarByTheClockAndWeightedInAHurry) {
    const detail::Demand by_clock{.from = {0, 0}, .to = {499, 0}, .by_clock = true};
    EXPECT_EQ(detail::choose(automatic, &guides, by_clock), with_landmarks);
    EXPECT_EQ(detail::choose({Algorithm::jps}, &guides, by_clock), SearchOptions{});
    const detail::Demand hurried{.from = {0, 0}, .to = {499, 0}, .hurried = true};
    EXPECT_EQ(detail::choose(automatic, &guides, hurried).algorithm, Algorithm::sectors);
    EXPECT_EQ(detail::choose(with_blocks, &guides, hurried).algorithm, Algorithm::astar);
    EXPECT_GT(detail::choose(with_blocks, &guides, hurried).weight, 1);
}

TEST_F(Choice, CanAlwaysRunOnTheGridAsItIsNow) {
    grid.set_one_way({0, 0, 1, 1}, OneWay::east);
    for (const Movement movement :
         {Movement{}, Movement{.turn_cost = 1}, Movement{.neighbours = Neighbours::sixteen}}) {
        grid.set_movement(movement);
        guides.advance();
        for (int algorithm = 0; algorithm <= static_cast<int>(Algorithm::blocks); ++algorithm) {
            for (int flags = 0; flags < 16; ++flags) {
                const detail::Demand demand{{0, 0},           {499, 0},         (flags & 8) * 1000U,
                                            (flags & 1) != 0, (flags & 2) != 0, (flags & 4) != 0};
                EXPECT_EQ(
                    refusal(detail::choose({static_cast<Algorithm>(algorithm)}, &guides, demand),
                            grid),
                    std::nullopt);
            }
        }
    }
}

TEST_F(Choice, LeavesANamedAlgorithmAlone) {
    EXPECT_EQ(choose(with_sectors, 5, 0), with_sectors);
}

}  // namespace
}  // namespace wayfare::pathing
