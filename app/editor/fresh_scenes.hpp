#pragma once

#include "engine/sim/scene.hpp"

namespace wayfare {

/// Gives a scene markers, if it has none, on open ground a fair way apart.
void place_markers(Scene& scene);

/// The countryside that the window opens on.
Scene welcome_scene();

/// The agents that roam it.
command::Spawn welcome_agents();

}  // namespace wayfare
