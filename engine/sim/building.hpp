#pragma once

#include <vector>

#include "engine/sim/commands.hpp"
#include "engine/world/shapes.hpp"
#include "engine/world/world.hpp"

// The edits that build rooms and doorways. Each adds any terrain that it needs to the palette.
namespace wayfare {

/// The terrain that rooms are floored with: the palette's own, or else one that can be added to it.
/// Unlike a road, it is never taken for a bridge.
Terrain floor_terrain(const Palette& palette);

/// The walls of a room that fills `area`. They leave out the doors and the ends of links that are
/// there. If it `joins` others, they also leave out the floors that it overlaps.
Shape room_walls(const World& world, Rect area, bool joins);

/// The edits that build that room. None if it has no space inside its walls.
std::vector<Command> room(const World& world, Rect area, bool joins);

/// The edits that erase an area, with the doors in it and the links that end there.
std::vector<Command> clearing(const World& world, Rect area);

/// The tiles that must be open for a door at `area` to lead anywhere: its own, and the rest of a
/// thick wall that it is set in.
Rect doorway_for(const World& world, Rect area);

/// The edits that replace the masonry within `area` with the ground beside it. None if there is
/// none.
std::vector<Command> knocking_through(const World& world, Rect area);

/// Whether all of an area is masonry, so that a door there lets nobody through.
bool is_walled_up(const World& world, Rect area);

/// The edits that set a door, and cut its doorway. One that needs a doorway is made open.
std::vector<Command> fitting(const World& world, Door door);

}  // namespace wayfare
