#pragma once

#include "app/editor/editor.hpp"
#include "app/panels/widgets.hpp"

// The parts of add_tuning_features(), and what they share.
namespace wayfare {

/// "Why this route?", for the selected agent.
void add_route_panel(Editor& editor);
void add_kind_panel(Editor& editor);
/// Crowds, congestion and the heat map.
void add_crowd_panel(Editor& editor);
/// "What the weight costs".
void add_sweep_panel(Editor& editor);
void add_recording_panel(Editor& editor);

namespace ui {

/// A slider that reports its value only when it is let go, for a change that reprices every tile.
bool settling_slider(Words label, double& value, Range range, Words tip);

}  // namespace ui
}  // namespace wayfare
