#pragma once

#include "app/editor/editor.hpp"

namespace wayfare {

/// Lays out the tools. Those that are seldom used, or have no room, are behind one button.
void lay_out_toolbar(Editor& editor, Rect area);

}  // namespace wayfare
