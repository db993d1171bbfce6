#pragma once

#include "app/editor/editor.hpp"

namespace wayfare {

/// Asks which of the open level's objects are to become doors and spawners, and makes those.
void ask_how_to_use_objects(Editor& editor);

}  // namespace wayfare
