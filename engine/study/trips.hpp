#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/sim/simulation.hpp"

namespace wayfare {

/// A journey to study, by one kind of agent.
struct Trip {
    Point from;
    Point to;
    KindId kind = 0;

    friend bool operator==(const Trip&, const Trip&) = default;
};

/// Up to `count` seeded trips that can be made on `grid`, between towns where there are some.
std::vector<Trip> random_trips(const pathing::Grid& grid, std::span<const Point> towns, int count,
                               std::uint64_t seed = 0);

/// The trips of up to `count` agents, evenly spread over all of them. Each starts where its agent
/// is now, so a saved scene gives the same.
std::vector<Trip> agents_trips(const Simulation& simulation, int count);

}  // namespace wayfare
