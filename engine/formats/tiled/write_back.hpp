#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/formats/source.hpp"
#include "engine/world/image.hpp"

namespace wayfare::tiled {

/// A level's files, with the edits in them.
struct EditedLevel {
    std::string text;
    std::filesystem::path image_file{};
    std::optional<Image> image{};  ///< For the edits' tileset, if there is one.
    std::int64_t edited_tiles = 0;
    std::int64_t edited_walls = 0;  ///< Those of them that make or open a wall.
};

/// A level, which is read with `options`, with the tiles where `world` differs from it in a layer
/// and a tileset of our own. All else stays as it is. Throws FileError.
EditedLevel with_edits(const Source& level, const World& world, const OpenOptions& options);

/// Saves that over the level, and says what it has written. With `into_collision`, walls first go
/// into the game's own collision layer. Throws FileError, leaving the level whole.
std::vector<std::string> write_back(const World& world, const std::filesystem::path& file,
                                    const OpenOptions& options, bool into_collision);

}  // namespace wayfare::tiled
