#pragma once

#include "engine/formats/source.hpp"

// Levels of the LDtk editor. Reading goes through these steps:
//
//   import         the project, and which of its levels
//   level, pieces  its IntGrids; its tiles and entities, with their tags and data
//   rules          what could mean a wall, and what a rule takes
//   scene, art     the terrains, costs and walls; the pictures
namespace wayfare::ldtk {

/// Whether a file is an LDtk project, which may be called ".json" as a Tiled map may.
/// Throws FileError.
bool is_project(const Source& source);

/// Reads one level of a project: the first, or OpenOptions::level.
OpenedScene read_project(const Source& source, const OpenOptions& options);

/// Reads a level's own file, with the project that its folder is named for.
OpenedScene read_level_file(const Source& source, const OpenOptions& options);

}  // namespace wayfare::ldtk
