#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "engine/formats/source.hpp"

// The `.wayfare` file, which holds a whole Scene. docs/file-formats.md gives its layout.
namespace wayfare {

/// The newest version. A scene that version 2 can hold is written as that, which earlier releases
/// open.
inline constexpr int native_version = 3;

/// Reads no other file. A level that the scene stands on is given as the file remembers it.
OpenedScene read_native(const Source& source, const OpenOptions& options);
/// `file` is where the bytes will be saved, as the level is named from there.
std::string write_native(const Scene& scene, const std::optional<BaseLevel>& base = {},
                         const std::filesystem::path& file = {});

/// `bytes` followed by their checksum, as a file ends.
std::string with_checksum(std::string bytes);

}  // namespace wayfare
