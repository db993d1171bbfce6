#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <cstdint>

namespace wayfare::pathing {

/// A tile, counted from 0,0 at the top left.
struct Point {
    int x = 0;  ///< The column.
    int y = 0;  ///< The row.

    /// Orders by column, then by row.
    friend constexpr auto operator<=>(Point, Point) = default;
    /// `a` moved by `b`.
    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    /// The move from `b` to `a`.
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};

/// A position on the map, in tiles. Tile centres are at whole numbers.
struct Location {
    double x = 0;  ///< Rightwards, in tiles.
    double y = 0;  ///< Downwards, in tiles.

    /// Compares exactly.
    friend constexpr bool operator==(Location, Location) = default;
};

/// The centre of a tile.
constexpr Location centre_of(Point tile) {
    return {static_cast<double>(tile.x), static_cast<double>(tile.y)};
}

/// A rectangle of tiles.
struct Rect {
    int x = 0;       ///< The first column.
    int y = 0;       ///< The first row.
    int width = 0;   ///< The number of columns.
    int height = 0;  ///< The number of rows.

    /// The first column past the rectangle.
    constexpr int right() const { return x + width; }
    /// The first row past the rectangle.
    constexpr int bottom() const { return y + height; }
    /// Whether it holds no tile.
    constexpr bool empty() const { return width <= 0 || height <= 0; }
    /// The number of tiles.
    constexpr std::int64_t area() const { return empty() ? 0 : std::int64_t{width} * height; }
    /// Whether it holds `tile`.
    constexpr bool contains(Point tile) const {
        return tile.x >= x && tile.y >= y && tile.x < right() && tile.y < bottom();
    }
    /// The rectangle with `margin` more tiles on every side.
    constexpr Rect grown(int margin) const {
        return {x - margin, y - margin, width + 2 * margin, height + 2 * margin};
    }

    /// Compares corner and size, even of empty rectangles.
    friend constexpr bool operator==(Rect, Rect) = default;
};

/// The tiles that lie in both rectangles.
constexpr Rect intersection(Rect a, Rect b) {
    const int left = std::max(a.x, b.x);
    const int top = std::max(a.y, b.y);
    const auto right = std::min(std::int64_t{a.x} + a.width, std::int64_t{b.x} + b.width);
    const auto bottom = std::min(std::int64_t{a.y} + a.height, std::int64_t{b.y} + b.height);
    if (right <= left || bottom <= top) return {};
    return {left, top, static_cast<int>(right - left), static_cast<int>(bottom - top)};
}

/// The smallest rectangle that holds both.
constexpr Rect enclosing(Rect a, Rect b) {
    if (a.empty()) return b;
    if (b.empty()) return a;
    const int left = std::min(a.x, b.x);
    const int top = std::min(a.y, b.y);
    return {left, top, std::max(a.right(), b.right()) - left,
            std::max(a.bottom(), b.bottom()) - top};
}

/// Calls `visit` with each tile of `area`, row by row.
template <typename Visit>
constexpr void for_each_tile(Rect area, Visit&& visit) {
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x) visit(Point{x, y});
    }
}

namespace detail {

/// The tile of a block that is nearest to `tile`.
constexpr Point nearest_in(Rect area, Point tile) {
    return {std::clamp(tile.x, area.x, area.right() - 1),
            std::clamp(tile.y, area.y, area.bottom() - 1)};
}

/// The number of one of a block's tiles, counting row by row.
constexpr std::size_t number_in(Rect area, Point tile) {
    return static_cast<std::size_t>(tile.y - area.y) * area.width + (tile.x - area.x);
}

}  // namespace detail
}  // namespace wayfare::pathing
