#pragma once

#include "engine/formats/tiled/layout.hpp"

namespace wayfare::tiled {

/// Whether a layer is part of the level's look: not hidden, and not only markers for collision.
bool is_art(const Layer& layer, const Layout& layout);

/// Fills in all of `art` but its sheets. It takes the cells of `map`, which is the layout's.
void take_art(Map& map, const Layout& layout, Sheets& sheets, Artwork& art);

}  // namespace wayfare::tiled
