#pragma once

#include <cstdint>
#include <vector>

#include "engine/formats/godot/layout.hpp"
#include "engine/world/world.hpp"

namespace wayfare::godot {

/// Whether a layer's cells lie in many small patches, and so cannot be a floor. Throws FileError.
bool is_scattered(const Layer& layer, const Layout& layout);

/// A tile map has no edge, so the box around its tiles also holds empty cells that are no part of
/// the level. This makes walls of the empty cells that join the box's edge, and returns how many.
///
/// It leaves them open where they look like the place that the game is played in, as the sky of a
/// platform game is: if the level has no painted floor, or has one-way collision, or lies on solid
/// ground under an open top, or where a character stands. `painted` has an entry for each tile, row
/// by row.
std::int64_t close_outside(World& world, const Layout& layout, const std::vector<bool>& painted);

}  // namespace wayfare::godot
