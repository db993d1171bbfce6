#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/sim/simulation.hpp"
#include "engine/study/blockers.hpp"

namespace wayfare {

/// Blockers that lie together, and are all the same thing.
struct Obstacle {
    std::string name;  ///< Such as "water" or "one-way arrow".
    std::vector<Point> tiles;
};

/// A trip's Blockers, as a person would put them.
struct Diagnosis {
    std::string verdict;  ///< A sentence or two.
    std::vector<Obstacle> obstacles{};
    std::vector<Point> gap{};  ///< Open tiles between the obstacles, where the body is too wide.
};

/// `grid` is `world` as `kind` sees it.
Diagnosis diagnose(const Blockers& blockers, const World& world, const Kind& kind,
                   const pathing::Grid& grid);

/// A trip that has no route.
struct CutOffTrip {
    KindId kind = 0;
    Point from;
    pathing::Goal goal;
    std::optional<AgentId> agent{};

    friend bool operator==(const CutOffTrip&, const CutOffTrip&) = default;
};

/// The trip of an agent that is stranded, or can only go as near as possible to its goal.
std::optional<CutOffTrip> cut_off_trip(const Simulation& simulation, AgentId id);

}  // namespace wayfare
