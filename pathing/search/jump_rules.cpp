#include "pathing/search/jump_rules.hpp"

namespace wayfare::pathing::detail {
namespace {

unsigned direction_bit(Point step) {
    return 1U << direction_of(step);
}

/// A turn is *forced* where a wall kept the tile before from making it.
unsigned onward_from(int direction, unsigned moves, bool diagonals) {
    const Point step = steps[direction];
    unsigned onward = 1U << direction;
    if (direction >= 4) {
        for (const int branch : branches_of(direction)) {
            const Point side = steps[branch];
            onward |= 1U << branch;
            if ((moves >> branch & 1) == 0) onward |= direction_bit(side + side - step);
        }
        return onward;
    }
    for (const Point side : {Point{step.y, step.x}, Point{-step.y, -step.x}}) {
        if (diagonals) {
            const unsigned slant = direction_bit(step + side);
            if ((moves & slant) == 0) onward |= direction_bit(side) | slant;
        } else if (step.x == 0 || (moves & direction_bit(side)) == 0) {
            onward |= direction_bit(side);
        }
    }
    return onward;
}

OnwardTable tabulate_onward(bool diagonals) {
    OnwardTable table{};
    for (int direction = 0; direction < 8; ++direction) {
        for (unsigned moves = 0; moves < 256; ++moves) {
            table[direction][moves] =
                static_cast<std::uint8_t>(onward_from(direction, moves, diagonals));
        }
    }
    return table;
}

}  // namespace

const OnwardTable& onward_table(bool diagonals) {
    static const std::array tables{tabulate_onward(false), tabulate_onward(true)};
    return tables[diagonals ? 1 : 0];
}

}  // namespace wayfare::pathing::detail
