#pragma once

#include "engine/world/world.hpp"

// What there is to stand on at a tile, by its terrain alone. A tile may lie off the map, where
// there is nothing.
namespace wayfare {

/// Whether a tile is no wall.
bool is_ground(const World& world, Point tile);
bool is_air(const World& world, Point tile);
/// Whether a tile is a wall that stands up, unlike water and air.
bool is_masonry(const World& world, Point tile);

/// The tile itself or, through air, the one that is seen below it.
Point seen_at(const World& world, Point tile);

inline constexpr int widest_bridge = 9;

/// Whether a tile above level 0 is part of a bridge: it is a road, and no wider than a bridge can
/// be. Anything else up there is a floor.
bool is_bridge(const World& world, Point tile);

}  // namespace wayfare
