#pragma once

#include <string>
#include <vector>

#include "engine/sim/scene.hpp"
#include "pathing/stage/pack.hpp"

namespace wayfare {

/// All of a scene that the library can run.
pathing::Pack pack_of(const Scene& scene);

/// What the scene uses that is the simulator's own, so that a game would differ without it.
std::vector<std::string> left_out_of_pack(const Scene& scene);

}  // namespace wayfare
