#pragma once

#include "engine/sim/scene.hpp"

namespace wayfare {

/// Gives a scene markers, if it has none, on open ground a fair way apart.
void place_markers(Scene& scene);

/// The countryside that the window opens on, with agents on the roads between its towns.
Scene welcome_scene();

}  // namespace wayfare
