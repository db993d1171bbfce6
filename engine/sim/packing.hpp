#pragma once

#include <vector>

#include "engine/sim/scene.hpp"
#include "pathing/stage/pack.hpp"

namespace wayfare {

/// A scene as the library runs it.
pathing::Pack pack_of(const Scene& scene);
/// The same with only these kinds, which must take in the first and all that the scene uses.
pathing::Pack pack_of(const Scene& scene, const std::vector<KindId>& kinds);

/// The first kind, and those that have agents or spawners.
std::vector<KindId> kinds_in_use(const Scene& scene);

KindId kind_of(const Spawner& spawner, const std::vector<Kind>& kinds);
/// `kind_index` is that of its kind in the pack.
pathing::Spawner packed(const Spawner& spawner, int kind_index);
pathing::Afterwards afterwards_of(Roaming roam, bool leave);

}  // namespace wayfare
