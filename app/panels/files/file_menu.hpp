#pragma once

#include "app/overlays/map_view.hpp"

namespace wayfare {

/// New, open, save and export, with their shortcuts.
void add_file_menu(Editor& editor, MapView& view);

/// Quit, which goes after whatever other features add to the File menu.
void add_quit_item(Editor& editor);

/// Ends the program, once no work would be lost.
void quit_safely(Editor& editor);

/// Starts autosaving, and offers back any work that a crash left.
void add_autosave(Editor& editor, const std::filesystem::path& folder);

}  // namespace wayfare
