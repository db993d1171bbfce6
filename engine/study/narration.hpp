#pragma once

#include <string>

#include "engine/study/timeline.hpp"

namespace wayfare {

/// A cost to so many decimals, with no zeros at the end: "14", "25.62".
std::string spell_cost(double cost, int decimals = 2);

/// What a step did, in a few sentences.
std::string narrate(const Timeline& timeline, int step);

/// How a search ended, in a sentence.
std::string narrate(const pathing::Result& result);

}  // namespace wayfare
