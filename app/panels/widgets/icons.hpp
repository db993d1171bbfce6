#pragma once

#include "app/editor/tool.hpp"

namespace wayfare::ui {

/// Draws an icon `size` pixels wide in the current ImGui window.
void draw_icon(Icon icon, Spot centre, float size, Ink ink);

}  // namespace wayfare::ui
