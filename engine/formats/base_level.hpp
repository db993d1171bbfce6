#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/formats/files.hpp"

// A scene can stand on a game's level: it takes its tiles and art from the level's file, and adds
// the user's work. engine/sim/following.hpp has the merge, and docs/saving.md the user's view.
namespace wayfare {

/// The level that a reader has just given. `opened` must have one.
BaseLevel base_level_of(const OpenedScene& opened, Origin origin);

/// Reads a level afresh. Throws FileError, also if the file is a map that no game's editor made.
BaseLevel read_base_level(const Origin& origin);

/// The area that a new reading of a level covers, in the tiles of the one before.
Rect area_of(const BaseLevel& fresh, const BaseLevel& before);

/// Says what following a level to this area would cut off a scene. Empty if nothing.
std::string warning_of_cut(const Scene& scene, const BaseLevel& before, Rect area);

/// Whether options choose a level, or how it is read.
bool has_level_choices(const OpenOptions& given);

/// Has a scene that was just read follow its level. Choices in `given` win over the scene's own.
/// If the level cannot be read, the scene stays as it is and a note says why, unless there were
/// such choices: then it throws FileError.
void join_level(OpenedScene& opened, const OpenOptions& given);

/// Throws FileError unless a world that has no level yet is of the size to stand on this one.
void check_can_stand_on(const BaseLevel& level, const World& world);

/// Writes a scene's tiles into the Tiled level that it stands on, and says what was written and
/// what a level cannot hold. With `into_collision`, walls also go into the game's own collision
/// layer. Whatever has changed in the level since it was read stays. Throws FileError.
std::vector<std::string> write_into_level(Scene scene, const BaseLevel& base,
                                          bool into_collision = false);

/// The name of that layer, if a Tiled level's wall rules give one. Throws FileError.
std::optional<std::string> collision_layer_of(const Origin& level);

/// As "a, b and c".
std::string in_a_list(const std::vector<std::string>& items);

}  // namespace wayfare
