#pragma once

#include <optional>
#include <string>

#include "engine/sim/settings.hpp"
#include "engine/world/world.hpp"
#include "pathing/grid/grid.hpp"

namespace wayfare {

struct Advice {
    std::string words;
    bool warns = false;
};

/// What these settings guarantee of routes, in a sentence.
Advice promise_in_words(const Settings& settings);

/// A sentence on it, if the heuristic is scaled by a tile far cheaper than most.
std::optional<std::string> weak_heuristic(const Settings& settings, const World& world,
                                          const pathing::Grid& grid);

}  // namespace wayfare
