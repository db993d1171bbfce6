#pragma once

#include <cstdint>
#include <vector>

#include "engine/sim/simulation.hpp"

namespace wayfare {

/// What one run of one level came to. Times are in seconds.
///
/// A trip runs from an agent's start to its last goal, or for a roamer or a patrol to its next. One
/// that has not ended counts with all its time so far, or a jam would seem to shorten trips.
struct TrialResult {
    double arrivals = 0;
    double mean_trip = 0;
    double median_trip = 0;
    double slow_trip = 0;       ///< Only 5% of trips take longer.
    double time_to_empty = 0;   ///< The whole time allowed, unless it has `emptied`.
    double time_in_queues = 0;  ///< For each trip.
    double stranded = 0;        ///< Agents that end with no way to their goal.
    bool emptied = false;       ///< Whether every agent was sent, and has arrived.
    /// The arrivals by each whole second from 0, until the run was over.
    std::vector<std::int64_t> arrivals_by_second{};
    std::vector<Choke> chokes{};
};

/// One run of a scene, for a given time.
class Trial {
public:
    /// Throws Refused.
    Trial(const Scene& scene, int seconds, int threads);

    void tick();
    /// Whether the time is up, or nothing more can happen in it.
    bool done() const;
    /// From 0 to 1.
    double progress() const;
    TrialResult result() const;

private:
    static constexpr std::int64_t no_trip = -1;

    void begin_trips_up_to(AgentId agent);
    void take_in(const TickArrival& arrival);
    bool all_are_sent() const;

    Simulation simulation_;
    std::int64_t last_tick_;
    bool is_endless_;
    std::int64_t head_count_;
    std::vector<std::int64_t> began_;  // The tick of each agent's present trip, by its number.
    std::vector<std::int64_t> trips_;  // The lengths of those that have ended.
    std::vector<std::int64_t> arrivals_by_second_{0};
    std::int64_t last_arrival_ = 0;
    std::int64_t last_activity_ = 0;
};

}  // namespace wayfare
