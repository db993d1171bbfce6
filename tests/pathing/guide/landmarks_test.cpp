#include "pathing/guide/blocks/block_guide.hpp"
#include "pathing/guide/guide_view.hpp"
#include "tests/pathing/guide/guided_trips.hpp"

namespace wayfare::pathing {
namespace {

using support::Dice;

void prepare_landmarks(Guides& guides) {
    guides.require(with_landmarks);
    guides.advance();
}

TEST(Landmarks, NeverEstimateMoreThanTheTrueCostUnderAnyRules) {
    struct Checker : SearchObserver {
        void opened(const SearchNode& node) override {
            too_high += node.h > to_goal[node.tile.y * 80 + node.tile.x] * (1 + 1e-5) ? 1 : 0;
            highest = std::max(highest, node.h);
        }
        void expanded(const SearchNode& /*node*/) override {}

        std::vector<double> to_goal;
        int too_high = 0;
        double highest = 0;
    };
    const Point from{2, 3};
    const Point to{75, 70};
    for (const Movement movement : support::all_movements()) {
        Grid grid = countryside(80, 1);
        grid.set_movement(movement);
        Guides guides(grid);
        prepare_landmarks(guides);
        Checker checker;
        checker.to_goal = support::reference_costs(grid, to);
        const auto search = make_search(guides, {.heuristic = Heuristic::landmarks, .weight = 0.1});
        search->observe(&checker);
        const Result result = run_search(*search, from, to);
        EXPECT_EQ(checker.too_high, 0);
        EXPECT_GT(checker.highest, 0.8 * result.cost);
    }
}

TEST(Landmarks, GiveExactRoutesAtEveryMomentOfBuildingAndRepair) {
    const std::vector<Movement> movements = support::all_movements();
    for (unsigned seed = 0; seed < 33 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Grid grid = support::random_grid(dice, 80, movements[seed % movements.size()]);
        Guides guides(grid, {.landmark_memory = std::size_t{10'000} << seed % 10});
        guides.require(with_landmarks);
        const auto search = make_search(guides, with_landmarks);
        for (int moment = 1; moment <= 12; ++moment) {
            if (dice.roll(0, 4) == 0) support::random_edit(dice, grid);
            if (dice.roll(0, 4) == 0)
                grid.set(support::random_tile(dice, grid.bounds()), Cost::wall());
            if (dice.roll(0, 30) == 0) grid.set_movement(movements[moment % movements.size()]);
            guides.advance(dice.roll(0, 1) == 0 ? unlimited : dice.roll(1, 5000));
            const Point from = support::random_tile(dice, grid.bounds());
            const Point to = support::random_tile(dice, grid.bounds());
            expect_route_within(1, grid, from, to, run_search(*search, from, to));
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

TEST(Landmarks, StayUsableWhenCostsRiseAndAreRedoneOnceTheMapIsStill) {
    Grid grid(70, 70, Cost{2});
    Guides guides(grid);
    prepare_landmarks(guides);
    grid.set({9, 9}, Cost::wall());
    EXPECT_FALSE(guides.ready());
    EXPECT_TRUE(view_landmarks(guides).at(0).usable);
    grid.set({20, 9}, Cost{1});
    EXPECT_FALSE(view_landmarks(guides).at(0).usable);
    for (int frame = 0; frame < 20; ++frame) guides.advance(20'000);
    EXPECT_TRUE(std::ranges::all_of(view_landmarks(guides), &LandmarkView::usable));
}

TEST(Landmarks, CostLittleWorkUnderABrush) {
    Grid grid = countryside(200, 1);
    Guides guides(grid);
    guides.require(with_landmarks);
    const Work building = guides.advance();
    for (int dab = 0; dab < 5; ++dab) {
        grid.set({80 + dab, 70}, Cost{dab % 2 == 0 ? 0.5 : 20});
        EXPECT_LT(guides.advance(), building / 20);
    }
}

TEST(Landmarks, ThatChecksNeedAreBuiltUnderABrushAndKeepRoutesExact) {
    Grid grid = countryside(200, 2);
    Guides guides(grid);
    guides.require({Algorithm::sectors, Heuristic::landmarks});
    const auto guide = detail::find_guide<detail::BlockGuide>(&guides);
    const auto search = make_search(guides, with_blocks);
    detail::Workers workers(1);
    Dice dice(2);
    for (int dab = 0; dab < 180; ++dab) {
        grid.fill({10 + dab, 30 + dab * 2 / 3, 3, 3}, Cost{0.5});
        guides.advance_for_checks(3000, workers);
        if (dab % 10 != 0) continue;
        const Point from = support::random_place(dice, grid);
        const Point to = support::random_place(dice, grid);
        EXPECT_NEAR(run_search(*search, from, to).cost, find_path(grid, from, to).cost, 1e-3);
    }
    EXPECT_EQ(guide->landmarks().usable(), 0U);
    EXPECT_TRUE(guide->has_enough_landmarks());
}

TEST(Landmarks, AreFewerUnderAMemoryCap) {
    const Grid grid(100, 100);
    for (const auto& [cap, count] : {std::pair{9'000'000UL, 32UL}, {50'000, 3}, {1000, 0}}) {
        Guides guides(grid, {.landmark_memory = cap});
        prepare_landmarks(guides);
        EXPECT_EQ(view_landmarks(guides).size(), count);
        EXPECT_LE(guides.memory(), cap);
        EXPECT_NEAR(run_search(*make_search(guides, with_landmarks), {0, 5}, {99, 5}).cost, 99,
                    1e-6);
    }
}

}  // namespace
}  // namespace wayfare::pathing
