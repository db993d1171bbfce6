#pragma once

#include "app/editor/editor.hpp"

namespace wayfare {

/// Selects agents and sends them, with its control groups.
void add_select_tool(Editor& editor);

/// The agent under the pointer, if there is one.
std::optional<AgentView> agent_under(const Simulation& simulation, const Pointer& pointer);

}  // namespace wayfare
