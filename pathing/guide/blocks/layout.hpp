#pragma once

#include <algorithm>
#include <array>

#include <vector>

#include "pathing/grid/hops.hpp"
#include "pathing/grid/point.hpp"
#include "pathing/grid/tiling.hpp"

namespace wayfare::pathing::detail {

/// The tiles along a block's side.
inline constexpr int block_side = 32;
/// A block's nodes: the tiles of its north, west, south and east sides, numbered in that order by
/// *place*. A corner is a node of both its sides.
inline constexpr int block_nodes = 4 * block_side;

/// Where a node lies, from its block's top left tile.
constexpr Point offset_of_place(int place) {
    const int edge = place / block_side;
    const int along = place % block_side;
    const int across = edge < 2 ? 0 : block_side - 1;
    return edge % 2 == 0 ? Point{along, across} : Point{across, along};
}

/// How a map is cut into blocks, and how those and their sides are numbered.
///
/// Neighbouring blocks share the tiles of the side between them. So every straight or diagonal
/// step lies within one block, and every side belongs to two: the block *after* it, to its south or
/// east, and the block before it. The rim of the map has no sides.
///
/// A port, where a hop starts or ends, is a node too, of the block that at() gives for it. Its
/// place comes after those of the sides.
class BlockLayout : public Tiling<block_side - 1, 1> {
public:
    static constexpr int no_side = -1;

    using Tiling::Tiling;

    int sides() const { return 2 * count(); }

    /// In order of their places.
    std::vector<Point> ports_of(const Hops& hops, int block) const {
        std::vector<Point> ports;
        if (hops.empty()) return ports;
        hops.for_each_port(area_of(block), [&](Point port) {
            if (at(port) == block) ports.push_back(port);
        });
        return ports;
    }

    /// By edge: north, west, south, east.
    std::array<int, 4> sides_of(int block) const {
        const auto [column, row] = position_of(block);
        return {row > 0 ? 2 * block : no_side, column > 0 ? 2 * block + 1 : no_side,
                row + 1 < rows() ? 2 * (block + columns()) : no_side,
                column + 1 < columns() ? 2 * block + 3 : no_side};
    }
    static int block_after(int side) { return side / 2; }
    int block_before(int side) const { return side / 2 - (side % 2 == 0 ? columns() : 1); }
    Point tile_of(int side, int along) const {
        return corner_of(block_after(side)) + offset_of_place(side % 2 * block_side + along);
    }
};

}  // namespace wayfare::pathing::detail
