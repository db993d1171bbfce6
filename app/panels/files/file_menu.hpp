#pragma once

#include <filesystem>
#include <vector>

#include "app/editor/autosave.hpp"
#include "app/overlays/map_view.hpp"

namespace wayfare {

/// New, open, save and export, with their shortcuts.
void add_file_menu(Editor& editor, MapView& view);

/// Opens the map that is meant among these files and folders, once no work would be lost.
void open_among(Editor& editor, const std::vector<std::filesystem::path>& given);

/// Quit, which goes after whatever other features add to the File menu.
void add_quit_item(Editor& editor);

/// Ends the program, once no work would be lost.
void quit_safely(Editor& editor);

/// Offers back any work that a crash or a closed page left.
void offer_leftover(Editor& editor, Autosave& autosave);

}  // namespace wayfare
