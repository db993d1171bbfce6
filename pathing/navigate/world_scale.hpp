#pragma once

#include <algorithm>

#include "pathing/grid/levels.hpp"

namespace wayfare::pathing {

/// Converts between a game's world units and tiles.
struct WorldScale {
    Location origin{};       ///< The world position of the outer corner of tile 0,0.
    double tile_width = 1;   ///< In world units.
    double tile_height = 1;  ///< In world units; negative if the world's y points up the map.

    /// Converts a world position on floor `level` to a position on the map.
    constexpr Location to_map(Location world, int level = 0) const {
        return {(world.x - origin.x) / tile_width - 0.5,
                (world.y - origin.y) / tile_height - 0.5 + level * level_pitch};
    }

    /// Converts a position on the map to a world position. Use level_of() to get its floor.
    constexpr Location to_world(Location place) const {
        const Location flat = on_level(place, 0);
        return {origin.x + (flat.x + 0.5) * tile_width, origin.y + (flat.y + 0.5) * tile_height};
    }

    /// The tile that holds a position in the world, on one of its floors. It may lie off the map.
    Point tile_at(Location world, int level = 0) const {
        const auto whole = [](double place) {
            constexpr double far_off = 1e9;
            // In this order, a NaN becomes -far_off.
            const double bounded = std::min(far_off, std::max(-far_off, place + 0.5));
            const int truncated = static_cast<int>(bounded);
            return truncated > bounded ? truncated - 1 : truncated;
        };
        const Location place = to_map(world, level);
        return {whole(place.x), whole(place.y)};
    }
};

}  // namespace wayfare::pathing
