

#include "pathing/guide/blocks/block_guide.hpp"
#include "pathing/guide/guide_view.hpp"
#include "tests/pathing/guide/guided_trips.hpp"

namespace wayfare::pathing {
namespace {

using support::Dice;

void prepare_blocks(Guides& guides) {
    guides.require(with_blocks);
    guides.advance();
}

std::vector<Movement> movements_without_knights() {
    std::vector<Movement> movements = support::all_movements();
    std::erase_if(movements,
                  [](Movement rules) { return rules.neighbours == Neighbours::sixteen; });
    return movements;
}

/// Costs from the lowest to the highest that have no common divisor, among scattered walls.
Grid rough_ground(Dice& dice, int side, Movement movement = {}) {
    Grid grid(side, side);
    grid.set_movement(movement);
    std::vector<Cost> costs(grid.bounds().area());
    for (Cost& cost : costs) {
        const int kind = dice.roll(0, 9);
        cost = kind == 0   ? Cost::wall()
               : kind == 1 ? Cost{Cost::lowest}
                           : Cost::from_hundredths(Cost{Cost::highest}.hundredths() - kind);
    }
    grid.assign(grid.bounds(), costs);
    return grid;
}

void expect_exact_trips(const Grid& grid, Search& search, Dice& dice, int trips) {
    for (; trips > 0; --trips) {
        const Point from = support::random_tile(dice, grid.bounds());
        const Point to = support::random_tile(dice, grid.bounds());
        const Result result = run_search(search, from, to);
        expect_route_within(1, grid, from, to, result);
        // The reference is in floating point. A* is not, and shows the least loss.
        ASSERT_EQ(result.cost, find_path(grid, from, to).cost);
        ASSERT_EQ(result.algorithm, Algorithm::blocks);
    }
}

TEST(Blocks, GiveExactRoutesAtEveryMomentOfBuildingAndRepairWithAnyMemory) {
    const std::vector<Movement> movements = movements_without_knights();
    for (unsigned seed = 0; seed < 24 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Grid grid = support::random_grid(dice, 110, movements[seed % movements.size()]);
        const std::size_t memory = std::array{0, 200'000, 100'000'000}[seed % 3];
        Guides guides(grid, {.landmark_memory = memory});
        guides.require(with_blocks);
        const auto search = make_search(guides, with_blocks);
        for (int moment = 1; moment <= 12; ++moment) {
            if (dice.roll(0, 2) == 0) support::random_edit(dice, grid);
            if (dice.roll(0, 30) == 0) grid.set_movement(movements[moment % movements.size()]);
            guides.advance(std::array<Work, 4>{0, 500, 20'000, unlimited}[dice.roll(0, 3)]);
            ASSERT_LE(guides.memory(), memory);
            expect_exact_trips(grid, *search, dice, 1);
        }
    }
}

TEST(Blocks, AreExactOverTheWholeRangeOfCosts) {
    Dice dice(1);
    for (const Diagonals rule :
         {Diagonals::never, Diagonals::strict, Diagonals::loose, Diagonals::always}) {
        const Grid grid = rough_ground(dice, 70, {rule});
        Guides guides(grid);
        prepare_blocks(guides);
        expect_exact_trips(grid, *make_search(guides, with_blocks), dice, 6);
    }
}

TEST(Blocks, OfEvenGroundShareAMatrixWhateverTheirCost) {
    Dice dice(2);
    Grid grid(190, 190);
    for (int y = 0; y < 190; y += 62) {
        for (int x = 0; x < 190; x += 62)
            grid.fill({x, y, 63, 63}, Cost::from_hundredths(dice.roll(20, 900)));
    }
    Guides guides(grid);
    prepare_blocks(guides);
    expect_exact_trips(grid, *make_search(guides, with_blocks), dice, 20);
}

TEST(Blocks, FindTheWayOutOfABlockAndBackAndAlongItsSide) {
    Grid grid(70, 40, Cost{9});
    grid.fill({15, 0, 1, 36}, Cost::wall());
    grid.fill({31, 0, 1, 40}, Cost{1});
    Guides guides(grid);
    prepare_blocks(guides);
    const auto search = make_search(guides, with_blocks);
    for (const auto& [from, to] : {std::pair<Point, Point>{{14, 2}, {16, 2}},
                                   {{31, 0}, {31, 39}},
                                   {{31, 31}, {62, 31}},
                                   {{29, 1}, {29, 30}}}) {
        expect_route_within(1, grid, from, to, run_search(*search, from, to));
    }
}

TEST(Blocks, GiveTheSameAnswersWithVectorsOfEveryWidth) {
    Dice dice(3);
    for (const Grid& grid : {countryside(80, 3), rough_ground(dice, 50)}) {
        std::vector<std::pair<std::vector<Point>, Work>> first;
        for (const int bytes : {0, 16, 32, 64}) {
            detail::vector_limit = bytes;
            Guides guides(grid);
            guides.require(with_blocks);
            std::vector<std::pair<std::vector<Point>, Work>> answers{{{}, guides.advance()}};
            Dice trips(4);
            for (int trip = 0; trip < 20; ++trip) {
                const Point from = support::random_tile(trips, grid.bounds());
                const Point to = support::random_tile(trips, grid.bounds());
                const auto search =
                    make_search(guides, trip % 2 == 0 ? with_blocks : with_landmarks);
                const Result result = run_search(*search, from, to);
                answers.emplace_back(result.path, result.work);
            }
            if (first.empty()) first = answers;
            EXPECT_EQ(answers, first) << bytes << " bytes";
        }
    }
}

TEST(Blocks, HeedArrowsScatteredOverEveryBlock) {
    Dice dice(5);
    Grid grid = countryside(100, 5);
    for (int arrows = 0; arrows < 4000; ++arrows) {
        const Point at = support::random_tile(dice, grid.bounds());
        grid.set_one_way({at.x, at.y, 1, 1}, static_cast<OneWay>(dice.roll(1, 4)));
    }
    Guides guides(grid);
    prepare_blocks(guides);
    expect_exact_trips(grid, *make_search(guides, with_blocks), dice, 20);
}

TEST(Blocks, FindTheNearestOfManyGoals) {
    const Grid grid = countryside(100, 6);
    Guides guides(grid);
    prepare_blocks(guides);
    const auto search = make_search(guides, with_blocks);
    Dice dice(6);
    for (int trip = 0; trip < 30; ++trip) {
        Query query{support::random_tile(dice, grid.bounds()),
                    support::random_tile(dice, grid.bounds())};
        for (int i = 0; i < trip % 6; ++i)
            query.other_goals.push_back(support::random_tile(dice, {50, 50, 50, 50}));
        search->start(query);
        search->advance();
        EXPECT_EQ(search->result().cost, find_path(grid, query).cost);
    }
}

TEST(Blocks, EndWithAWalkableRouteWhenEditedAndFreedBetweenSlices) {
    Dice dice(7);
    for (int trip = 0; trip < 30 && !HasFailure(); ++trip) {
        Grid grid = countryside(90, trip);
        Guides guides(grid);
        prepare_blocks(guides);
        const auto search = make_search(guides, trip % 3 == 0 ? with_landmarks : with_blocks);
        search->start({support::random_tile(dice, {0, 0, 20, 90}),
                       support::random_tile(dice, {70, 0, 20, 90})});
        for (int slice = 0; !search->done(); ++slice) {
            search->advance(dice.roll(1, 100));
            if (search->done() || slice > 20) continue;
            if (dice.roll(0, 3) == 0)
                grid.fill(support::random_area(dice, {25, 10, 40, 70}), support::random_cost(dice));
            if (dice.roll(0, 20) == 0) guides.keep_only({});
            if (dice.roll(0, 10) == 0) guides.require(with_blocks);
            guides.advance(dice.roll(0, 10'000));
        }
        const Result& result = search->result();
        if (result.path.empty()) continue;
        EXPECT_NEAR(support::reference_price(grid, result.path), result.cost, result.cost * 1e-5);
    }
}

TEST(Blocks, AreRebuiltOnlyWhereAnEditTouchesThem) {
    Grid grid = countryside(125, 8);
    Guides guides(grid);
    prepare_blocks(guides);
    grid.set({31, 40}, Cost{7});
    guides.advance(1);
    const auto views = view_blocks(guides, grid.bounds());
    ASSERT_EQ(views.size(), 16U);
    for (const BlockView& view : views) EXPECT_TRUE(!view.swept || view.area.contains({31, 40}));
    EXPECT_TRUE(std::ranges::any_of(views, &BlockView::swept));
    guides.advance();
    EXPECT_TRUE(std::ranges::none_of(view_blocks(guides, grid.bounds()), &BlockView::swept));
}

TEST(Blocks, UnderABrushWaitUntilItHasLeft) {
    Grid grid = countryside(125, 8);
    Guides guides(grid);
    prepare_blocks(guides);
    const auto swept = [&] {
        return std::ranges::count(view_blocks(guides, grid.bounds()), true, &BlockView::swept);
    };
    for (int x = 35; x < 55; ++x) {
        grid.set({x, 40}, Cost{1.5});
        EXPECT_EQ(guides.advance(), 0);
        expect_route_within(1, grid, {0, 40}, {120, 40},
                            run_search(*make_search(guides, with_blocks), {0, 40}, {120, 40}));
    }
    EXPECT_EQ(swept(), 1);
    grid.set({70, 40}, Cost{1.5});
    EXPECT_GT(guides.advance(), 0);
    EXPECT_EQ(swept(), 1);
    guides.advance();
    EXPECT_EQ(swept(), 0);
}

TEST(Blocks, StayExactWithSpoiledLandmarksAsRoadsCutThroughWalls) {
    for (unsigned seed = 0; seed < support::rounds_of(12); ++seed) {
        SCOPED_TRACE(seed);
        support::Dice dice(seed);
        Grid grid = countryside(150, seed);
        // A pen too small for a landmark, and a wall that parts two regions.
        grid.fill({56, 56, 12, 12}, Cost::wall());
        grid.fill({58, 58, 8, 8}, Cost{2});
        grid.fill({92, 0, 2, 150}, Cost::wall());
        if (seed % 2 == 0) grid.set({5, 5}, Cost{1.01});
        Guides guides(grid);
        prepare_blocks(guides);
        const auto search = make_search(guides, with_blocks);
        for (int dab = 0; dab < 6; ++dab) {
            const Point at =
                dab == 1 ? Point{54, 60} : support::random_tile(dice, {50, 40, 45, 40});
            grid.fill({at.x, at.y, dice.roll(6, 30), 2}, dab % 3 == 2 ? Cost::wall() : Cost{1});
            guides.advance(1);
            for (int trip = 0; trip < 3; ++trip) {
                const Point from =
                    support::random_tile(dice, trip == 0 ? Rect{58, 58, 8, 8} : grid.bounds());
                const Point to =
                    support::random_tile(dice, trip == 1 ? Rect{58, 58, 8, 8} : grid.bounds());
                expect_route_within(1, grid, from, to, run_search(*search, from, to));
            }
        }
    }
}

TEST(Blocks, KeepTheirLandmarksForTripsFarFromANewRoad) {
    Grid grid = countryside(300, 4);
    Guides guides(grid);
    prepare_blocks(guides);
    const auto expansions = [&] {
        return run_search(*make_search(guides, with_blocks), {3, 3}, {290, 40}).expanded;
    };
    grid.fill({150, 290, 9, 2}, Cost{1});
    const std::int64_t with_none = expansions();
    guides.advance(1);
    EXPECT_LT(expansions(), with_none / 2);
}

TEST(Blocks, RefuseKnightsMovesAndAWeight) {
    EXPECT_TRUE(refusal(with_blocks, {.neighbours = Neighbours::sixteen}));
    EXPECT_TRUE(refusal({.algorithm = Algorithm::blocks, .weight = 2}, {}));
}

}  // namespace
}  // namespace wayfare::pathing
