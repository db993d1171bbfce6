#pragma once

#include "app/editor/editor.hpp"

namespace wayfare {

/// Lets the user choose the open level's walls, or another level of its file, with a picture of
/// what each choice gives. The choice is remembered for that file.
void ask_how_to_import(Editor& editor);

}  // namespace wayfare
