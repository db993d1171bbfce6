#pragma once

#include <optional>

#include "pathing/grid/movement.hpp"
#include "pathing/navigate/settings.hpp"

namespace wayfare::pathing {

/// How many times a second a Stage sends waves, counts traffic and keeps agents apart. It is also
/// the simulator's frame rate.
inline constexpr int ticks_per_second = 60;

/// Everything that can be tuned on a Stage, as in the simulator.
struct Settings {
    SearchOptions search{.algorithm = Algorithm::automatic};  ///< How routes are searched for.
    Movement movement{};                                      ///< The rules for each step.
    Smoothing smoothing = Smoothing::none;                    ///< How routes are shaped.
    /// The work for planning in each frame; at least 1. The default takes two cores about 4 ms.
    Work budget = 80'000;
    /// MiB for each kind's blocks, and again for its flow fields. By default it grows with the map.
    std::optional<int> guide_memory{};
    /// Whether agents that are not solid keep apart. That only shifts where they are drawn.
    bool crowds = true;
    /// From 0 (off) to 4: the busiest tiles cost this share more. For solid agents, any value above
    /// 0 has routes count the time that is lost in queues.
    double congestion = 0;
    bool solid = false;  ///< See NavigatorSettings::solid.
    bool steer = false;  ///< See NavigatorSettings::steer.

    /// Whether agents take up room, in either way.
    bool is_solid() const { return solid || steer; }

    /// Compares every setting.
    friend bool operator==(const Settings&, const Settings&) = default;
};

/// The part of the settings that a Navigator takes.
NavigatorSettings navigator_settings(const Settings& settings);

}  // namespace wayfare::pathing
