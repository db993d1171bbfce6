#pragma once

#include "engine/formats/source.hpp"

// Levels of the LDtk editor. Its IntGrid layers give the terrains and the walls.
namespace wayfare::ldtk {

/// Reads one level of a project: the first, or OpenOptions::level.
OpenedScene read_project(const Source& source, const OpenOptions& options);

/// Reads a level's own file, with the project that its folder is named for.
OpenedScene read_level_file(const Source& source, const OpenOptions& options);

}  // namespace wayfare::ldtk
