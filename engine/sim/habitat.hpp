#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "engine/sim/planner.hpp"
#include "engine/sim/review.hpp"

namespace wayfare {

/// The map as one kind of agent sees it, and all that is planned on it. Kinds share none of this.
struct Habitat {
    Habitat(pathing::Grid own_grid, Population& population, const Settings& settings, int threads)
        : grid(std::move(own_grid)),
          planner(grid, population, settings, threads),
          review(grid, population, planner) {}
    Habitat(const Habitat&) = delete;
    Habitat& operator=(const Habitat&) = delete;

    pathing::Grid grid;
    Planner planner;
    Review review;
};

/// By kind; null for a kind that is not in use.
using Habitats = std::vector<std::unique_ptr<Habitat>>;

}  // namespace wayfare
