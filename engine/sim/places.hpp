#pragma once

#include <span>

#include "engine/sim/commands.hpp"
#include "engine/world/random.hpp"
#include "pathing/grid/grid.hpp"

// Where agents start, and where they go.
namespace wayfare {

/// The tile of the map that is nearest to a place.
Point tile_holding(Location at, const TileMap& map);

/// Where one agent of a spawn starts. The grid must have an open tile, and so must `spawn.at` be.
Point choose_start(const pathing::Grid& grid, std::span<const Point> towns,
                   const command::Spawn& spawn, Random& random);

/// Another tile that can be reached from `from`: a town if asked and possible. It is `from` itself
/// only where there is no other.
Point choose_goal(const pathing::Grid& grid, std::span<const Point> towns, Point from,
                  Roaming roaming, Random& random);

}  // namespace wayfare
