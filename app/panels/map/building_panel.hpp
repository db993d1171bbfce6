#pragma once

#include "app/editor/editor.hpp"

namespace wayfare {

/// Has the brush paint floor, which is added to the palette if it is missing.
void paint_with_floor(Editor& editor);

/// Adds a level on top, turns to it, and has the brush paint floor.
void add_level_to_build_on(Editor& editor);

}  // namespace wayfare
