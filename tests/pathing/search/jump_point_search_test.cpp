#include <gtest/gtest.h>

#include "tests/pathing/search/exact_trips.hpp"

namespace wayfare::pathing {
namespace {

constexpr SearchOptions jumping{.algorithm = Algorithm::jps};

/// Wide fields of a few costs that often tie, with scattered walls: ground where jumps are long.
Grid random_fields(support::Dice& dice, int longest_side, Movement movement) {
    Grid grid(dice.roll(1, longest_side), dice.roll(1, longest_side), Cost(dice.roll(1, 3)));
    grid.set_movement(movement);
    for (int field = dice.roll(0, 6); field > 0; --field) {
        const Cost cost(dice.roll(1, 3));
        Rect area = support::random_area(dice, grid.bounds());
        const Point slant{dice.roll(-1, 1), dice.roll(-1, 1)};
        for (int smear = dice.roll(1, 12); smear > 0;
             --smear, area.x += slant.x, area.y += slant.y) {
            grid.fill(area, cost);
        }
    }
    for (auto walls = grid.bounds().area() * dice.roll(0, 4) * dice.roll(0, 4) / 80; walls > 0;
         --walls) {
        grid.set(support::random_tile(dice, grid.bounds()), Cost::wall());
    }
    return grid;
}

TEST(JumpPointSearch, IsExactOverFieldsAndWallsUnderEveryRule) {
    support::Dice dice(1);
    for (const Movement movement : support::all_movements()) {
        if (refusal(jumping, movement)) continue;
        for (int round = 0; round < 60 && !HasFailure(); ++round) {
            SCOPED_TRACE(round);
            const Grid grid = random_fields(dice, round % 12 == 0 ? 150 : 30, movement);
            expect_exact_trips(dice, grid,
                               {.algorithm = Algorithm::jps, .strict_order = round % 4 == 1}, 30);
        }
    }
}

TEST(JumpPointSearch, FollowsEditsAndChangesOfRule) {
    support::Dice dice(2);
    Grid grid(140, 70);
    for (int round = 0; round < 40 && !HasFailure(); ++round) {
        // Mostly at the seams between words of bits.
        for (int edit = 0; edit < 12; ++edit) {
            const Point tile = edit % 2 == 0 ? Point{dice.roll(62, 65), dice.roll(0, 69)}
                                             : Point{dice.roll(0, 139), dice.roll(62, 65)};
            grid.set(tile, dice.roll(0, 2) == 0 ? Cost{1} : Cost::wall());
        }
        if (round % 4 == 0) support::random_edit(dice, grid);
        if (round % 5 == 0) grid.set_movement({static_cast<Diagonals>(round / 5 % 4)});
        expect_exact_trips(dice, grid, jumping, 20);
    }
}

TEST(JumpPointSearch, ExpandsFarFewerTilesThanAStarBesideARoad) {
    Grid grid(200, 200, Cost{3});
    grid.fill({0, 100, 200, 3}, Cost{1});
    const Result jumped = find_path(grid, {5, 20}, {190, 180}, jumping);
    const Result stepped = find_path(grid, {5, 20}, {190, 180});
    EXPECT_EQ(jumped.cost, stepped.cost);
    EXPECT_LT(jumped.expanded, stepped.expanded / 8);
    EXPECT_LT(jumped.work, stepped.work / 2);
}

TEST(JumpPointSearch, AShortTripDoesNotSweepTheMap) {
    EXPECT_LT(find_path(Grid(700, 700), {350, 350}, {354, 352}, jumping).work, 100);
}

TEST(JumpPointSearch, RefusesKnightsMoves) {
    EXPECT_TRUE(refusal(jumping, {.neighbours = Neighbours::sixteen}));
}

}  // namespace
}  // namespace wayfare::pathing
