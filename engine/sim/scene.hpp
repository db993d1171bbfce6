#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/sim/commands.hpp"
#include "engine/sim/kind.hpp"
#include "engine/sim/settings.hpp"
#include "engine/world/world.hpp"

namespace wayfare {

/// What is kept of an agent. Its route is planned afresh.
struct SavedAgent {
    KindId kind = 0;
    Location at;  ///< A whole number of 1/1024 tiles.
    Point goal;
    Roaming roam = Roaming::no;
    std::optional<double> speed{};  ///< Without it, its kind's.
    double cost_paid = 0;

    friend bool operator==(const SavedAgent&, const SavedAgent&) = default;
};

/// What a person placed on a map to study it. None of it acts on the simulation.
struct Annotations {
    std::optional<Point> start{};  ///< The markers.
    std::optional<Point> goal{};
    std::vector<Point> pins{};  ///< The points to join with a network.
    std::string hint{};         ///< A sentence on what to try.

    friend bool operator==(const Annotations&, const Annotations&) = default;
};

/// All that a `.wayfare` file holds, and all that a simulation starts from.
struct Scene {
    World world;
    Settings settings{};
    std::vector<Kind> kinds = standard_kinds();  ///< From 1 to max_kinds.
    std::vector<SavedAgent> agents{};            ///< Numbered from 0 in this order.
    Annotations annotations{};

    friend bool operator==(const Scene&, const Scene&) = default;
};

/// Why a simulation cannot start from this scene, or nothing if it can.
std::optional<std::string> refusal(const Scene& scene);

}  // namespace wayfare
