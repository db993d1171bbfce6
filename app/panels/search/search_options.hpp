#pragma once

#include <functional>
#include <string>

#include "engine/sim/settings.hpp"

namespace wayfare::ui {

/// The weight's slider, from 0 to 5. Returns whether it moved.
bool weight_slider(double& weight);

/// Sliders for the two rules that make routes look natural. Each returns whether it changed.
bool turn_cost_slider(double& cost);
bool wall_clearance_slider(double& clearance);

/// Why a way of searching cannot be chosen, or nothing if it can.
using SearchRefusal = std::function<std::optional<std::string>(const pathing::SearchOptions&)>;

/// Controls for the algorithm, heuristic, weight and weighting. A choice that is refused is
/// disabled, with the reason. Returns whether `options` changed.
bool search_options(pathing::SearchOptions& options, const SearchRefusal& refusal);

}  // namespace wayfare::ui
