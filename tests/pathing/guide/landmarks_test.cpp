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

/// What makes a column a bound: no way across a block costs less than its ends' values differ.
void expect_no_short_cuts(const detail::BlockGuide& guide, int column) {
    using namespace detail;
    const Distance unit = guide.landmarks().columns()[column].unit;
    for (int block = 0; block < guide.blocks().layout().count(); ++block) {
        const Block& kept = guide.blocks()[block];
        const std::array<int, 4> sides = guide.blocks().layout().sides_of(block);
        const auto value_at = [&](int place) -> Distance {
            return guide.landmarks().values(sides[place / block_side], column)[place % block_side];
        };
        int short_cuts = 0;
        for (int from = 0; from < block_nodes && kept.matrices[0]; ++from) {
            for (int to = 0; to < block_nodes; ++to) {
                if (std::min(sides[from / block_side], sides[to / block_side]) < 0) continue;
                const auto cost =
                    static_cast<Distance>(kept.matrices[0]->at(from, to)) * kept.scale;
                short_cuts +=
                    cost >= 0 && (value_at(to) - value_at(from) - 1) * unit >= cost ? 1 : 0;
            }
        }
        ASSERT_EQ(short_cuts, 0) << "in block " << block << " and column " << column;
    }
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

TEST(Landmarks, StayBoundsWhenWallsArePaintedWhileTheyAreSearched) {
    for (unsigned seed = 0; seed < support::rounds_of(16) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Grid grid = countryside(90, seed);
        // One cheap tile narrows the margin, so that neighbours are expanded in different slices.
        grid.set({0, 0}, Cost{0.02});
        Guides guides(grid);
        guides.require(with_blocks);
        const auto guide = detail::find_guide<detail::BlockGuide>(&guides);
        detail::Workers workers(1);
        guides.advance_pressing(unlimited, workers);
        for (int slice = 0; slice < 3000 && guide->landmarks().usable() == 0; ++slice) {
            guides.advance(30);
            if (slice != 10 + static_cast<int>(seed % 8) * 10) continue;
            for_each_tile(grid.bounds(), [&](Point tile) {
                if (dice.roll(0, 7) == 0) grid.set(tile, Cost::wall());
            });
            guides.advance_pressing(unlimited, workers);
            guides.advance_pressing(unlimited, workers);
        }
        ASSERT_NE(guide->landmarks().usable(), 0U);
        expect_no_short_cuts(*guide, std::countr_zero(guide->landmarks().usable()));
    }
}

TEST(Landmarks, AreRepairedUnderScatteredEditsAndKeepRoutesExact) {
    for (unsigned seed = 0; seed < support::rounds_of(3) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Grid grid = countryside(150, seed);
        // A pen too small for a landmark, and a wall that parts two regions.
        grid.fill({56, 56, 12, 12}, Cost::wall());
        grid.fill({58, 58, 8, 8}, Cost{2});
        grid.fill({92, 0, 2, 150}, Cost::wall());
        Guides guides(grid);
        prepare_landmarks(guides);
        const auto guide = detail::find_guide<detail::BlockGuide>(&guides);
        const auto search = make_search(guides, with_blocks);
        int checked = 0;
        for (int dab = 0; dab < 24; ++dab) {
            const Point at = dab == 9 ? Point{54, 60} : support::random_tile(dice, grid.bounds());
            const Cost road{seed % 3 == 0 ? 1 : 0.37};
            grid.fill({at.x, at.y, dice.roll(6, 30), 2}, dab % 4 == 2 ? Cost::wall() : road);
            guides.advance(dice.roll(1, 40'000));
            const Point from = support::random_place(dice, grid);
            const Point to = support::random_place(dice, grid);
            for (search->start({from, to}); !search->done(); search->advance(40))
                guides.advance(300);
            ASSERT_EQ(search->result().cost, find_path(grid, from, to).cost);
            for (int column = 0; column < 32 && dab % 4 == 1; column += 10) {
                const auto& landmarks = guide->landmarks();
                const bool is_repaired =
                    landmarks.columns()[column].version < landmarks.columns()[column].repaired;
                if ((landmarks.usable() >> column & 1) == 0 || !is_repaired) continue;
                expect_no_short_cuts(*guide, column);
                ++checked;
            }
        }
        EXPECT_GT(checked, 0);
    }
}

TEST(Landmarks, GuideAsWellAfterEditsInEveryBlock) {
    Grid grid = countryside(280, 3);
    Guides guides(grid);
    prepare_landmarks(guides);
    for (int dab = 0; dab < 64; ++dab) {
        grid.fill({dab * 3 % 8 * 31 + 12, dab / 8 * 31 + 12, 3, 3}, Cost{1});
        guides.advance(10'000);
    }
    guides.advance(10'000);
    const auto expansions = [&] {
        const auto search = make_search(guides, with_blocks);
        return run_search(*search, {3, 3}, {270, 240}).expanded +
               run_search(*search, {5, 200}, {250, 20}).expanded;
    };
    const std::int64_t when_repaired = expansions();
    guides.advance();
    guides.advance();
    EXPECT_LT(when_repaired, 2 * expansions());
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
