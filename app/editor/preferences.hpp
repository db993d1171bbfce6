#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "engine/gfx/window.hpp"

namespace wayfare {

/// How a level was last read, where that was chosen by hand.
struct LevelChoice {
    std::vector<std::string> walls;
    std::string level;
    std::string cost_property{};  ///< Empty for the usual ones.
};

/// What the last new map was made from.
struct NewMapChoice {
    std::string generator = "countryside";
    int width = 512;
    int height = 512;
    int seed = 1;
};

/// What is kept from one start of the window to the next.
struct Preferences {
    WindowShape window;
    double interface_size = 1;  ///< On top of the screen's density; from 0.75 to 2.
    bool show_costs = false;
    bool show_minimap = true;
    bool show_explored = true;
    std::vector<std::filesystem::path> recent;  ///< The latest first.
    bool show_art = true;
    bool show_walls = false;  ///< Whether walls and costs are laid over a level's art.
    std::map<std::string, LevelChoice> levels;  ///< By key_for() their files.
    NewMapChoice new_map{};

    static std::string key_for(const std::filesystem::path& file);
    void remember(const std::filesystem::path& file);
};

/// The defaults, if the file is missing or damaged.
Preferences load_preferences(const std::filesystem::path& file);

/// Throws FileError.
void save_preferences(const std::filesystem::path& file, const Preferences& preferences);

}  // namespace wayfare
