#pragma once

#include <filesystem>
#include <vector>

#include "engine/gfx/window.hpp"

namespace wayfare {

/// What is kept from one start of the window to the next.
struct Preferences {
    WindowShape window;
    double interface_size = 1;  ///< On top of the screen's density; from 0.75 to 2.
    bool show_costs = false;
    bool show_minimap = true;
    bool show_explored = true;
    std::vector<std::filesystem::path> recent;  ///< The latest first.

    void remember(const std::filesystem::path& file);
};

/// The defaults, if the file is missing or damaged.
Preferences load_preferences(const std::filesystem::path& file);

/// Throws FileError.
void save_preferences(const std::filesystem::path& file, const Preferences& preferences);

}  // namespace wayfare
