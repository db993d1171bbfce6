#pragma once

#include "app/editor/editor.hpp"

namespace wayfare {

/// Adds the tool that places, moves and removes the annotations' pins.
Tool& add_pin_tool(Editor& editor);

}  // namespace wayfare
