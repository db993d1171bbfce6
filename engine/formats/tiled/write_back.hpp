#pragma once

#include <optional>
#include <string>

#include "engine/formats/source.hpp"
#include "engine/world/image.hpp"

namespace wayfare::tiled {

/// A level's files, with the edits in them.
struct EditedLevel {
    std::string text;
    std::filesystem::path image_file{};
    std::optional<Image> image{};  ///< For the edits' tileset, if there is one.
    std::int64_t edited_tiles = 0;
};

/// What write_back() saves. Throws FileError.
EditedLevel with_edits(const Source& level, const World& world, const OpenOptions& options);

}  // namespace wayfare::tiled
