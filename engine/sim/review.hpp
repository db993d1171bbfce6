#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "engine/sim/planner.hpp"

namespace wayfare {

/// Decides, after edits, which agents of one kind plan again.
///
/// Only two things can leave a route worse than the best. Its own tiles can get dearer: the
/// RouteIndex finds those routes, and they re-plan once the rise passes their tolerance. Or other
/// tiles can get cheaper. A better way must then pass those tiles, so it costs at least the
/// distance there and on to the goal, at the cheapest cost on the map. An agent for which even
/// that is no gain need not search. Each tolerance is 0.4%, so the two together stay under 1%.
class Review {
public:
    Review(const pathing::Grid& grid, Population& population, Planner& planner);

    /// Takes in the edits since the last call. Agents that they painted over, or whose very step
    /// they closed, are dealt with at once.
    void notice_edits(KindId kind);

    /// Looks at the other agents' routes until `budget` is spent, and returns the work spent.
    pathing::Work advance(KindId kind, pathing::Work budget);

    /// Starts the round of all agents again, because their places in the population moved.
    void restart();

private:
    void check_footing(Agent& agent);
    pathing::Work look_for_gain(Agent& agent);

    const pathing::Grid& grid_;
    Population& population_;
    Planner& planner_;
    pathing::Version seen_;
    std::size_t next_agent_ = 0;
    std::size_t agents_left_ = 0;
};

/// Whether `changes` could give an agent a way that is cheaper than its route by more than its
/// tolerance. Those that only made tiles dearer count if `dearer_too`.
bool could_gain(const pathing::Grid& grid, const Agent& agent,
                std::span<const pathing::Change> changes, bool dearer_too);

}  // namespace wayfare
