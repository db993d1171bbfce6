#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/sim/kind.hpp"
#include "engine/sim/settings.hpp"
#include "engine/world/world.hpp"
#include "pathing/grid/grid.hpp"

namespace wayfare {

struct Advice {
    std::string words;
    bool warns = false;
};

/// What these settings guarantee of agents' routes, in a sentence.
Advice promise_in_words(const Settings& settings);

/// Why the setting with this name makes no difference, given the others; nothing if it does.
std::optional<std::string> lack_of_effect(std::string_view name, const Settings& settings,
                                          std::span<const Kind> kinds);

/// A sentence on it, if the heuristic is scaled by a tile far cheaper than most.
std::optional<std::string> weak_heuristic(const Settings& settings, const World& world,
                                          const pathing::Grid& grid);

}  // namespace wayfare
