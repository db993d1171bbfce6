#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/formats/source.hpp"

namespace wayfare {
namespace fields {

/// What the header of a `.wayfare` file says of the level that it stands on.
struct StoredLevel {
    std::string file;  ///< From the scene's folder, and so is `project`.
    std::vector<std::string> walls{};
    std::optional<std::string> level{};
    std::optional<std::string> project{};
    std::optional<std::string> cost_property{};
    // The level as it was last read: GameLevel::origin, and the terrains of its tiles.
    int left = 0;
    int top = 0;
    Palette palette{};
    bool arrows = false;  ///< Whether its tiles have any, as one-way collision gives them.
};

void describe(auto& io, StoredLevel& stored) {
    io.required("file", stored.file);
    io.flag("walls", stored.walls);
    io.optional("level", stored.level);
    io.optional("project", stored.project);
    io.optional("cost_property", stored.cost_property);
    io.within("left", stored.left, -(1 << 29), 1 << 29);
    io.within("top", stored.top, -(1 << 29), 1 << 29);
    io.required("palette", stored.palette);
    io.flag("arrows", stored.arrows);
}

}  // namespace fields

/// A level as the `.wayfare` file `scene` stores it.
fields::StoredLevel stored_level(const BaseLevel& base, const std::filesystem::path& scene);

/// The way back, with the level's tiles. Throws FileError.
BaseLevel restored_level(const Source& scene, const fields::StoredLevel& stored, TileMap tiles);

}  // namespace wayfare
