#pragma once

#include <string>

#include "engine/sim/settings.hpp"

namespace wayfare::ui {

/// The weight's slider, from 0 to 5. Returns whether it moved.
bool weight_slider(double& weight);

/// Controls for the algorithm, heuristic, weight and weighting. A choice that cannot work with
/// the rest of `around` is disabled, with the reason. Returns whether `options` changed.
bool search_options(pathing::SearchOptions& options, const Settings& around);

/// A few words for a set-up, such as "astar, octile x 1.5".
std::string describe(const pathing::SearchOptions& options);

}  // namespace wayfare::ui
