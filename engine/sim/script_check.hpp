#pragma once

#include <optional>
#include <string>

#include "engine/sim/commands.hpp"
#include "engine/sim/scene.hpp"

namespace wayfare {

struct ScriptFault {
    int line = 0;  ///< The command's, as in TimedCommand.
    std::string reason;
};

/// The first command of a script that a run from `scene` would refuse, found without running it.
/// Each is checked against the map, kinds and settings as the commands before it leave them. What
/// depends on where agents have walked, such as room for more, can still be refused in the run.
std::optional<ScriptFault> first_fault(const Script& script, const Scene& scene);

}  // namespace wayfare
