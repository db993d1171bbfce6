#include "engine/study/sweep.hpp"

#include <stdexcept>

#include "app/cli/answer.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/inputs.hpp"

namespace wayfare::cli {
namespace {

/// The scenario's trips, or else those of the scene's agents, or else random ones.
std::vector<Trip> trips_to_sweep(const Scene& scene, const Arguments& arguments) {
    constexpr int usual_count = 50;
    const int count = arguments.limit.value_or(usual_count);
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

Answer answer_for(const Sweep& sweep, double loss) {
    const std::vector<SweepRow> rows = sweep.rows();
    const auto fastest = fastest_within(rows, loss);
    Answer answer{{"trips", sweep.trips_made()},
                  {"algorithm", name_of(sweep.options().algorithm)},
                  {"loss", loss},
                  {"fastest_weight", fastest ? Answer(fastest->weight) : Answer()},
                  {"rows", Answer::array()}};
    for (const SweepRow& row : rows) {
        answer["rows"].push_back({{"weight", row.weight},
                                  {"mean_expanded", row.mean_expanded},
                                  {"mean_excess", row.mean_excess},
                                  {"max_excess", row.max_excess},
                                  {"road_share", row.road_share}});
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
    console.write("weight    expanded  mean excess  worst excess  on roads\n");
    for (const SweepRow& row : rows) {
        console.print("{:6.2f}  {:10.0f}  {:10.2f}%  {:11.2f}%  {:7.1f}%\n", row.weight,
                      row.mean_expanded, 100 * row.mean_excess, 100 * row.max_excess,
                      100 * row.road_share);
    }
    if (const auto fastest = fastest_within(rows, loss)) {
        console.print("The fastest weight within a loss of {:g}% is {}.\n", 100 * loss,
                      fastest->weight);
    }
}

}  // namespace

int run_sweep(const Arguments& arguments, const Console& console) {
    const auto& asked = arguments.sweep;
    if (asked.csv && arguments.json)
        throw std::invalid_argument("choose --csv or --json, not both");
    Scene scene = open_map(*arguments.file, arguments, console);
    scene.settings = settings_for(scene, arguments);
    std::vector<Trip> trips = trips_to_sweep(scene, arguments);

    constexpr pathing::Work slice = 2'000'000;
    Sweep sweep(std::move(scene), std::move(trips), asked.weights.value_or(standard_weights()));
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
