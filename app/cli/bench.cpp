#include <algorithm>
#include <set>

#include "app/cli/answer.hpp"
#include "app/cli/bench_totals.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/inputs.hpp"
#include "app/cli/verdict.hpp"
#include "engine/formats/disk.hpp"

namespace wayfare::cli {
namespace {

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
        totals_.add(verdict, result.expanded);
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
    Scene scene = open_map(*map, arguments, console).scene;
    check_fits(scenario, *arguments.scenario, scene.world.map);
    return scene;
}

std::optional<double> best_cost(pathing::Search& dijkstra, const ScenarioTrip& trip) {
    dijkstra.start({trip.from, trip.to});
    dijkstra.advance();
    const pathing::Result& result = dijkstra.result();
    return result.status == pathing::Status::found ? std::optional(result.cost) : std::nullopt;
}

}  // namespace

int run_bench(const Arguments& arguments, const Console& console) {
    if (extension_of(*arguments.scenario) == ".3dscen") return run_voxel_bench(arguments, console);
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

    Bench bench(grid, settings);
    for (ScenarioTrip& trip : scenario.trips) {
        bench.edit(scenario, trip);
        if (referee) trip.best = best_cost(*referee, trip);
        const Verdict verdict = bench.ask(trip);
        bench.totals().show_latest(verdict, trip.line, scenario.trips.size(), arguments, console);
    }
    return bench.totals().show(arguments, console);
}

}  // namespace wayfare::cli
