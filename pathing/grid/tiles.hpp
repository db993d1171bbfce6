#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "pathing/grid/step_prices.hpp"

namespace wayfare::pathing::detail {

/// A tile's place in the padded arrays.
using Index = std::int32_t;

/// A grid's storage, as the searches read it. A border of walls surrounds the map, so that no
/// step from a tile of the map needs a bounds check.
struct Tiles {
    static constexpr int border = 2;

    Tiles(int map_width, int map_height);

    int width;
    int height;
    int stride;
    /// The rules that the body can keep: a wide one cuts no corner, whatever the grid's rule.
    Movement movement;
    bool wide_body = false;
    /// Whether `moves` may allow a step one way only. The blocks heed it; no Grid sets it yet.
    bool directed = false;
    std::vector<std::uint16_t> costs;  ///< Hundredths; 0 is a wall.
    std::vector<std::uint8_t> moves;   ///< Bit d: direction d (0 to 7) is a legal step from here.
    std::array<Index, 16> offsets{};   ///< What a step in each direction adds to an index.

    StepPrices prices() const { return StepPrices(movement.diagonal_length); }
    std::size_t size() const { return costs.size(); }
    Index index_of(Point tile) const { return (tile.y + border) * stride + tile.x + border; }
    Point point_of(Index index) const { return {index % stride - border, index / stride - border}; }

    /// The legal steps from a tile as a bit for each direction, knight's moves included.
    unsigned all_moves(Index index) const {
        return movement.neighbours == Neighbours::sixteen ? moves[index] | knight_moves(index)
                                                          : moves[index];
    }

    /// The cost of a legal step. It is the same both ways.
    Distance step_cost(Index from, int direction) const {
        const int to = costs[from + offsets[direction]];
        if (direction < 8) return prices().step(direction, costs[from], to);
        const auto [first, second] = crossed_by(steps[direction]);
        return StepPrices::knight(costs[from], costs[from + offset_of(first)],
                                  costs[from + offset_of(second)], to);
    }

    /// Works out `moves` afresh for the tiles of `area`.
    void update_moves(Rect area);

private:
    Index offset_of(Point step) const { return step.y * stride + step.x; }
    unsigned knight_moves(Index index) const;
};

}  // namespace wayfare::pathing::detail
