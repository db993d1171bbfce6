#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/formats/source.hpp"

// Maps of the Tiled editor, in its XML or its JSON. Reading goes through these steps:
//
//   xml, parse, classes   the files, as a Map
//   layout                where its tiles and objects lie on the grid
//   outlines              the cells that an object or a collision shape covers
//   prices, stack         what has a cost, and which of those decides each cell
//   rules, candidates     what a wall rule takes, and which rules the map could be using
//   walls                 the cells that the chosen rules block
//   terrains, art         the palette, and the pictures
//   import                all of those, as a scene
namespace wayfare::tiled {

enum class Syntax { xml, json };

OpenedScene read_level(const Source& source, const OpenOptions& options);

/// The image that an exported map's tileset has.
std::filesystem::path tileset_image_of(const std::filesystem::path& map);
/// Whether an image is such a one, and so nobody's work.
bool is_exported_tileset(const Source& image);

/// A world as a new map: one layer, over a tileset with a tile for each terrain and each own cost.
std::string write_map(const World& world, const std::filesystem::path& file, Syntax syntax);
/// Saves that with its image. Throws FileError.
void export_map(const World& world, const std::filesystem::path& file, Syntax syntax);

}  // namespace wayfare::tiled
