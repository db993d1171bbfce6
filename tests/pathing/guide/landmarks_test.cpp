#include "pathing/guide/guide_state.hpp"
#include "pathing/guide/guide_view.hpp"
#include "tests/pathing/guide/guided_trips.hpp"
#include "tests/pathing/guide/same_table.hpp"

namespace wayfare::pathing {
namespace {

using support::Dice;

void prepare_landmarks(Guides& guides) {
    guides.require(with_landmarks);
    guides.advance();
}

TEST(Landmarks, HoldTheDistancesOfAPlainDijkstra) {
    for (const Movement movement : support::all_movements()) {
        Grid grid = countryside(40, 1);
        grid.set_movement(movement);
        Guides guides(grid);
        prepare_landmarks(guides);
        const detail::TileLandmarks& landmarks = *guides.state().landmarks;
        const auto best = support::reference_costs(grid, landmarks.plan().landmarks[5].at(0));
        for (int row = 0; row < std::ssize(best); ++row) {
            if (best[row] == support::no_route) continue;
            const Point tile{row % grid.width(), row / grid.width()};
            const auto* at_tile = landmarks.table().row(landmarks.graph().row_of(tile));
            const double held = to_cost(at_tile[5] * landmarks.graph().unit());
            ASSERT_LE(held, best[row] * (1 + 1e-6));
            ASSERT_GE(held, best[row] * (1 - 1e-3));
        }
    }
}

TEST(Landmarks, GiveExactRoutesThroughoutARepairAndEndAsIfBuiltAfresh) {
    const std::vector<Movement> movements = support::all_movements();
    for (unsigned seed = 0; seed < 100 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Grid grid = support::random_grid(dice, 24, movements[seed % movements.size()]);
        const GuideOptions options{.landmark_memory =
                                       4 * detail::Strips(grid.bounds()).size() * (1 + seed % 16)};
        Guides guides(grid, options);
        guides.require(with_landmarks);
        const auto search = make_search(guides, with_landmarks);
        for (int moment = 1; moment <= 40; ++moment) {
            if (dice.roll(0, 4) == 0) support::random_edit(dice, grid);
            if (dice.roll(0, 4) == 0)
                grid.set(support::random_tile(dice, grid.bounds()), Cost::wall());
            if (dice.roll(0, 80) == 0) grid.set_movement(movements[moment % movements.size()]);
            guides.advance(dice.roll(0, 2) == 0 ? dice.roll(1, 3000) : dice.roll(1, 100));
            const Point from = support::random_tile(dice, grid.bounds());
            const Point to = support::random_tile(dice, grid.bounds());
            expect_route_within(1, grid, from, to, run_search(*search, from, to));
            if (moment % 10 != 0) continue;

            Guides afresh(grid, options);
            prepare_landmarks(afresh);
            guides.advance();
            ASSERT_TRUE(guides.ready());
            expect_same_table(guides.state().landmarks->table(), afresh.state().landmarks->table());
        }
    }
}

TEST(Landmarks, KeepTheWeightsBoundWhenRepairedBetweenSlices) {
    Grid grid = countryside(40, 2);
    Guides guides(grid);
    prepare_landmarks(guides);
    Dice dice(2);
    for (int trip = 0; trip < 120 && !HasFailure(); ++trip) {
        SearchOptions options = with_landmarks;
        options.weight = std::array{1.0, 0.5, 1.2}[trip % 3];
        if (trip % 4 == 0) guides.advance();
        grid.fill(support::random_area(dice, {10, 10, 9, 9}),
                  trip % 8 == 7 ? Cost{1} : Cost{5.0 + trip});
        const Point from = support::random_tile(dice, grid.bounds());
        const Point to = support::random_tile(dice, grid.bounds());
        const auto search = make_search(guides, options);
        search->start({from, to});
        while (!search->done()) {
            search->advance(20);
            guides.advance(dice.roll(0, 500));
        }
        expect_route_within(std::max(1.0, options.weight), grid, from, to, search->result());
    }
}

TEST(Landmarks, SpareMostExpansionsInEachPieceOfAMap) {
    Grid grid(121, 60, Cost{3});
    grid.fill({60, 0, 1, 60}, Cost::wall());
    grid.set({0, 0}, Cost{1});
    Guides guides(grid);
    prepare_landmarks(guides);
    const auto search = make_search(guides, with_landmarks);
    for (const int left : {0, 61}) {
        const Point from{left + 5, 40};
        const Point to{left + 55, 22};
        EXPECT_LT(run_search(*search, from, to).expanded * 5, find_path(grid, from, to).expanded);
    }
}

TEST(Landmarks, FindTheNearestOfSeveralGoals) {
    const Grid grid = support::text_grid("119111/111111/1#1111");
    Guides guides(grid);
    prepare_landmarks(guides);
    const auto search = make_search(guides, with_landmarks);
    search->start({.from = {1, 0}, .to = {2, 0}, .other_goals = {{5, 2}, {0, 2}}});
    search->advance();
    EXPECT_EQ(search->result().path.back(), (Point{0, 2}));
}

TEST(Landmarks, StayUsableWhenCostsRiseButNotWhenTheyFall) {
    Grid grid(30, 30, Cost{2});
    Guides guides(grid);
    prepare_landmarks(guides);
    grid.set({9, 9}, Cost::wall());
    EXPECT_FALSE(guides.ready());
    EXPECT_TRUE(detail::view_landmarks(guides).at(0).usable);
    grid.set({20, 9}, Cost{1});
    EXPECT_FALSE(detail::view_landmarks(guides).at(0).usable);
}

TEST(Landmarks, RepairASmallEditForLittleWork) {
    Grid grid(200, 200);
    Guides guides(grid);
    guides.require(with_landmarks);
    const Work building = guides.advance();
    grid.set({90, 61}, Cost::wall());
    EXPECT_LT(guides.advance(), building / 50);
}

TEST(Landmarks, AreFewerUnderAMemoryCap) {
    const Grid grid(100, 100);
    for (const auto& [cap, count] : {std::pair{1'000'000UL, 16UL}, {130'000, 3}, {1000, 0}}) {
        Guides guides(grid, {.landmark_memory = cap});
        prepare_landmarks(guides);
        EXPECT_EQ(detail::view_landmarks(guides).size(), count);
        EXPECT_LE(guides.memory(), cap);
        EXPECT_NEAR(run_search(*make_search(guides, with_landmarks), {0, 5}, {99, 5}).cost, 99,
                    1e-6);
    }
}

}  // namespace
}  // namespace wayfare::pathing
