#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/formats/levels/game_level.hpp"
#include "engine/world/affine.hpp"

// What the readers of Tiled, LDtk and Godot share to list a level's objects.
namespace wayfare {

/// What an object can become in a scene. An exit is where spawners send their agents.
enum class ObjectUse { none, door, spawner, exit };

/// What a name such as "IronGate" or "player_start" says that its owner is for.
ObjectUse use_suggested_by(std::string_view name);

/// "Door" for "Door2" and "Door_02".
std::string without_number(std::string_view name);

/// The object that covers `box`, which is in tiles. Nothing if its middle is off the `map`.
std::optional<LevelObject> object_over(Box box, Rect map, std::string name, std::string sort);

}  // namespace wayfare
