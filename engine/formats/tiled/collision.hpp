#pragma once

#include <optional>
#include <string>

#include "engine/formats/source.hpp"

// A game knows nothing of Wayfare's layer of edits. To change where its characters can walk, walls
// must go into the layer that it reads its collision from.
namespace wayfare::tiled {

/// The name of that layer, if the wall rules give one. Throws FileError.
std::optional<std::string> collision_layer_of(const Source& level, const OpenOptions& options);

/// A level's text, with that layer changed to have the walls of `world` as far as it can. Throws
/// FileError, also if there is no such layer.
std::string with_collision(const Source& level, const World& world, const OpenOptions& options);

}  // namespace wayfare::tiled
