#pragma once

#include "app/editor/editor.hpp"

namespace wayfare {

/// Lays out all that surrounds the map: menus, toolbar, panel, status line, messages and dialogs,
/// with each feature's widgets among them. The view's area is what is left. `pointer` is set
/// while the mouse is over the map.
void lay_out_shell(Editor& editor, const std::optional<Pointer>& pointer);

/// The least room in which all of it can be used, in the pixels of an ordinary screen.
inline constexpr Point least_shell{500, 300};

}  // namespace wayfare
