#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "pathing/grid/movement.hpp"

// On ground of one cost, many routes tie. Jump point search keeps those that *sweep* first and
// then *run*: a sweep is diagonal and a run is straight, or with no diagonals, a sweep is vertical
// and a run horizontal. A step is dropped if its tile has a cheaper way, or if the step is a sweep
// and an equal way ends in a run. So every tile keeps the last step of some best route, whichever
// best route led to the tile before it.

namespace wayfare::pathing::detail {

/// The directions of the two runs that branch from each tile of a sweep.
constexpr std::array<int, 2> branches_of(int sweep) {
    if (sweep < 4) return {0, 1};
    return {direction_of({steps[sweep].x, 0}), direction_of({0, steps[sweep].y})};
}

/// The steps of a jump: so many sweeps, then so many runs.
struct Jump {
    Point sweep;
    int sweeps;
    Point run;
    int runs;
};

/// The one jump that leads `span` away.
inline Jump jump_over(Point span, bool diagonals) {
    const Point way{std::clamp(span.x, -1, 1), std::clamp(span.y, -1, 1)};
    const int across = std::abs(span.x);
    const int down = std::abs(span.y);
    if (!diagonals) return {{0, way.y}, down, {way.x, 0}, across};
    return {way, std::min(across, down), across > down ? Point{way.x, 0} : Point{0, way.y},
            std::abs(across - down)};
}

/// The directions worth taking after a step over ground of one cost, by the step's direction and
/// the legal moves from the tile before it.
using OnwardTable = std::array<std::array<std::uint8_t, 256>, 8>;

const OnwardTable& onward_table(bool diagonals);

}  // namespace wayfare::pathing::detail
