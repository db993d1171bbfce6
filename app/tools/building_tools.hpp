#pragma once

#include "app/tools/passage_tools.hpp"

namespace wayfare {

/// The tools that build rooms and stairs. `chosen` must outlive them.
void add_building_tools(Editor& editor, ChosenPassage& chosen);

/// Removes a link, with the other lanes of its flight.
void remove_flight(Editor& editor, const Link& link);

}  // namespace wayfare
