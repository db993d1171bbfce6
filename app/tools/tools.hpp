#pragma once

#include "app/editor/editor.hpp"

namespace wayfare {

/// Brush, line, rectangle, fill, price, toll, eraser and picker.
void add_paint_tools(Editor& editor);

/// Spawning, selecting and sending, and placing the markers.
void add_agent_tools(Editor& editor);

}  // namespace wayfare
