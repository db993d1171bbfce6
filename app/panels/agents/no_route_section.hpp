#pragma once

#include "app/editor/editor.hpp"
#include "app/overlays/blocker_study.hpp"

namespace wayfare {

/// "Why is there no route?". While it is open, `study` shows the answer on the map.
void no_route_section(Editor& editor, BlockerStudy& study, const CutOffTrip& trip,
                      bool open_at_first);

}  // namespace wayfare
