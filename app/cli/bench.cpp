#include <algorithm>
#include <set>

#include "app/cli/answer.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/inputs.hpp"
#include "app/cli/verdict.hpp"

namespace wayfare::cli {
namespace {

struct BenchTotals {
    int queries = 0;
    int wrong = 0;
    int routes = 0;
    std::int64_t edits = 0;
    std::int64_t expanded = 0;
    double query_ms = 0;
    double prepare_ms = 0;
    double edit_ms = 0;
    double excess = 0;
    std::optional<double> max_excess;

    double mean_us() const { return 1000 * query_ms / queries; }
    double mean_expanded() const { return static_cast<double>(expanded) / queries; }
    double mean_excess() const { return routes > 0 ? excess / routes : 0; }
};

class Bench {
public:
    Bench(pathing::Grid& grid, const Settings& settings)
        : grid_(grid), options_(settings.search), guides_(grid, guide_options(settings)) {
        totals_.prepare_ms = milliseconds_of([&] { prepare(guides_, options_); });
    }

    void edit(const Scenario& scenario, const ScenarioTrip& trip) {
        if (trip.edits.empty()) return;
        totals_.edits += std::ssize(trip.edits);
        totals_.edit_ms += milliseconds_of([&] {
            apply_edits(scenario, trip, grid_);
            prepare(guides_, options_);
        });
    }

    Verdict ask(const ScenarioTrip& trip) {
        // A search may keep what it knows of a goal, and no query may gain from an earlier one.
        if (!search_ || options_.algorithm == pathing::Algorithm::dstar_lite ||
            goals_asked_.contains(trip.to)) {
            search_ = pathing::make_search(guides_, options_);
            goals_asked_.clear();
        }
        goals_asked_.insert(trip.to);
        totals_.query_ms += milliseconds_of([&] {
            search_->start({trip.from, trip.to});
            search_->advance();
        });

        const pathing::Result& result = search_->result();
        Verdict verdict = judge(grid_, trip, result, promise_for(result));
        ++totals_.queries;
        totals_.expanded += result.expanded;
        totals_.wrong += verdict.fault.has_value();
        if (verdict.excess) {
            ++totals_.routes;
            totals_.excess += *verdict.excess;
            totals_.max_excess = std::max(totals_.max_excess, verdict.excess);
        }
        return verdict;
    }

    const BenchTotals& totals() const { return totals_; }

private:
    /// `auto` promises what its choice does.
    pathing::Promise promise_for(const pathing::Result& result) const {
        pathing::SearchOptions chosen = options_;
        if (chosen.algorithm == pathing::Algorithm::automatic) chosen.algorithm = result.algorithm;
        const bool usable = !pathing::refusal(chosen, grid_.movement());
        return pathing::promise_of(usable ? chosen : options_, grid_.movement());
    }

    pathing::Grid& grid_;
    pathing::SearchOptions options_;
    pathing::Guides guides_;
    std::unique_ptr<pathing::Search> search_;
    std::set<Point> goals_asked_;
    BenchTotals totals_;
};

Scene scene_for(const Scenario& scenario, const Arguments& arguments, const Console& console) {
    const auto map = arguments.file ? arguments.file : scenario.map;
    if (!map) {
        return {{.map = TileMap(scenario.width, scenario.height, {.own_cost = Cost{1}})}};
    }
    if (!arguments.file && !exists(*map)) {
        throw FileError(fmt::format("{}: its map {} is missing. Say where it is with --map",
                                    arguments.scenario->string(), map->string()));
    }
    Scene scene = open_map(*map, arguments, console);
    check_fits(scenario, *arguments.scenario, scene.world.map);
    return scene;
}

std::optional<double> best_cost(pathing::Search& dijkstra, const ScenarioTrip& trip) {
    dijkstra.start({trip.from, trip.to});
    dijkstra.advance();
    const pathing::Result& result = dijkstra.result();
    return result.status == pathing::Status::found ? std::optional(result.cost) : std::nullopt;
}

void show_totals(const BenchTotals& totals, const Arguments& arguments, const Console& console) {
    if (arguments.json) {
        console.write(json_line({{"queries", totals.queries},
                                 {"wrong", totals.wrong},
                                 {"mean_us", totals.mean_us()},
                                 {"mean_expanded", totals.mean_expanded()},
                                 {"mean_excess", totals.mean_excess()},
                                 {"max_excess", totals.max_excess.value_or(0)},
                                 {"prepare_ms", totals.prepare_ms},
                                 {"edit_ms", totals.edit_ms},
                                 {"edits", totals.edits},
                                 {"query_ms", totals.query_ms}}));
        return;
    }
    console.print("queries      {}, {} wrong\n", totals.queries, totals.wrong);
    console.print("query time   {:.1f} us on average, {:.1f} ms in all\n", totals.mean_us(),
                  totals.query_ms);
    if (totals.edits > 0) {
        console.print("edit time    {:.1f} ms for {} edits\n", totals.edit_ms, totals.edits);
    }
    console.print("preparation  {:.1f} ms\n", totals.prepare_ms);
    console.print("expanded     {:.0f} on average\n", totals.mean_expanded());
    console.print("excess cost  {:.2f}% on average, {:.2f}% at worst\n", 100 * totals.mean_excess(),
                  100 * totals.max_excess.value_or(0));
}

}  // namespace

int run_bench(const Arguments& arguments, const Console& console) {
    Scenario scenario = open_scenario(*arguments.scenario);
    if (arguments.limit) keep_evenly_spaced(scenario, *arguments.limit);
    const Scene scene = scene_for(scenario, arguments, console);
    const Settings settings = trip_settings_for(scene, arguments);
    const Kind& kind = kind_for(scene, arguments);
    pathing::Grid grid = grid_for(scene, arguments);

    std::unique_ptr<pathing::Search> referee;
    if (grid.movement() != pathing::Movement{} || &kind != scene.kinds.data()) {
        console.note("The file's best costs are for other rules, so Dijkstra's search finds them.");
        referee = pathing::make_search(grid, {.algorithm = pathing::Algorithm::dijkstra});
    }

    constexpr int most_faults_shown = 5;
    Bench bench(grid, settings);
    for (ScenarioTrip& trip : scenario.trips) {
        bench.edit(scenario, trip);
        if (referee) trip.best = best_cost(*referee, trip);
        const Verdict verdict = bench.ask(trip);
        if (verdict.fault && bench.totals().wrong <= most_faults_shown) {
            console.note(fmt::format("{}, line {}: {}", arguments.scenario->string(), trip.line,
                                     *verdict.fault));
        }
        console.show_progress("Searching",
                              1.0 * bench.totals().queries / std::ssize(scenario.trips));
    }
    show_totals(bench.totals(), arguments, console);
    return bench.totals().wrong == 0 ? done : failed;
}

}  // namespace wayfare::cli
