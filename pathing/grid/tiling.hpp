#pragma once

#include <algorithm>

#include "pathing/grid/change_log.hpp"
#include "pathing/grid/levels.hpp"

namespace wayfare::pathing::detail {

/// A map cut into squares that start `span` tiles apart. With an `overlap` of 1, neighbours share
/// the tiles of their sides. They are numbered row by row and level by level, so a new level
/// renumbers none.
template <int span, int overlap = 0>
class Tiling {
public:
    Tiling() = default;
    explicit Tiling(Extent map)
        : map_(map), columns_(count_along(map.width)), rows_(count_along(map.height)) {}

    Extent map() const { return map_; }
    int columns() const { return columns_; }
    /// On one level.
    int rows() const { return rows_; }
    int count() const { return columns_ * rows_ * map_.levels; }

    /// One of the squares that hold a tile of the map.
    int at(Point tile) const { return row_at(tile.y) * columns_ + along(tile.x, columns_); }

    /// A square's column, and its row on its level.
    Point position_of(int square) const {
        const int row = square / columns_;
        return {square % columns_, row < rows_ ? row : row % rows_};
    }

    Point corner_of(int square) const {
        const int row = square / columns_;
        const int level = row < rows_ ? 0 : row / rows_;
        return Place{square % columns_ * span, (row - level * rows_) * span, level};
    }

    /// Smaller than the others along the right and bottom of the map.
    Rect area_of(int square) const {
        const Point corner = corner_of(square);
        return {corner.x, corner.y, std::min(span + overlap, map_.width - corner.x),
                std::min(span + overlap, map_.height - flattened(corner).y)};
    }

    /// Calls `visit` with each square that holds any tile of `area`.
    template <typename Visit>
    void for_each(Rect area, Visit visit) const {
        map_.for_each_part(area, [&](Rect part) {
            const int top = part.y - std::min(overlap, flattened({0, part.y}).y);
            const int left = along(std::max(0, part.x - overlap), columns_);
            const int right = along(part.right() - 1, columns_);
            for (int row = row_at(top); row <= row_at(part.bottom() - 1); ++row) {
                for (int column = left; column <= right; ++column) visit(row * columns_ + column);
            }
        });
    }

    /// By square: whether it holds any tile of these changes.
    std::vector<bool> touched_by(std::span<const Change> changes) const {
        std::vector<bool> touched(count());
        for (const Change& change : changes)
            for_each(change.area, [&](int square) { touched[square] = true; });
        return touched;
    }

private:
    static int count_along(int tiles) { return std::max(1, (tiles - 1 - overlap) / span + 1); }

    static int along(unsigned tile, int count) {
        const auto square = static_cast<int>(tile / span);
        return overlap == 0 ? square : std::min(square, count - 1);
    }

    int row_at(unsigned y) const {
        return static_cast<int>(y / level_pitch) * rows_ + along(y % level_pitch, rows_);
    }

    Extent map_;
    int columns_ = 0;
    int rows_ = 0;
};

}  // namespace wayfare::pathing::detail
