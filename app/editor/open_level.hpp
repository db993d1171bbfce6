#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "engine/formats/files.hpp"

namespace wayfare {

/// When each of some files was last written, and its size.
using FileStamps = std::vector<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

/// The game's level that the open scene came from.
struct OpenLevel {
    /// Reads a level, which must be one from Tiled or LDtk. Throws FileError.
    static OpenLevel read(const Origin& origin);
    /// `opened` must have a level, and was read no earlier than `began`.
    static OpenLevel of(const Origin& origin, const OpenedScene& opened,
                        std::filesystem::file_time_type began);

    /// Those of all its files, as they are now.
    FileStamps stamps_now() const;

    Origin origin;
    std::shared_ptr<const GameLevel> content;
    /// What the file gives. Where the open world differs, the user has edited it.
    std::shared_ptr<const World> saved;
    std::vector<std::string> notes;
    FileStamps stamps;  ///< Of the files that gave all this.
};

/// A reader's note, less any advice on the command line's options.
std::string without_options(const std::string& note);

/// The tiles that look like the one at `place`, and are walls only if it is. Without a level's
/// art, those of the same terrain.
std::vector<Rect> tiles_like(Point place, const World& world, const GameLevel* level);

}  // namespace wayfare
