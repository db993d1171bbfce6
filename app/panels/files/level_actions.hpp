#pragma once

#include "app/editor/editor.hpp"

namespace wayfare {

/// The File menu's items for the level that the scene stands on: writing into it, finding it and
/// leaving it. While the scene is not following its level, the Build tab says why.
void add_level_actions(Editor& editor);

/// Asks what to write into the scene's Tiled level, and writes it.
void ask_to_write_back(Editor& editor);

/// If a scene has opened without its level, which is missing or broken, says so.
void tell_of_unread_level(Editor& editor);

}  // namespace wayfare
