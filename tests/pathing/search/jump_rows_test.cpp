#include <gtest/gtest.h>

#include "pathing/grid/jump_rows.hpp"
#include "tests/support/maps.hpp"

namespace wayfare::pathing {
namespace {

bool plainly_rough(const Grid& grid, Point tile) {
    for (int d = 0; d < 8; ++d) {
        const Point next = tile + detail::steps[d];
        if (grid.is_open(next) && grid.cost(next) != grid.cost(tile)) return grid.is_open(tile);
    }
    return false;
}

bool plainly_stops(const Grid& grid, Point tile, Point step) {
    const bool cuts_corners = detail::allows_diagonal(grid.movement().diagonal_rule(), 1);
    for (const Point side : {Point{step.y, step.x}, Point{-step.y, -step.x}}) {
        const Point wall = cuts_corners ? tile + side : tile + side - step;
        if (!grid.is_open(wall) && grid.is_open(wall + step)) return true;
    }
    return !grid.is_open(tile) || plainly_rough(grid, tile);
}

void expect_plain_run(const Grid& grid, Point tile, int direction) {
    const Point step = detail::steps[direction];
    Point end = tile + step;
    int length = 1;
    for (; !plainly_stops(grid, end, step); ++length) end = end + step;
    const bool hinders =
        !grid.is_open(tile) || !grid.is_open(tile - step) || plainly_rough(grid, tile);

    const detail::JumpRows::View rows = grid.jump_rows().view(direction);
    const int line = direction < 2 ? tile.y : tile.x;
    const int place = (direction < 2 ? tile.x : tile.y) ^ -(direction % 2);
    EXPECT_EQ(rows.run(line, place).length, length) << tile << direction;
    EXPECT_EQ(rows.run(line, place).open, grid.is_open(end)) << tile << direction;
    const auto bit_of = [&](const std::uint64_t* bits) {
        return (bits[rows.index_of(line, place)] >> (place & 63) & 1) != 0;
    };
    EXPECT_EQ(bit_of(rows.lands), grid.is_open(end)) << tile << direction;
    EXPECT_EQ(bit_of(rows.hinders), hinders) << tile << direction;
}

TEST(JumpRows, AgreeWithATileByTileScanAfterEveryEdit) {
    support::Dice dice(1);
    for (int round = 0; round < 16; ++round) {
        const int length = std::array{64, 127, 128, 200}[round / 4];
        Grid grid = round % 2 == 0 ? Grid(length, 5) : Grid(5, length);
        std::vector<Point> painted(2);
        for (int edit = 0; edit < static_cast<int>(support::rounds_of(40)) && !HasFailure();
             ++edit) {
            // Each mark is soon rubbed out again, so that runs stay longer than a word.
            Point& mark = painted[edit % 2];
            grid.set(mark, Cost{1});
            mark = support::random_tile(dice, grid.bounds());
            grid.set(mark, dice.roll(0, 2) == 0 ? Cost{2} : Cost::wall());
            if (edit % 10 == 9) grid.set_movement({static_cast<Diagonals>(dice.roll(0, 3))});
            for (int probe = 0; probe < 40; ++probe) {
                expect_plain_run(grid, support::random_tile(dice, grid.bounds()), probe % 4);
            }
        }
    }
}

}  // namespace
}  // namespace wayfare::pathing
