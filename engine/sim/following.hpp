#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/sim/commands.hpp"
#include "engine/sim/scene.hpp"

// A scene follows its level by a three-way merge of the level as it was, the level as it is now,
// and the scene. Where the scene differs from the level as it was, the user has edited it, and that
// stays. Everywhere else it takes what the level has now. Terrains are matched by their names.
namespace wayfare {

/// A tile that changed in the level, where the user's edit covers the change.
struct CoveredChange {
    Point place;
    command::Paint was;  ///< What the level had there, and what it has now.
    command::Paint is;
};

struct LevelChanges {
    /// What was done to the scene. A running simulation of it can be given the same.
    std::vector<Command> commands;
    std::int64_t tiles = 0;  ///< How many took the level's change.
    std::vector<CoveredChange> covered;
};

/// Brings a scene in line with its level. `before` has the scene's size, and `corner` is where tile
/// 0,0 of `after` lay in it. Throws Refused, and changes nothing, if the scene cannot take the new
/// size.
LevelChanges follow_level(Scene& scene, const World& before, const World& after, Point corner);

/// What of the user's work lies outside `area`, such as "2 doors".
std::vector<std::string> work_outside(const Scene& scene, const World& before, Rect area);

/// What a scene holds besides the tiles of its ground floor and the palette, in the same form.
std::vector<std::string> work_beyond_tiles(const Scene& scene);

/// The commands that show the level's changes where an undo has brought back what the level used to
/// have. Those changes are taken off the list.
std::vector<Command> uncover(std::vector<CoveredChange>& covered, const World& world);

}  // namespace wayfare
