#pragma once

#include <cstddef>
#include <cstdint>

#include "pathing/grid/levels.hpp"
#include "pathing/grid/zeroed_array.hpp"

namespace wayfare::pathing::detail {

/// A tile's place in the padded arrays.
using Index = std::int32_t;

/// The part of Tiles that Grid reads inline, and so the only part that a game compiles. The levels
/// lie one below the other. A border of walls surrounds each, so that no step from a tile of the
/// map needs a bounds check.
struct TileCosts {
    static constexpr int border = 2;

    TileCosts(int map_width, int map_height)
        : extent{map_width, map_height},
          stride(map_width + 2 * border),
          rows_left_out_(level_pitch - map_height - border) {}

    Extent extent;
    int stride;
    ZeroedArray<std::uint16_t> costs;  ///< Hundredths; 0 is a wall.

    std::size_t size() const { return costs.size(); }

    Index index_of(Point tile) const {
        const int row = tile.y + border;
        return (row - (row >> 14) * rows_left_out_) * stride + tile.x + border;
    }

    Point point_of(Index index) const {
        const int row = index / stride - border;
        const int level = row / (extent.height + border);
        return {index % stride - border, row + level * rows_left_out_};
    }

private:
    static_assert(level_pitch == 1 << 14);
    int rows_left_out_;  // Between two levels.
};

}  // namespace wayfare::pathing::detail
