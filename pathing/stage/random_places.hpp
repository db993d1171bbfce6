#pragma once

#include <span>

#include "pathing/grid/grid.hpp"
#include "pathing/grid/random.hpp"

// Where agents start, and where they roam to. The simulator picks its trial trips in the same way.
// This is not part of the installed interface.
namespace wayfare::pathing {

/// Any tile of `area`, open or not.
Point random_tile_in(Rect area, Random& random);

/// A number from 1 - `spread` to 1 + `spread`.
double random_factor(double spread, Random& random);

/// A tile up to `radius` from `centre` that can be reached from there, or else `centre`.
Point random_tile_near(const Grid& grid, Point centre, int radius, Random& random);

/// An open tile: near one of `towns`, if there are any. The grid must have one.
Point random_start(const Grid& grid, std::span<const Point> towns, Random& random);

/// Another tile that can be reached from `from`: one of `towns` if possible. It is `from` itself
/// only where there is no other.
Point random_goal(const Grid& grid, std::span<const Point> towns, Point from, Random& random);

}  // namespace wayfare::pathing
