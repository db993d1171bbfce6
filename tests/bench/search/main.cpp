// Times the searches beside the Boost.Graph baseline, on the public benchmark maps.

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cmath>

#include "pathing/schedule/find_path.hpp"
#include "pathing/schedule/names.hpp"
#include "tests/bench/search/race.hpp"
#include "tests/bench/search/sets.hpp"

namespace wayfare::bench {
namespace {

struct Plan {
    std::vector<std::string> set_ups{"astar", "blocks",        "astar+landmarks", "sectors",
                                     "jps",   "bidirectional", "flow-field"};
    std::vector<std::string> sets{"weighted", "uniform"};
    std::filesystem::path data = WAYFARE_DATA_DIR;
    std::size_t queries = 60;
    int within = 0;
    bool brush = false;
};

SetUp set_up_named(const std::string& name) {
    const std::size_t plus = name.find('+');
    const auto algorithm = pathing::from_name<pathing::Algorithm>(name.substr(0, plus));
    const auto heuristic = pathing::from_name<pathing::Heuristic>(
        plus == std::string::npos ? "octile" : name.substr(plus + 1));
    if (!algorithm || !heuristic) {
        throw std::invalid_argument(name + " is no set-up: give ALGORITHM or ALGORITHM+HEURISTIC");
    }
    return {name, {.algorithm = *algorithm, .heuristic = *heuristic}};
}

std::vector<SetUp> workable_set_ups(const Plan& plan) {
    std::vector<SetUp> set_ups;
    for (const std::string& name : plan.set_ups) {
        const SetUp set_up = set_up_named(name);
        if (const auto reason = refusal(set_up.options, {})) {
            fmt::print("Skipping {}: {}\n", name, *reason);
        } else {
            set_ups.push_back(set_up);
        }
    }
    return set_ups;
}

void print_race(const Set& set, const Race& outcome, std::span<const SetUp> set_ups, double trips) {
    const auto per_unit = [](double seconds, pathing::Work work) {
        return work > 0 ? seconds * 1e9 / static_cast<double>(work) : 0;
    };
    fmt::print("\n{}: {} trips, baseline {:.0f} us a trip\n", set.name, trips,
               outcome.baseline * 1e6 / trips);
    fmt::print("  {:16} {:>7} {:>9} {:>9} {:>7} {:>8} {:>8} {:>10} {:>7} {:>5}\n", "", "ratio",
               "us", "expanded", "ns/unit", "excess", "worst", "prepare ms", "ns/unit", "wrong");
    for (std::size_t i = 0; i < set_ups.size(); ++i) {
        const Score& score = outcome.scores[i];
        fmt::print(
            "  {:16} {:7.1f} {:9.1f} {:9.0f} {:7.1f} {:7.2f}% {:7.2f}% {:10.1f} {:7.1f} {:5}\n",
            set_ups[i].name, outcome.baseline / score.searching, score.searching * 1e6 / trips,
            static_cast<double>(score.expanded) / trips, per_unit(score.searching, score.work),
            std::abs(score.total_excess) * 100 / trips, score.worst_excess * 100,
            score.preparing * 1e3, per_unit(score.preparing, score.preparing_work), score.wrong);
    }
    std::fflush(stdout);
}

// Races on the chosen sets of one group, and returns the number of wrong answers.
int run_group(const Plan& plan, std::string_view group, std::span<const SetUp> set_ups) {
    std::vector<double> log_ratios(set_ups.size());
    int sets_run = 0;
    int wrong = 0;
    for (const Set& set : all_sets) {
        const auto names_it = [&](const std::string& name) {
            return name == set.name || name == set.group;
        };
        if (set.group != group || std::ranges::none_of(plan.sets, names_it)) continue;
        auto grid = grid_of(set, plan.data);
        const auto trips = plan.within > 0 ? short_trips(grid, plan.queries, plan.within)
                                           : trips_of(set, plan.data, plan.queries);
        const Race outcome =
            plan.brush ? race_under_brush(grid, trips, set_ups) : race(grid, trips, set_ups);
        print_race(set, outcome, set_ups, static_cast<double>(trips.size()));
        for (std::size_t i = 0; i < set_ups.size(); ++i) {
            log_ratios[i] += std::log(outcome.baseline / outcome.scores[i].searching);
            wrong += outcome.scores[i].wrong;
        }
        ++sets_run;
    }
    if (sets_run == 0) return 0;
    fmt::print("\nGeometric mean over {} {} sets\n", sets_run, group);
    for (std::size_t i = 0; i < set_ups.size(); ++i) {
        fmt::print("  {:16} {:7.1f}\n", set_ups[i].name, std::exp(log_ratios[i] / sets_run));
    }
    return wrong;
}

int run(const Plan& plan) {
    if (!std::filesystem::is_directory(plan.data)) {
        fmt::print(
            "Nothing was timed: there are no benchmark maps in {}. Name their folder with "
            "--data.\n",
            plan.data.lexically_normal().string());
        return 0;
    }
    const auto set_ups = workable_set_ups(plan);
    int wrong = 0;
    for (const char* group : {"weighted", "uniform"}) wrong += run_group(plan, group, set_ups);
    return wrong == 0 ? 0 : 1;
}

}  // namespace
}  // namespace wayfare::bench

int main(int argc, char** argv) {
    std::vector<std::string> set_names{"weighted", "uniform"};
    for (const auto& set : wayfare::bench::all_sets) set_names.emplace_back(set.name);

    wayfare::bench::Plan plan;
    CLI::App app("Times searches beside Boost.Graph's A*. A ratio is its time over theirs.");
    app.option_defaults()->always_capture_default();
    app.add_option("--set-ups", plan.set_ups, "Each is ALGORITHM or ALGORITHM+HEURISTIC")
        ->delimiter(',');
    app.add_option("--sets", plan.sets, "Maps, or groups of them")
        ->delimiter(',')
        ->check(CLI::IsMember(set_names));
    app.add_option("--queries", plan.queries, "Evenly spaced trips from each set")
        ->check(CLI::PositiveNumber);
    app.add_option("--within", plan.within, "Use random trips of up to so many tiles instead");
    app.add_flag("--brush", plan.brush,
                 "Paint a dab of road before each trip, and count the repair");
    app.add_option("--data", plan.data, "The folder that holds weighted/ and movingai/");
    CLI11_PARSE(app, argc, argv);
    try {
        return wayfare::bench::run(plan);
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 2;
    }
}
