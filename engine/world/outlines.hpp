#pragma once

#include <cstdint>
#include <span>

#include "engine/world/affine.hpp"
#include "engine/world/shapes.hpp"

// Which tiles a collision shape blocks. Places are in tiles, with the first tile reaching from 0,0
// to 1,1. Only tiles within `clip` are given, and some may be given twice.
namespace wayfare {

/// The tiles whose centres a polygon holds once it is placed. One that is long but thinner than a
/// tile also takes those along its middle, or a fence would have holes.
Shape tiles_under(std::span<const Location> polygon, const Affine& place, Rect clip);

/// About how much work tiles_under() is, for a reader that has to limit it. There must be a point.
std::int64_t work_for_outline(std::span<const Location> points, const Affine& place, Rect clip);

/// The tiles that a line passes through. Along the edges between tiles, there are none.
Shape tiles_along(Location from, Location to, Rect clip);

}  // namespace wayfare
