#pragma once

#include <cmath>

#include "pathing/grid/point.hpp"

namespace wayfare::pathing {

/// Converts between a game's world units and tiles.
struct WorldScale {
    Location origin{};       ///< In the world, the outer corner of tile 0,0.
    double tile_width = 1;   ///< In world units.
    double tile_height = 1;  ///< Negative where the world's y runs against the rows.

    /// A place in the world as a place on the map.
    constexpr Location to_map(Location world) const {
        return {(world.x - origin.x) / tile_width - 0.5, (world.y - origin.y) / tile_height - 0.5};
    }

    /// A place on the map as a place in the world.
    constexpr Location to_world(Location place) const {
        return {origin.x + (place.x + 0.5) * tile_width, origin.y + (place.y + 0.5) * tile_height};
    }

    /// The tile that holds a place in the world. It may lie off the map.
    Point tile_at(Location world) const {
        const auto whole = [](double place) {
            constexpr double far_off = 1e9;
            return static_cast<int>(
                std::fmin(std::fmax(std::floor(place + 0.5), -far_off), far_off));
        };
        const Location place = to_map(world);
        return {whole(place.x), whole(place.y)};
    }
};

}  // namespace wayfare::pathing
