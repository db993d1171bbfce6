#pragma once

/// @file
/// Tiles on the levels (floors) of a map.
///
/// A Point, Location or Rect can lie on any level, because its y is the row plus `level_pitch`
/// times the level. So every function that takes or returns tiles works on all levels, and a map
/// with one level needs none of this. Pass a Place wherever a Point is expected, and convert back
/// with place_of().

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "pathing/grid/point.hpp"

namespace wayfare::pathing {

/// The most levels that a map can have.
inline constexpr int max_levels = 16;

/// What each level adds to a Point's y.
inline constexpr int level_pitch = 1 << 14;

/// A tile, with its level.
struct Place {
    int x = 0;      ///< The column.
    int y = 0;      ///< The row on its level.
    int level = 0;  ///< The level, from 0.

    /// The same tile as a Point, which is what functions take.
    constexpr operator Point() const { return {x, y + level * level_pitch}; }

    /// Compares every member.
    friend constexpr bool operator==(Place, Place) = default;
};

/// The level of a tile. For a tile off the map, it is the nearest level.
constexpr int level_of(Point tile) {
    constexpr int margin = level_pitch / 4;
    return (std::clamp(tile.y, 0, (max_levels - 1) * level_pitch) + margin) / level_pitch;
}

/// The level of a location on the map.
constexpr int level_of(Location place) {
    return level_of(Point{0, static_cast<int>(place.y)});
}

/// The level of a rectangle's first row.
constexpr int level_of(Rect area) {
    return level_of(Point{area.x, area.y});
}

/// The Point, Location or Rect at the same column and row of `level`.
template <typename Placed>
constexpr Placed on_level(Placed placed, int level) {
    placed.y += (level - level_of(placed)) * level_pitch;
    return placed;
}

/// A tile's column, row and level.
constexpr Place place_of(Point tile) {
    return {tile.x, on_level(tile, 0).y, level_of(tile)};
}

/// The size of a map. All levels have the same width and height.
struct Extent {
    int width = 1;   ///< The number of columns.
    int height = 1;  ///< The number of rows on a level.
    int levels = 1;  ///< The number of levels.

    /// All of one level.
    constexpr Rect bounds(int level = 0) const { return {0, level * level_pitch, width, height}; }

    /// The smallest rectangle that holds every level, including the unused rows between them.
    constexpr Rect all() const { return {0, 0, width, (levels - 1) * level_pitch + height}; }

    /// The number of tiles.
    constexpr std::int64_t area() const { return bounds().area() * levels; }

    /// Whether a tile is on the map.
    constexpr bool contains(Point tile) const {
        const auto row = static_cast<unsigned>(tile.y);
        return static_cast<unsigned>(tile.x) < static_cast<unsigned>(width) &&
               row % level_pitch < static_cast<unsigned>(height) &&
               row / level_pitch < static_cast<unsigned>(levels);
    }

    /// The number of a tile on the map, counting row by row and level by level.
    constexpr std::size_t number_of(Point tile) const {
        const auto row = static_cast<std::size_t>(tile.y);
        return (row / level_pitch * height + row % level_pitch) * width + tile.x;
    }

    /// Calls `visit` with the part of `area` on each level that has any of it.
    template <typename Visit>
    constexpr void for_each_part(Rect area, Visit&& visit) const {
        for (int level = 0; level < levels; ++level) {
            if (const Rect part = intersection(area, bounds(level)); !part.empty()) visit(part);
        }
    }

    /// Compares every side.
    friend constexpr bool operator==(Extent, Extent) = default;
};

namespace detail {

/// A map with every level that it may ever have had. A goal stays when its level is dropped.
constexpr Extent with_all_levels(Extent map) {
    return {map.width, map.height, max_levels};
}

/// A tile of the map as if it lay on level 0.
constexpr Point flattened(Point tile) {
    return {tile.x, tile.y & (level_pitch - 1)};
}

/// The columns and rows from one tile to another, whatever their levels.
constexpr Point span_between(Point from, Point to) {
    constexpr int half = level_pitch / 2;
    return {to.x - from.x, ((to.y - from.y + half) & (level_pitch - 1)) - half};
}

/// A tile of any level in four bytes. They sort by level, row and column.
using PackedPoint = std::uint32_t;

constexpr PackedPoint pack(Point tile) {
    return static_cast<PackedPoint>(tile.y) << 14 | static_cast<PackedPoint>(tile.x);
}

constexpr Point unpack(PackedPoint tile) {
    return {static_cast<int>(tile & 0x3fff), static_cast<int>(tile >> 14)};
}

}  // namespace detail
}  // namespace wayfare::pathing
