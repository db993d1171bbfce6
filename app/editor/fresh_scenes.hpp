#pragma once

#include "engine/formats/levels/game_level.hpp"
#include "engine/sim/scene.hpp"

namespace wayfare {

/// Gives a scene markers, if it has none, on open ground a fair way apart.
/// On a game's `level`, they go on its floor.
void place_markers(Scene& scene, const GameLevel* level = nullptr);

/// The countryside that the window opens on, with agents on the roads between its towns.
Scene welcome_scene();

}  // namespace wayfare
