#pragma once

#include "tests/pathing/navigate/frames.hpp"

namespace wayfare::pathing {

/// Grass with patches of rough ground and walls, and two roads that cross in the middle.
inline Grid patchwork(int side) {
    support::Dice dice(3);
    Grid grid(side, side, Cost{2.5});
    for (int patch = 0; patch < side / 2; ++patch) {
        const Point at = support::random_tile(dice, grid.bounds());
        grid.fill({at.x, at.y, dice.roll(2, 12), dice.roll(2, 12)},
                  patch % 3 == 0 ? Cost::wall() : Cost(dice.roll(3, 7)));
    }
    grid.fill({0, side / 2, side, 1}, Cost{1});
    grid.fill({side / 2, 0, 1, side}, Cost{1});
    return grid;
}

}  // namespace wayfare::pathing
