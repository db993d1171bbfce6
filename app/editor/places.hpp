#pragma once

#include <filesystem>

namespace wayfare {

/// The program's fonts and examples: share/wayfare beside its folder, or within it.
std::filesystem::path assets_folder();

/// The user's folder for Wayfare's settings, which this creates; empty if it cannot.
std::filesystem::path settings_folder();

}  // namespace wayfare
