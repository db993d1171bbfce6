#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "app/editor/editor.hpp"
#include "engine/formats/files.hpp"

// Each of these leaves the open map as it was if it fails. None asks about unsaved work: see
// when_work_is_safe().
namespace wayfare {

/// Reads a map in the background, showing progress and asking what the file leaves open. Once it
/// is the editor's scene, calls `then`.
void open_file(Editor& editor, const std::filesystem::path& file, const OpenOptions& options = {},
               const std::function<void()>& then = {});

/// Opens an autosaved copy as unsaved work that is called `name`, and on success calls `then`.
void recover_file(Editor& editor, const std::filesystem::path& file, const std::string& name,
                  const std::function<void()>& then);

/// Asks for a generator, a size and a seed, and opens that map.
void ask_for_new_map(Editor& editor);

}  // namespace wayfare
