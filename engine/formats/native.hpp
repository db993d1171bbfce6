#pragma once

#include <string>

#include "engine/formats/source.hpp"

// The `.wayfare` file, which holds a whole Scene. docs/file-formats.md gives its layout.
namespace wayfare {

inline constexpr int native_version = 2;

OpenedScene read_native(const Source& source, const OpenOptions& options);
std::string write_native(const Scene& scene);

/// `bytes` followed by their checksum, as a file ends.
std::string with_checksum(std::string bytes);

}  // namespace wayfare
