#pragma once

#include <span>
#include <string>
#include <vector>

#include "pathing/grid/grid.hpp"
#include "pathing/search/options.hpp"

namespace wayfare::bench {

/// A way to search, by the name that it is asked for.
struct SetUp {
    std::string name;
    pathing::SearchOptions options;
};

/// How one set-up did on one set of trips. Times are the thread's own, in seconds.
struct Score {
    double preparing = 0;
    pathing::Work preparing_work = 0;
    double searching = 0;
    pathing::Work work = 0;
    std::int64_t expanded = 0;
    double total_excess = 0;
    double worst_excess = 0;
    int wrong = 0;
};

struct Race {
    double baseline = 0;        ///< Its time for all the trips.
    std::vector<Score> scores;  ///< One for each set-up.
};

/// Runs every trip with the baseline and with each set-up, and checks the answers against the
/// baseline's. They take turns, a few trips at a time, so that a noisy machine slows all alike.
Race race(const pathing::Grid& grid, std::span<const pathing::Query> trips,
          std::span<const SetUp> set_ups);

/// The same, with a dab of road painted before each trip. A set-up's time includes the painting and
/// the repair of its guides; the baseline's graph is built again off the clock.
Race race_under_brush(pathing::Grid& grid, std::span<const pathing::Query> trips,
                      std::span<const SetUp> set_ups);

}  // namespace wayfare::bench
