#include "engine/study/sweep.hpp"

#include <stdexcept>

#include "app/cli/answer.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/inputs.hpp"
#include "engine/study/option_text.hpp"

namespace wayfare::cli {
namespace {

/// The scenario's trips, or else those of the scene's agents, or else random ones.
std::vector<Trip> trips_to_sweep(const Scene& scene, const Arguments& arguments) {
    const int count = arguments.limit.value_or(usual_sweep_trips);
    const Kind& kind = kind_for(scene, arguments);
    std::vector<Trip> trips;
    if (arguments.scenario) {
        Scenario scenario = open_scenario(*arguments.scenario);
        check_fits(scenario, *arguments.scenario, scene.world.map);
        keep_evenly_spaced(scenario, count);
        for (const ScenarioTrip& trip : scenario.trips) trips.push_back({trip.from, trip.to});
    } else if (!scene.agents.empty()) {
        trips = agents_trips(Simulation(scene, 1), count);
    }
    if (trips.empty()) {
        trips = random_trips(make_grid(scene.world, scene.settings.movement, kind),
                             scene.world.towns, count, arguments.seed);
    }
    if (arguments.kind) {
        for (Trip& trip : trips) trip.kind = static_cast<KindId>(&kind - scene.kinds.data());
    }
    return trips;
}

pathing::SearchOptions options_at(const Sweep& sweep, double weight) {
    pathing::SearchOptions options = sweep.options();
    options.weight = weight;
    return options;
}

Answer answer_for(const Sweep& sweep, double loss) {
    const std::vector<SweepRow> rows = sweep.rows();
    const auto fastest = fastest_within(rows, loss);
    Answer answer{
        {"trips", sweep.trips_made()},
        {"algorithm", name_of(sweep.options().algorithm)},
        {"loss", loss},
        {"fastest_weight", fastest ? Answer(fastest->weight) : Answer()},
        {"flags", fastest ? Answer(as_flags(options_at(sweep, fastest->weight))) : Answer()},
        {"cpp", fastest ? Answer(as_cpp(options_at(sweep, fastest->weight))) : Answer()},
        {"rows", Answer::array()}};
    for (const SweepRow& row : rows) {
        answer["rows"].push_back(
            {{"weight", row.weight},
             {"mean_expanded", row.mean_expanded},
             {"mean_excess", row.mean_excess},
             {"max_excess", row.max_excess},
             {"road_share", row.road_share},
             {"mean_work", row.mean_work},
             {"work_spread", {row.work_spread.low, row.work_spread.high}},
             {"excess_spread", {row.excess_spread.low, row.excess_spread.high}},
             {"slower", row.slower}});
    }
    return answer;
}

void show_csv(const Sweep& sweep, const Console& console) {
    console.write("weight,mean_expanded,mean_excess,max_excess,road_share\n");
    for (const SweepRow& row : sweep.rows()) {
        console.print("{},{:.1f},{:.6f},{:.6f},{:.6f}\n", row.weight, row.mean_expanded,
                      row.mean_excess, row.max_excess, row.road_share);
    }
}

void show_table(const Sweep& sweep, double loss, const Console& console) {
    const std::vector<SweepRow> rows = sweep.rows();
    console.print("{} trips with {}\n", sweep.trips_made(), name_of(sweep.options().algorithm));
    console.write(
        "weight  expanded     work  8 trips in 10   excess    8 trips in 10    worst  on roads\n");
    for (const SweepRow& row : rows) {
        console.print("{:6.2f}{:10.0f}{:9.0f}{:>15}{:8.2f}%{:>17}{:8.2f}%{:9.1f}%\n", row.weight,
                      row.mean_expanded, row.mean_work,
                      fmt::format("{:.0f}-{:.0f}", row.work_spread.low, row.work_spread.high),
                      100 * row.mean_excess,
                      fmt::format("{:.2f}-{:.2f}%", 100 * row.excess_spread.low,
                                  100 * row.excess_spread.high),
                      100 * row.max_excess, 100 * row.road_share);
    }
    if (const auto fastest = fastest_within(rows, loss)) {
        const pathing::SearchOptions options = options_at(sweep, fastest->weight);
        console.print("The fastest weight within a loss of {:g}% is {}.\n  {}\n  {}\n", 100 * loss,
                      fastest->weight, as_flags(options), as_cpp(options));
    } else if (!rows.empty()) {
        console.print(
            "No weight within a loss of {:g}% is as fast as the search in use at weight 1.\n",
            100 * loss);
    }
}

}  // namespace

int run_sweep(const Arguments& arguments, const Console& console) {
    const auto& asked = arguments.sweep;
    if (asked.csv && arguments.json)
        throw std::invalid_argument("choose --csv or --json, not both");
    Scene scene = open_map(*arguments.file, arguments, console).scene;
    scene.settings = settings_for(scene, arguments);
    std::vector<Trip> trips = trips_to_sweep(scene, arguments);

    constexpr pathing::Work slice = 2'000'000;
    const std::size_t crowd = scene.agents.size();
    Sweep sweep(std::move(scene), std::move(trips), asked.weights.value_or(standard_weights()),
                crowd);
    while (!sweep.done()) {
        console.show_progress("Sweeping", sweep.progress());
        sweep.advance(slice);
    }
    console.show_progress("Sweeping", 1);

    if (sweep.trips_made() == 0) console.note("No trip has a route on this map.");
    if (arguments.json) {
        console.write(json_line(answer_for(sweep, asked.loss_percent / 100)));
    } else if (asked.csv) {
        show_csv(sweep, console);
    } else {
        show_table(sweep, asked.loss_percent / 100, console);
    }
    return sweep.trips_made() > 0 ? done : failed;
}

}  // namespace wayfare::cli
