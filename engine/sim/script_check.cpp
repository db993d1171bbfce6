#include "engine/sim/script_check.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <variant>

#include "engine/sim/refusals.hpp"
#include "engine/sim/scene_editing.hpp"

namespace wayfare {
namespace {

/// Why a command cannot be carried out when at most `spawned` agents have ever been.
std::optional<std::string> missing_agent(const Command& command, std::int64_t spawned) {
    if (const auto* const give = std::get_if<command::Give>(&command))
        return unknown_agent(give->order, static_cast<std::size_t>(spawned));
    if (const auto* const restore = std::get_if<command::Restore>(&command)) {
        for (const NumberedAgent& agent : restore->agents) {
            if (agent.id >= spawned)
                return fmt::format("there has been no agent {} to restore", agent.id);
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<ScriptFault> first_fault(const Script& script, const Scene& scene) {
    if (script.empty()) return std::nullopt;
    Scene trial{scene.world, scene.settings, scene.kinds};
    std::int64_t spawned = std::ssize(scene.agents);
    bool had_spawners = false;  // Then any number of agents may have come.
    for (const auto& [tick, command, line] : script) {
        had_spawners |= !trial.world.spawners.empty();
        auto reason = refusal(command, trial.world, trial.kinds, trial.settings, 0);
        if (!reason && !had_spawners) reason = missing_agent(command, spawned);
        if (reason) return ScriptFault{line, *reason};
        if (const auto* const spawn = std::get_if<command::Spawn>(&command))
            spawned += spawn->count;
        edit_scene(trial, command);
    }
    return std::nullopt;
}

}  // namespace wayfare
