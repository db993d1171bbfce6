#pragma once

#include <algorithm>
#include <array>

#include "pathing/grid/point.hpp"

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
class BlockLayout {
public:
    static constexpr int span = block_side - 1;
    static constexpr int no_side = -1;

    BlockLayout() = default;
    explicit BlockLayout(Rect map)
        : map_(map), columns_(count_along(map.width)), rows_(count_along(map.height)) {}

    int columns() const { return columns_; }
    int rows() const { return rows_; }
    int blocks() const { return columns_ * rows_; }
    int sides() const { return 2 * blocks(); }

    Point corner_of(int block) const { return {block % columns_ * span, block / columns_ * span}; }
    /// Smaller than the others along the right and bottom of the map.
    Rect area_of(int block) const {
        const Point corner = corner_of(block);
        return intersection({corner.x, corner.y, block_side, block_side}, map_);
    }
    /// One of the blocks that hold a tile of the map.
    int block_at(Point tile) const {
        return std::min(tile.y / span, rows_ - 1) * columns_ +
               std::min(tile.x / span, columns_ - 1);
    }

    /// Calls `visit` with each block that holds any tile of `area`.
    template <typename Visit>
    void for_each_block(Rect area, Visit visit) const {
        area = intersection(area, map_);
        if (area.empty()) return;
        const int left = (area.x - 1) / span;
        const int top = (area.y - 1) / span;
        const Rect touched{left, top, (area.right() - 1) / span + 1 - left,
                           (area.bottom() - 1) / span + 1 - top};
        for_each_tile(intersection(touched, {0, 0, columns_, rows_}),
                      [&](Point at) { visit(at.y * columns_ + at.x); });
    }

    /// By edge: north, west, south, east.
    std::array<int, 4> sides_of(int block) const {
        const int column = block % columns_;
        return {block >= columns_ ? 2 * block : no_side, column > 0 ? 2 * block + 1 : no_side,
                block + columns_ < blocks() ? 2 * (block + columns_) : no_side,
                column + 1 < columns_ ? 2 * block + 3 : no_side};
    }
    static int block_after(int side) { return side / 2; }
    int block_before(int side) const { return side / 2 - (side % 2 == 0 ? columns_ : 1); }
    Point tile_of(int side, int along) const {
        return corner_of(block_after(side)) + offset_of_place(side % 2 * block_side + along);
    }

private:
    static int count_along(int tiles) { return std::max(1, (tiles - 2) / span + 1); }

    Rect map_;
    int columns_ = 0;
    int rows_ = 0;
};

}  // namespace wayfare::pathing::detail
