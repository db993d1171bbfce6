#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "engine/formats/source.hpp"

namespace wayfare {

/// The files that a map names: tilesets, templates, images. Each is read once, only if it is an
/// ordinary file, and together they keep to the limit of one. So no name can make a reader wait
/// on a pipe, or read for ever.
class NamedFiles {
public:
    /// Where the file is that `from` calls `name`, which may be written with backslashes.
    static std::filesystem::path path_of(const Source& from, std::string_view name);

    /// The file that `from` names as its `what`, such as "tileset". It lasts as long as this
    /// object. Throws FileError.
    Source read(const Source& from, std::string_view what, std::string_view name);
    Source read(const std::filesystem::path& file);

    /// Every file that was asked for, even if it was missing.
    std::vector<std::filesystem::path> asked_for() const;

private:
    std::map<std::filesystem::path, std::optional<std::string>> files_;
    std::uintmax_t total_bytes_ = 0;
};

}  // namespace wayfare
