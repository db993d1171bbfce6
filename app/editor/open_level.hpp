#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "engine/formats/files.hpp"

namespace wayfare {

/// When a file was last written, and its size.
using FileStamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
using FileStamps = std::vector<FileStamp>;

FileStamp stamp_of(const std::filesystem::path& file);

/// The level that the open scene stands on, with what is needed to notice that it has changed.
struct OpenLevel : BaseLevel {
    /// Throws FileError.
    static OpenLevel read(const Origin& origin);
    /// `base` was read no earlier than `began`.
    static OpenLevel of(BaseLevel base, std::filesystem::file_time_type began);

    /// Those of all its files, as they are now.
    FileStamps stamps_now() const;
    std::string file_name() const { return origin.file.filename().string(); }

    FileStamps stamps{};  ///< Of the files that gave all this. None if they could not be read.
};

/// A reader's note, less any advice on the command line's options.
std::string without_options(const std::string& note);

/// The tiles that look like the one at `place`, and are walls only if it is. Without a level's
/// art, those of the same terrain.
std::vector<Rect> tiles_like(Point place, const World& world, const GameLevel* level);

}  // namespace wayfare
