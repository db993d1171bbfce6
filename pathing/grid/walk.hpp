#pragma once

#include <span>

#include "pathing/grid/grid.hpp"
#include "pathing/grid/tiles.hpp"

namespace wayfare::pathing::detail {

/// How far a path can be walked, and at what cost without its turns.
struct Walk {
    std::size_t places;
    Distance cost;
};

/// Walks a path that starts on the map. Every route is walked when it is found and at each edit
/// near it, so plain steps skip the checks of Grid::step_cost(), and any branch on which way they
/// lead.
template <typename Tile>
Walk walk_steps(const Grid& grid, std::span<const Tile> path) {
    // By row and column, each plus 1. No move has the number 8.
    static constexpr std::array<std::uint8_t, 16> directions{5, 3, 7, 8, 1, 8, 0, 8,
                                                             6, 2, 4, 8, 8, 8, 8, 8};
    const Tiles& tiles = grid.tiles();
    const StepPrices prices = tiles.prices();
    const std::uint16_t* const costs = tiles.costs.data();
    const std::uint8_t* const moves = tiles.moves.data();
    const bool has_ports = !tiles.hops.empty();

    Walk walked{1, 0};
    Point from = path.front();
    std::ptrdiff_t index = tiles.index_of(from);
    for (; walked.places < path.size(); ++walked.places) {
        const Point to = path[walked.places];
        const unsigned column = 1U + to.x - from.x;
        const unsigned row = 1U + to.y - from.y;
        const int direction = (column | row) < 4 ? directions[row * 4 + column] : 8;
        if ((moves[index] >> direction & 1) != 0 &&
            !(has_ports && tiles.is_port(static_cast<Index>(index)))) [[likely]] {
            const std::ptrdiff_t next = index + tiles.offsets[direction];
            walked.cost += prices.step(direction, costs[index], costs[next]);
            index = next;
        } else if (const std::optional<Distance> cost = grid.step_cost(from, to)) {
            walked.cost += *cost;
            index = tiles.index_of(to);
        } else {
            break;
        }
        from = to;
    }
    return walked;
}

}  // namespace wayfare::pathing::detail
