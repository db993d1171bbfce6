#pragma once

#include <string>

#include "app/editor/editor.hpp"

namespace wayfare {

/// The tool that places, moves and removes spawners. It keeps the name of the last in `chosen`.
void add_spawner_tool(Editor& editor, std::string& chosen);

}  // namespace wayfare
