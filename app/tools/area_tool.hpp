#pragma once

#include "app/editor/area_selection.hpp"

namespace wayfare {

/// The tool that selects an area, moves it, and puts down what is pasted.
Tool& add_area_tool(Editor& editor, AreaSelection& selection);

}  // namespace wayfare
