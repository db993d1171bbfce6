#include "engine/study/experiment/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <numeric>

namespace wayfare {
namespace {

constexpr auto measures = std::to_array<Measure>({
    {&TrialResult::arrivals, "arrivals", "Arrivals", "How many trips ended at their goal.", false,
     true, "there are {} fewer arrivals", "there are {} more arrivals"},
    {&TrialResult::mean_trip, "mean_trip", "Mean trip",
     "From an agent's start to its last goal. A trip that has not ended counts with its time so "
     "far.",
     true, false, "trips take {} less time", "trips take {} longer"},
    {&TrialResult::median_trip, "median_trip", "Median trip", "Half of all trips take longer.",
     true},
    {&TrialResult::slow_trip, "slow_trip", "Slowest 5%", "One trip in twenty takes longer.", true},
    {&TrialResult::time_in_queues, "time_in_queues", "Time in queues",
     "The part of the mean trip that goes on waiting and giving way.", true},
    {&TrialResult::time_to_empty, "time_to_empty", "Time to empty",
     "When the last agent arrived. A run that did not empty counts with its whole length.", true,
     false, "the level empties in {} less time", "the level takes {} longer to empty"},
    {&TrialResult::stranded, "stranded", "Stranded", "Agents that ended with no way to their goal.",
     false, false, "{} fewer are stranded", "{} more are stranded"},
});

/// Student's t for a two-sided 99% interval, from the fewest seeds on.
constexpr std::array<double, ExperimentPlan::most_seeds - ExperimentPlan::fewest_seeds + 1>
    student_t{9.925, 5.841, 4.604, 4.032, 3.707, 3.499, 3.355, 3.250, 3.169,
              3.106, 3.055, 3.012, 2.977, 2.947, 2.921, 2.898, 2.878, 2.861};

std::vector<double> values_of(const std::vector<TrialResult>& results, const auto& value) {
    std::vector<double> values(results.size());
    std::ranges::transform(results, values.begin(), value);
    return values;
}

MeasureComparison compare_measure(const Measure& measure, const ExperimentRuns& runs,
                                  double tolerance_percent) {
    const std::vector<double> before = values_of(runs.results[0], measure.value);
    const std::vector<double> after = values_of(runs.results[1], measure.value);
    std::vector<double> differences(before.size());
    std::ranges::transform(after, before, differences.begin(), std::minus());
    const SeedSpread change = SeedSpread::of(differences);

    MeasureComparison row{&measure, {SeedSpread::of(before), SeedSpread::of(after)}, change.mean};
    row.noise = student_t.at(before.size() - ExperimentPlan::fewest_seeds) * change.deviation /
                std::sqrt(static_cast<double>(before.size()));
    row.is_large = std::abs(row.change) > row.spreads[0].mean * tolerance_percent / 100;
    if (row.is_large && std::abs(row.change) > row.noise)
        row.effect = (row.change > 0) == measure.more_is_better ? Effect::better : Effect::worse;
    return row;
}

/// The choke of one run may lie a tile or two from the same choke of another.
std::vector<ChokeComparison> compare_chokes(const ExperimentRuns& runs) {
    constexpr int reach = 3;
    struct Sighting {
        Choke choke;
        std::size_t level;
        std::size_t seed;
    };
    const std::size_t seeds = runs.results[0].size();
    std::vector<Sighting> sightings;
    for (std::size_t level = 0; level < 2; ++level) {
        for (std::size_t seed = 0; seed < seeds; ++seed) {
            for (Choke choke : runs.results[level][seed].chokes) {
                if (level == 0) choke.at = choke.at - runs.corner;
                sightings.push_back({choke, level, seed});
            }
        }
    }
    std::ranges::stable_sort(sightings, {}, [](const Sighting& one) { return -one.choke.lost; });

    std::vector<ChokeComparison> places;
    while (!sightings.empty()) {
        ChokeComparison place{sightings.front().choke.at};
        const auto is_here = [near = Rect{place.at.x, place.at.y, 1, 1}.grown(reach)](
                                 const Sighting& one) { return near.contains(one.choke.at); };
        std::vector<BothLevels<int>> queues(seeds);
        for (const Sighting& one : sightings) {
            if (!is_here(one)) continue;
            place.lost[one.level] += one.choke.lost / static_cast<double>(seeds);
            int& queue = queues[one.seed][one.level];
            queue = std::max(queue, one.choke.longest_queue);
        }
        for (const auto& [before, after] : queues) {
            place.longest_queue[0] += before / static_cast<double>(seeds);
            place.longest_queue[1] += after / static_cast<double>(seeds);
        }
        std::erase_if(sightings, is_here);
        places.push_back(place);
    }
    std::ranges::stable_sort(places, {}, [](const ChokeComparison& place) {
        return -std::max(place.lost[0], place.lost[1]);
    });
    return places;
}

std::vector<BothLevels<SeedSpread>> compare_arrivals(const ExperimentRuns& runs) {
    std::size_t length = 0;
    for (const std::vector<TrialResult>& results : runs.results) {
        for (const TrialResult& result : results)
            length = std::max(length, result.arrivals_by_second.size());
    }
    std::vector<BothLevels<SeedSpread>> arrivals(length);
    for (std::size_t second = 0; second < length; ++second) {
        const auto by_then = [&](const TrialResult& result) {
            const std::vector<std::int64_t>& counts = result.arrivals_by_second;
            return second < counts.size() ? static_cast<double>(counts[second]) : result.arrivals;
        };
        for (std::size_t level = 0; level < 2; ++level)
            arrivals[second][level] = SeedSpread::of(values_of(runs.results[level], by_then));
    }
    return arrivals;
}

}  // namespace

std::span<const Measure> all_measures() {
    return measures;
}

SeedSpread SeedSpread::of(std::span<const double> values) {
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    double squares = 0;
    for (const double value : values) squares += (value - mean) * (value - mean);
    const auto [least, most] = std::ranges::minmax(values);
    return {mean, std::sqrt(squares / (count - 1)), least, most};
}

LevelComparison compare_levels(const ExperimentRuns& runs, double tolerance_percent) {
    LevelComparison all{.chokes = compare_chokes(runs), .arrivals = compare_arrivals(runs)};
    for (std::size_t level = 0; level < 2 && runs.can_empty; ++level)
        all.runs_not_emptied[level] =
            static_cast<int>(std::ranges::count(runs.results[level], false, &TrialResult::emptied));
    bool has_gained = false;
    bool has_lost = false;
    for (const Measure& measure : measures) {
        const bool is_emptying = measure.value == &TrialResult::time_to_empty;
        if ((is_emptying && !runs.can_empty) ||
            (measure.value == &TrialResult::time_in_queues && !runs.is_solid))
            continue;
        MeasureComparison row = compare_measure(measure, runs, tolerance_percent);
        // A new gridlock in only some runs widens the spread so far that it would pass for noise.
        if (is_emptying && row.is_large && row.change > 0 && all.runs_not_emptied[0] == 0 &&
            all.runs_not_emptied[1] > 0)
            row.effect = Effect::worse;
        has_gained |= measure.decides() && row.effect == Effect::better;
        has_lost |= measure.decides() && row.effect == Effect::worse;
        all.measures.push_back(row);
    }
    if (has_gained) all.verdict = Effect::better;
    if (has_lost) all.verdict = has_gained ? Effect::mixed : Effect::worse;
    return all;
}

}  // namespace wayfare
