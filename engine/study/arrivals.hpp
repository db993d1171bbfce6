#pragma once

#include <cstdint>
#include <vector>

#include "engine/sim/simulation.hpp"

namespace wayfare {

/// Measures a multi-agent scenario: when each agent last came to its goal, against when it could
/// have if it were alone. Times are in ticks.
class Arrivals {
public:
    /// Watches the agents that there are now, before the first tick.
    explicit Arrivals(const Simulation& simulation);

    /// Call it after each tick.
    void note(const Simulation& simulation);

    /// Whether all that can arrive have, or none has done so for very long.
    bool is_over() const { return under_way_ == 0 || now_ - last_progress_ > patience_; }
    int arrived() const { return arrived_; }
    /// One that has not arrived counts with the whole run.
    std::int64_t sum() const;
    std::int64_t last() const;
    /// The sum of their own quickest times.
    double lower_bound() const { return lower_bound_; }

private:
    struct Watched {
        AgentId id;
        std::int64_t arrival = 0;
        bool is_there = false;
    };

    std::vector<Watched> watched_;
    double lower_bound_ = 0;
    int arrived_ = 0;
    int most_arrived_ = 0;
    int under_way_ = 1;
    std::int64_t now_ = 0;
    std::int64_t last_progress_ = 0;
    std::int64_t patience_ = 0;
};

}  // namespace wayfare
