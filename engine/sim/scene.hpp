#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/sim/commands.hpp"
#include "engine/sim/kind.hpp"
#include "engine/sim/settings.hpp"
#include "engine/world/world.hpp"

namespace wayfare {

/// What pins are for.
enum class PinUse {
    network,     ///< The cheapest network that joins them.
    in_order,    ///< A route from the start, past each in turn, to the goal.
    best_order,  ///< The same, in the cheapest order.
    nearest,     ///< The route from the start to whichever is cheapest to reach.
    range,       ///< All tiles within a cost of one.
};

struct Scene;

/// A scene as it once was, for an experiment to compare with.
struct Baseline {
    static constexpr int farthest_corner = pathing::Grid::max_side;

    std::shared_ptr<const Scene> scene;  ///< Never null. It has no annotations.
    Point corner{};  ///< Where the present map's top left tile lies on its map, after any resizing.

    /// Compares the scenes by their value.
    bool operator==(const Baseline& other) const;
};

/// What a person placed on a map to study it. None of it acts on the simulation.
struct Annotations {
    std::optional<Point> start{};  ///< The markers.
    std::optional<Point> goal{};
    std::vector<Point> pins{};  ///< The points to join with a network.
    std::string hint{};         ///< A sentence on what to try.
    PinUse pin_use = PinUse::network;
    double pin_range = 40;  ///< The cost at the rim of PinUse::range.
    std::optional<Baseline> baseline{};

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

template <>
struct wayfare::pathing::Names<wayfare::PinUse> {
    static constexpr auto all =
        std::to_array<std::string_view>({"network", "in_order", "best_order", "nearest", "range"});
};
