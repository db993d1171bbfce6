#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "engine/sim/saved_agent.hpp"
#include "pathing/navigate/reports.hpp"

namespace wayfare {

/// Counts whole numbers, to give their percentiles.
class Histogram {
public:
    void add(std::int64_t value) {
        ++counts_[value];
        ++total_;
    }
    std::int64_t total() const { return total_; }
    /// The least value that `share` (0 to 1) of all do not exceed; 0 if there are none.
    std::int64_t percentile(double share) const;

private:
    std::map<std::int64_t, std::int64_t> counts_;
    std::int64_t total_ = 0;
};

using pathing::AgentCounts;

/// An agent that has come to a goal or a waypoint. It may have left since.
struct TickArrival {
    AgentId agent;
    pathing::Outcome outcome;
    bool has_walked;  ///< If not, it started there.
};

/// What happened in one tick. Times are measured, and no part of the state.
struct TickStatistics {
    AgentCounts agents;
    int planned = 0;       ///< Plans delivered.
    int longest_wait = 0;  ///< In ticks, of the agents that got going.
    std::int64_t expanded = 0;
    pathing::Work work = 0;
    double guide_progress = 1;  ///< From 0 to 1.
    double planning_ms = 0;     ///< The navigator's part of the tick.
    double tick_ms = 0;
    std::vector<TickArrival> arrivals;
};

/// What happened since the start.
struct Statistics {
    TickStatistics last_tick;
    std::int64_t replans = 0;  ///< Plans other than the first to a goal.
    std::int64_t arrivals = 0;
    std::int64_t trip_ticks = 0;  ///< What those took in all.
    std::int64_t expanded = 0;
    /// How many plans each algorithm made, by its number.
    std::array<std::int64_t, pathing::Names<pathing::Algorithm>::all.size()> plans_by_algorithm{};
    Histogram tick_microseconds;
    Histogram wait_ticks;          ///< How long agents stood before they got going.
    Histogram blocked_wait_ticks;  ///< From a wall across a route to the new route.

    double mean_trip_ticks() const {
        return arrivals > 0 ? static_cast<double>(trip_ticks) / static_cast<double>(arrivals) : 0;
    }
};

}  // namespace wayfare
