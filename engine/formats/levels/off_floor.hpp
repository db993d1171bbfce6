#pragma once

#include <optional>

#include "engine/formats/levels/game_level.hpp"
#include "engine/world/shapes.hpp"

namespace wayfare {

/// The open tiles of a level where the game has nobody: the space round a dungeon's walls, and
/// small pockets that are sealed off. Tiles that the user has painted in `world` are never among
/// them. No level marks such tiles, so this goes by the art, the objects and the map's edge.
Shape tiles_off_floor(const GameLevel& level, const World& world);

/// A tile of the level's floor with its commonest picture, if it has a floor.
std::optional<Point> typical_floor(const GameLevel& level);

}  // namespace wayfare
