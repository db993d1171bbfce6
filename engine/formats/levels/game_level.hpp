#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "engine/world/artwork.hpp"
#include "engine/world/world.hpp"

namespace wayfare {

/// One way in which a level may mark its walls.
struct WallOption {
    std::string rule;   ///< As OpenOptions::walls takes it, such as "layer:Collision".
    std::string label;  ///< In words, such as: the layer "Collision".
    bool used = false;
};

/// An object of Tiled, an entity of LDtk or a node of Godot.
struct LevelObject {
    std::string name;
    Point tile;  ///< Its middle.
    Rect area;
    std::string sort;  ///< What it and those like it are called, such as "Door".
};

/// What a level from Tiled, LDtk or Godot holds besides its costs.
struct GameLevel {
    /// The world as the game has it, without any edits that were saved into the level.
    World unedited;
    /// The editor's own coordinates for tile 0,0, which differ in an infinite map.
    Point origin;

    std::vector<WallOption> wall_options;
    std::vector<std::string> chosen_rules;  ///< Empty if the walls were found without help.
    std::string summary;                    ///< How many walls there are, and by which rule.
    bool lacks_walls = false;               ///< Whether the summary is a warning.

    /// The properties that hold numbers, as OpenOptions::cost_property takes them.
    std::vector<std::string> cost_options;
    std::string chosen_cost_property;  ///< Empty if the costs were found without help.
    std::string cost_summary;          ///< Which properties gave costs; empty if none did.

    Artwork art;
    /// For each tile, row by row, a number for its topmost picture; 0 if it has none.
    std::vector<std::uint32_t> looks;
    std::vector<LevelObject> objects;

    std::vector<std::string> siblings;  ///< The names of the levels, if the file holds several.
    std::string name;                   ///< This one's, among those.
    std::vector<std::filesystem::path> files;  ///< The others that it is read from.
};

/// The terrain of an infinite map's cells that nobody has painted: a wall.
inline constexpr const char* outside_terrain = "outside";

}  // namespace wayfare
