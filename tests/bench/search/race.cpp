#include "tests/bench/search/race.hpp"

#include <algorithm>
#include <cmath>
#include <ctime>

#include "pathing/route/price.hpp"
#include "pathing/schedule/find_path.hpp"
#include "tests/bench/search/baseline.hpp"

namespace wayfare::bench {
namespace {

constexpr std::size_t trips_per_turn = 10;
constexpr double rounding = 1e-5;

double thread_seconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

template <typename Job>
double seconds_of(Job job) {
    const double start = thread_seconds();
    job();
    return thread_seconds() - start;
}

// One set-up, with guides of its own.
class Runner {
public:
    Runner(const pathing::Grid& grid, const pathing::SearchOptions& options)
        : guides_(grid), promise_(promise_of(options, grid.movement())) {
        score_.preparing = seconds_of([&] {
            guides_.require(options);
            score_.preparing_work = guides_.advance();
        });
        search_ = make_search(guides_, options);
    }

    const pathing::Result& answer(const pathing::Query& trip) {
        search_->start(trip);
        search_->advance();
        return search_->result();
    }

    void run(const pathing::Query& trip, double best) {
        score_.searching += seconds_of([&] { answer(trip); });
        score_.work += search_->result().work;
        score_.expanded += search_->result().expanded;
        if (!keeps_promise(trip, best)) ++score_.wrong;
    }

    void repair(double painting) {
        score_.searching += painting + seconds_of([&] { score_.work += guides_.advance(); });
    }

    const Score& score() const { return score_; }

private:
    bool keeps_promise(const pathing::Query& trip, double best) {
        const auto& path = search_->result().path;
        if (std::isinf(best)) return path.empty();
        const auto cost = promise_.any_angle ? price_segments(guides_.grid(), path)
                                             : price_steps(guides_.grid(), path);
        if (!cost || path.front() != trip.from || path.back() != trip.to) return false;
        const double excess = best > 0 ? *cost / best - 1 : *cost;
        score_.total_excess += excess;
        score_.worst_excess = std::max(score_.worst_excess, excess);
        return 1 + excess <= promise_.bound + rounding &&
               std::abs(*cost - search_->result().cost) <= *cost * rounding;
    }

    pathing::Guides guides_;
    pathing::Promise promise_;
    std::unique_ptr<pathing::Search> search_;
    Score score_;
};

std::vector<std::unique_ptr<Runner>> runners_for(const pathing::Grid& grid,
                                                 std::span<const pathing::Query> trips,
                                                 std::span<const SetUp> set_ups) {
    // Like the baseline's maps, each search has its memory before the clock starts, from a trip
    // that is not one of the set's.
    const pathing::Query warm_up{.from = trips.front().to, .to = trips.back().from};
    std::vector<std::unique_ptr<Runner>> runners;
    for (const SetUp& set_up : set_ups) {
        runners.push_back(std::make_unique<Runner>(grid, set_up.options));
        runners.back()->answer(warm_up);
    }
    return runners;
}

/// A slanting stroke from the middle of the map. It passes over what is road already, so that each
/// dab changes the map.
pathing::Rect next_dab(const pathing::Grid& grid, int& along) {
    pathing::Point at;
    for (int tries = 0; tries < 100 && (tries == 0 || grid.cost(at) == grid.cheapest()); ++tries) {
        along += 3;
        at = {(grid.width() / 2 + along) % grid.width(),
              (grid.height() / 2 + along / 2) % grid.height()};
    }
    return {at.x, at.y, 3, 3};
}

}  // namespace

Race race_under_brush(pathing::Grid& grid, std::span<const pathing::Query> trips,
                      std::span<const SetUp> set_ups) {
    const pathing::Cost road = grid.cheapest();
    pathing::Grid baselines_grid = grid;
    const auto runners = runners_for(grid, trips, set_ups);
    Race outcome;
    std::vector<pathing::Rect> dabs(trips.size());
    std::vector<double> best(trips.size());
    int along = 0;
    for (std::size_t first = 0; first < trips.size(); first += trips_per_turn) {
        const std::size_t end = std::min(first + trips_per_turn, trips.size());
        for (std::size_t i = first; i < end; ++i) {
            baselines_grid.fill(dabs[i] = next_dab(baselines_grid, along), road);
            Baseline baseline(baselines_grid);
            outcome.baseline +=
                seconds_of([&] { best[i] = baseline.cost(trips[i].from, trips[i].to); });
        }
        for (std::size_t i = first; i < end; ++i) {
            const double painting = seconds_of([&] { grid.fill(dabs[i], road); });
            for (const auto& runner : runners) {
                runner->repair(painting);
                runner->run(trips[i], best[i]);
            }
        }
    }
    for (const auto& runner : runners) outcome.scores.push_back(runner->score());
    return outcome;
}

Race race(const pathing::Grid& grid, std::span<const pathing::Query> trips,
          std::span<const SetUp> set_ups) {
    Baseline baseline(grid);
    const auto runners = runners_for(grid, trips, set_ups);
    Race outcome;
    std::vector<double> best(trips.size());
    for (std::size_t first = 0; first < trips.size(); first += trips_per_turn) {
        const std::size_t end = std::min(first + trips_per_turn, trips.size());
        for (std::size_t i = first; i < end; ++i) {
            outcome.baseline +=
                seconds_of([&] { best[i] = baseline.cost(trips[i].from, trips[i].to); });
        }
        for (const auto& runner : runners) {
            for (std::size_t i = first; i < end; ++i) runner->run(trips[i], best[i]);
        }
    }
    for (const auto& runner : runners) outcome.scores.push_back(runner->score());
    return outcome;
}

}  // namespace wayfare::bench
