#pragma once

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
    int guide_memory = 128;  ///< MiB for each kind's landmarks, and again for its flow fields.
    bool crowds = true;      ///< Whether agents keep apart.
    /// From 0 (off) to 4: the busiest tiles cost this share more.
    double congestion = 0;

    friend bool operator==(const Settings&, const Settings&) = default;
};

/// The part of the settings that a Navigator takes.
inline pathing::NavigatorSettings navigator_settings(const Settings& settings) {
    const std::size_t memory = static_cast<std::size_t>(settings.guide_memory) << 20;
    return {settings.search, settings.smoothing, {memory}, memory};
}

}  // namespace wayfare
