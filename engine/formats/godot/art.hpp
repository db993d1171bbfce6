#pragma once

#include "engine/formats/godot/layout.hpp"
#include "engine/world/artwork.hpp"

namespace wayfare::godot {

/// Whether a layer is part of the level's look: not hidden, and not only markers for collision.
bool is_art(const Layer& layer, const Level& level);

/// Fills in all of `art` but its sheets.
void add_art(const Layout& layout, Artwork& art);

}  // namespace wayfare::godot
