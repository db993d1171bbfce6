#pragma once

#include <optional>

#include "pathing/grid/movement.hpp"
#include "pathing/navigate/settings.hpp"
#include "pathing/search/options.hpp"

namespace wayfare {

inline constexpr int ticks_per_second = 60;

/// About how much work two cores do in a millisecond. It turns a time into a budget.
inline constexpr pathing::Work work_per_millisecond = 20'000;

/// Everything that tunes a simulation.
struct Settings {
    pathing::SearchOptions search{.algorithm = pathing::Algorithm::automatic};
    pathing::Movement movement{};
    pathing::Smoothing smoothing = pathing::Smoothing::none;
    pathing::Work budget = 4 * work_per_millisecond;  ///< For one tick; at least 1.
    /// MiB for each kind's blocks, and again for its flow fields. By default it grows with the map.
    std::optional<int> guide_memory{};
    bool crowds = true;  ///< Whether agents keep apart.
    /// From 0 (off) to 4: the busiest tiles cost this share more.
    double congestion = 0;
    /// Whether agents take up room. Any congestion then counts what queues cost.
    bool solid = false;

    friend bool operator==(const Settings&, const Settings&) = default;
};

/// The part of the settings that a Navigator takes.
inline pathing::NavigatorSettings navigator_settings(const Settings& settings) {
    pathing::NavigatorSettings taken{settings.search, settings.smoothing};
    taken.solid = settings.solid;
    if (settings.guide_memory) {
        taken.field_memory = static_cast<std::size_t>(*settings.guide_memory) << 20;
        taken.guides.landmark_memory = taken.field_memory;
    }
    return taken;
}

inline pathing::GuideOptions guide_options(const Settings& settings) {
    return navigator_settings(settings).guides;
}

}  // namespace wayfare
