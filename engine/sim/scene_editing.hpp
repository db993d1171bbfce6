#pragma once

#include "engine/sim/commands.hpp"
#include "engine/sim/scene.hpp"

namespace wayfare {

/// Does to a scene that is not running what a command does to a simulation's map, kinds and
/// settings. The command must have no refusal. Only a Resize touches agents and annotations.
void edit_scene(Scene& scene, const Command& command);

/// The annotations on a map that is `area` of theirs, with so many levels. A marker that falls off
/// goes to the edge.
Annotations cropped(Annotations placed, Rect area, int levels);

}  // namespace wayfare
