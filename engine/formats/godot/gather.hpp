#pragma once

#include <string>
#include <vector>

#include "engine/formats/godot/level.hpp"
#include "engine/formats/godot/project.hpp"
#include "engine/formats/levels/sheets.hpp"

namespace wayfare::godot {

/// Walks a project's scene, and gathers its layers, bodies, markers and pictures. The level has
/// at least one layer. Throws FileError.
Level gather_level(Project& project, Sheets& sheets, std::vector<std::string>& notes);

}  // namespace wayfare::godot
