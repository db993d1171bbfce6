#pragma once

#include <vector>

#include "engine/formats/godot/layout.hpp"
#include "engine/formats/godot/rules.hpp"
#include "engine/formats/levels/wall_rules.hpp"

namespace wayfare::godot {

/// The ways in which a scene could be marking its walls, with the evidence for each. Throws
/// FileError.
std::vector<WallCandidate> wall_candidates(const Layout& layout, const Rules& rules);

}  // namespace wayfare::godot
