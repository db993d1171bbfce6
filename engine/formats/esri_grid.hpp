#pragma once

#include <string>

#include "engine/formats/source.hpp"

// ESRI's ASCII grid, as GIS programs write a cost surface: a header, then one number a tile.
namespace wayfare {

/// Whether the text starts with such a header, whatever its file is called.
bool is_esri_grid(const Source& source);

OpenedScene read_esri_grid(const Source& source, const OpenOptions& options);

std::string write_esri_grid(const World& world);

}  // namespace wayfare
