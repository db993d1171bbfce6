#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>

#include "pathing/grid/grid.hpp"
#include "pathing/search/node_store.hpp"

namespace wayfare::pathing::detail {

/// Dearer than any route, yet safe to add to.
inline constexpr Distance no_distance = Distance{1} << 60;

/// No step on this map costs less.
inline Distance cheapest_step(const Grid& grid) {
    return StepPrices().over_even_ground(0, std::max(1, grid.cheapest().hundredths()));
}

/// Nor does any step or hop cost less than this.
inline Distance cheapest_move(const Grid& grid) {
    Distance least = cheapest_step(grid);
    for (const Hop& hop : grid.tiles().hops.all()) least = std::min(least, hop.cost);
    return least;
}

/// Calls `visit(direction, index, g)` for each neighbour whose g a step from `index` would lower.
template <typename Visit>
[[gnu::always_inline]] inline void for_each_improved(const Tiles& tiles, NodeStore::View nodes,
                                                     Index index, Distance g, Visit visit) {
    // Most neighbours are not improved, and which are cannot be predicted. So all eight are
    // priced without a branch, legal or not, and only the improved ones are visited.
    std::array<Distance, 16> g_by_way_of;
    unsigned improved = 0;
    const std::uint16_t* const cost = tiles.costs.data() + index;
    const StepPrices prices = tiles.prices();
    const std::ptrdiff_t stride = tiles.stride;
#pragma GCC unroll 8
    for (int d = 7; d >= 0; --d) {
        const std::ptrdiff_t offset = steps[d].y * stride + steps[d].x;
        g_by_way_of[d] = g + prices.step(d, cost[0], cost[offset]);
        improved = 2 * improved + (nodes[index + offset].improved_by(g_by_way_of[d]) ? 1 : 0);
    }
    improved &= tiles.moves[index];
    if (tiles.movement.neighbours == Neighbours::sixteen) [[unlikely]] {
        for_each_direction(tiles.all_moves(index) >> 8 << 8, [&](int d) {
            g_by_way_of[d] = g + tiles.step_cost(index, d);
            if (nodes[index + tiles.offsets[d]].improved_by(g_by_way_of[d])) improved |= 1U << d;
        });
    }
    for (; improved != 0; improved &= improved - 1) {
        const int d = std::countr_zero(improved);
        visit(d, index + tiles.offsets[d], g_by_way_of[d]);
    }
}

}  // namespace wayfare::pathing::detail
