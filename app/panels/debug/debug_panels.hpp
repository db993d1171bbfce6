#pragma once

#include "app/overlays/debugger.hpp"

namespace wayfare {

// The two halves of the Debug tab.

void add_stepper_panel(Editor& editor, Debugger& debugger);
void add_comparer_panel(Editor& editor, Debugger& debugger);

}  // namespace wayfare
