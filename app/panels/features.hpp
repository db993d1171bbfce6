#pragma once

#include "app/editor/editor.hpp"

namespace wayfare {

/// The debugger, comparisons, networks and examples.
void add_search_features(Editor& editor);

/// Explaining routes, the sweep, kinds, crowds, and recording.
void add_tuning_features(Editor& editor);

}  // namespace wayfare
