#pragma once

#include "engine/formats/files.hpp"
#include "engine/formats/source.hpp"

// Text scenes of Godot 4. Reading goes through these steps:
//
//   text_file, project     the syntax, and the files that a scene names
//   scene_tree             the nodes, with those of instanced and inherited scenes
//   gather                 what those nodes add up to, as a Level. It uses tile_set, cells,
//                          outlines and textures
//   layout                 where the level lies on the grid
//   candidates, walls      what could mean a wall, and the tiles that the chosen rules block
//   terrains, art          the palette with its costs, and the pictures
//   import                 all of those, as a scene
namespace wayfare::godot {

/// Throws FileError.
OpenedScene read_scene(const Source& source, const OpenOptions& options);

}  // namespace wayfare::godot
