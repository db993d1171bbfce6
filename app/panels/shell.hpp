#pragma once

#include "app/editor/editor.hpp"

namespace wayfare {

/// Lays out all that surrounds the map: menus, toolbar, panel, status line, messages and dialogs,
/// with each feature's widgets among them. Sets the editor's map area to what is left.
void lay_out_shell(Editor& editor);

}  // namespace wayfare
