#pragma once

#include <cstdint>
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

/// Limits on a scene, and on its baseline, that are below those of the format.
struct SceneLimits {
    std::int64_t tiles;  ///< On all levels.
    std::int64_t agents;
    std::int64_t bytes;  ///< Of the tiles, tolls and agents, unpacked.
};

/// The same, but refuses what is past `limits` before it unpacks anything.
OpenedScene read_native_within(const Source& source, const SceneLimits& limits);
/// Why that would refuse this scene, or nothing if it would not.
std::optional<std::string> excess_of(const Scene& scene, const SceneLimits& limits);

/// `file` is where the bytes will be saved, as the level is named from there.
std::string write_native(const Scene& scene, const std::optional<BaseLevel>& base = {},
                         const std::filesystem::path& file = {});

/// `bytes` followed by their checksum, as a file ends.
std::string with_checksum(std::string bytes);

}  // namespace wayfare
