#include "tests/support/maps.hpp"

#include <algorithm>
#include <array>

namespace wayfare::pathing {

std::ostream& operator<<(std::ostream& out, Point tile) {
    return out << tile.x << ',' << tile.y;
}

}  // namespace wayfare::pathing

namespace wayfare::support {

using namespace pathing;

Grid text_grid(std::string_view rows, Movement movement) {
    const int width = static_cast<int>(std::min(rows.find('/'), rows.size()));
    Grid grid(width, static_cast<int>(rows.size() + 1) / (width + 1));
    for_each_tile(grid.bounds(), [&](Point tile) {
        const char letter = rows[tile.y * (width + 1) + tile.x];
        grid.set(tile, letter == '#' ? Cost::wall() : Cost(letter - '0'));
    });
    grid.set_movement(movement);
    return grid;
}

std::vector<Movement> all_movements() {
    std::vector<Movement> all{{.diagonals = Diagonals::never}, {.neighbours = Neighbours::four}};
    for (const Diagonals rule : {Diagonals::strict, Diagonals::loose, Diagonals::always}) {
        all.push_back({.diagonals = rule});
        all.push_back({.diagonals = rule, .diagonal_length = DiagonalLength::textbook});
        all.push_back({.diagonals = rule, .neighbours = Neighbours::sixteen});
    }
    return all;
}

Cost random_cost(Dice& dice) {
    const int kind = dice.roll(0, 199);
    if (kind < 60) return Cost::wall();
    if (kind == 60) return Cost{Cost::lowest};
    if (kind == 61) return Cost{Cost::highest};
    if (kind < 90) return Cost::from_hundredths(dice.roll(50, 1200));
    return Cost{std::array{1.0, 2.5, 5.0, 9.0}[dice.roll(0, 3)]};
}

Point random_tile(Dice& dice, Rect bounds) {
    return {dice.roll(bounds.x, bounds.right() - 1), dice.roll(bounds.y, bounds.bottom() - 1)};
}

Rect random_area(Dice& dice, Rect bounds) {
    const Point corner = random_tile(dice, bounds);
    const int shape = dice.roll(0, 3);
    const int width = shape % 2 == 0 ? 1 : dice.roll(1, bounds.width / 2 + 1);
    const int height = shape / 2 == 0 ? 1 : dice.roll(1, bounds.height / 2 + 1);
    return intersection({corner.x - width / 2, corner.y - height / 2, width, height}, bounds);
}

void random_edit(Dice& dice, Grid& grid) {
    const Rect area = random_area(dice, grid.bounds());
    grid.fill(area, random_cost(dice));
}

Grid random_grid(Dice& dice, int longest_side, Movement movement) {
    const int width = dice.roll(longest_side / 4 + 1, longest_side);
    const int height = dice.roll(longest_side / 4 + 1, longest_side);
    Grid grid(width, height, Cost{dice.roll(0, 1) == 0 ? 1 : 2.5});
    grid.set_movement(movement);
    for (int edits = dice.roll(0, 24); edits > 0; --edits) random_edit(dice, grid);

    const bool walls_only = dice.roll(0, 1) == 0;
    for (int specks = width * height * dice.roll(0, 3) / 10; specks > 0; --specks) {
        const Point tile = random_tile(dice, grid.bounds());
        grid.set(tile, walls_only ? Cost::wall() : random_cost(dice));
    }
    return grid;
}

}  // namespace wayfare::support
