#pragma once

#include <filesystem>
#include <optional>

namespace wayfare {

/// The program's fonts and examples: share/wayfare beside its folder, or within it.
std::filesystem::path assets_folder();

/// The user's folder for Wayfare's settings, which this creates; nothing if the user has no home,
/// or the folder cannot be made.
std::optional<std::filesystem::path> settings_folder();

}  // namespace wayfare
