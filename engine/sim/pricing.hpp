#pragma once

#include "engine/sim/kind.hpp"

namespace wayfare {

/// A grid of walls, with the world's levels, links and doors, and the kind's rules.
pathing::Grid bare_grid(const World& world, pathing::Movement movement, const Kind& kind);

/// Gives `grid` the world's levels, and the links and doors that concern `kind`.
void lay_passages(pathing::Grid& grid, const World& world, const Kind& kind);

/// Gives `grid` the world's arrows in `area`.
void lay_arrows(pathing::Grid& grid, const World& world, Rect area);

/// Gives `grid` the tolls of `kind` in `area`.
void lay_tolls(pathing::Grid& grid, const World& world, const Kind& kind, Rect area);

/// Whether a tile of the world is a wall that `kind` can break.
bool can_break(const Kind& kind, const World& world, Point tile);

/// Brings `grid` up to date with a change of the world in `area`, as `kind` sees it, and gives
/// it the kind's body.
void price_tiles(pathing::Grid& grid, const World& world, const Kind& kind, Rect area);

}  // namespace wayfare
