#pragma once

#include <span>

#include "engine/world/affine.hpp"
#include "engine/world/shapes.hpp"

// Which tiles a collision shape blocks. Places are in tiles, with the first tile reaching from 0,0
// to 1,1. Only tiles within `clip` are given, and some may be given twice.
namespace wayfare {

/// The tiles whose centres a polygon holds once it is placed. One that is long but thinner than a
/// tile also takes those along its middle, or a fence would have holes.
Shape tiles_under(std::span<const Location> polygon, const Affine& place, Rect clip);

/// The tiles that a line passes through. Along the edges between tiles, there are none.
Shape tiles_along(Location from, Location to, Rect clip);

}  // namespace wayfare
