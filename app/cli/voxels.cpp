// `path` and `bench` on voxels.

#include "engine/formats/voxels.hpp"

#include <map>

#include "app/cli/answer.hpp"
#include "app/cli/bench_totals.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/sketch.hpp"
#include "engine/formats/disk.hpp"
#include "engine/formats/json.hpp"
#include "engine/formats/source.hpp"
#include "pathing/graph/graph_search.hpp"

namespace wayfare::cli {
namespace {

using VoxelRoute = pathing::GraphResult<Voxel>;

/// Throws for any option that voxels have no use for, rather than give an answer that ignores it.
pathing::GraphOptions voxel_options(const Arguments& arguments) {
    using pathing::Algorithm;
    const command::Set& set = arguments.overrides;
    const Settings asked = changed({.search = {}}, set);
    const auto& path = arguments.path;
    const Algorithm algorithm = asked.search.algorithm;
    if (algorithm != Algorithm::astar && algorithm != Algorithm::dijkstra &&
        algorithm != Algorithm::automatic)
        throw std::invalid_argument(
            fmt::format("{} cannot search voxels: use astar or dijkstra", name_of(algorithm)));
    const bool has_no_estimate =
        algorithm == Algorithm::dijkstra || asked.search.heuristic == pathing::Heuristic::zero;
    for (const auto& [given, name] : std::initializer_list<std::pair<bool, const char*>>{
             {asked.search.heuristic > pathing::Heuristic::octile && !has_no_estimate,
              "this --heuristic"},
             {asked.search.weighting == pathing::Weighting::dynamic, "--weighting dynamic"},
             {set.has("diagonals") || set.has("diagonal_length") || set.has("neighbours"),
              "another rule for steps"},
             {asked.movement.turn_cost > 0, "--turn-cost"},
             {asked.movement.wall_clearance > 0, "--wall-clearance"},
             {asked.smoothing > pathing::Smoothing::none, "--smooth"},
             {!path.via.empty(), "--via"},
             {path.goals.size() > 1, "a second --to"},
             {path.nearest, "--nearest"},
             {path.why, "--why"},
             {path.within.has_value(), "--within"},
             {arguments.kind.has_value(), "--kind"},
             {arguments.output.has_value(), "--save"}}) {
        if (given) throw std::invalid_argument(fmt::format("{} cannot be used on voxels", name));
    }
    return {has_no_estimate ? 0 : asked.search.weight, path.max_expansions};
}

Voxel voxel_for(std::string_view option, std::optional<Place> place, const Voxels& map) {
    if (!place) throw std::invalid_argument(fmt::format("{} X,Y,Z is required", option));
    const Voxel voxel{place->x, place->y, place->level};
    if (const auto reason = off_the_map(voxel, map))
        throw std::invalid_argument(fmt::format("{} {}", option, *reason));
    return voxel;
}

int turns_of(std::span<const Voxel> path) {
    int turns = 0;
    for (std::size_t i = 2; i < path.size(); ++i) {
        const auto bends_along = [&](int axis) {
            return path[i][axis] + path[i - 2][axis] != 2 * path[i - 1][axis];
        };
        turns += bends_along(0) || bends_along(1) || bends_along(2);
    }
    return turns;
}

/// Each slice that the route touches, in the order that it first does, and only near the route.
void draw_slices(const Voxels& map, std::span<const Voxel> path, const Console& console) {
    std::map<int, Sketch> sketches;
    std::vector<int> order;
    for (const Voxel& voxel : path) {
        if (!sketches.contains(voxel[2])) order.push_back(voxel[2]);
        sketches[voxel[2]].marks.push_back({{voxel[0], voxel[1]},
                                            voxel == path.front()  ? 'S'
                                            : voxel == path.back() ? 'G'
                                                                   : 'o'});
    }
    for (const int z : order) {
        constexpr int margin = 2;
        constexpr int rows_for_text = 5;
        Rect focus;
        for (const Sketch::Mark& mark : sketches[z].marks)
            focus = enclosing(focus, {mark.tile.x, mark.tile.y, 1, 1});
        pathing::Grid slice(map.size()[0], map.size()[1], Cost::wall());
        const Rect near =
            intersection(focus.grown(16 + std::max(focus.width, focus.height)), slice.bounds());
        std::vector<Cost> costs;
        for_each_tile(near, [&](Point tile) { costs.push_back(map.cost({tile.x, tile.y, z})); });
        slice.assign(near, costs);
        const Screen screen{
            std::min(console.screen.columns, focus.width + 8 * margin),
            std::min(console.screen.rows, focus.height + 2 * margin + rows_for_text),
            console.screen.colour};
        console.print("z = {}\n{}", z, draw(slice, sketches[z], screen));
    }
}

Audit audit_of(const VoxelRoute& route, const VoxelTrip& trip, const Voxels& map) {
    Audit audit{
        route.status, 0,
        !route.path.empty() && route.path.front() == trip.from && route.path.back() == trip.to};
    for (std::size_t i = 1; i < route.path.size() && audit.cost; ++i) {
        const std::optional<double> step = map.step_cost(route.path[i - 1], route.path[i]);
        audit.cost = step ? std::optional(*audit.cost + *step) : std::nullopt;
    }
    return audit;
}

}  // namespace

int run_voxel_path(const Arguments& arguments, const Console& console) {
    const pathing::GraphOptions options = voxel_options(arguments);
    const auto& asked = arguments.path;
    const Voxels map = read_voxels({*arguments.file, read_file(*arguments.file)});
    const Voxel from = voxel_for("--from", asked.from, map);
    const Voxel to =
        voxel_for("--to", asked.goals.empty() ? std::nullopt : std::optional(asked.goals[0]), map);

    pathing::GraphSearch search(map);
    const double search_ms = milliseconds_of([&] {
        search.start(from, to, options);
        while (!search.done()) search.advance(asked.slice);
    });
    const VoxelRoute& route = search.result();
    const char* const algorithm = options.weight == 0 ? "dijkstra" : "astar";
    if (arguments.json) {
        console.write(json_line({{"status", name_of(route.status)},
                                 {"cost", route.path.empty() ? Answer() : Answer(route.cost)},
                                 {"expanded", route.expanded},
                                 {"work", route.work},
                                 {"algorithm", algorithm},
                                 {"prepare_ms", 0.0},
                                 {"search_ms", search_ms},
                                 {"turns", turns_of(route.path)},
                                 {"path", route.path}}));
    } else if (route.path.empty()) {
        console.print("{}: no route was found from {} to {}.\n", name_of(route.status), spell(from),
                      spell(to));
    } else {
        draw_slices(map, route.path, console);
        console.print("found: cost {:.4f} to {}; {} expanded {} in {:.2f} ms\n", route.cost,
                      spell(to), algorithm, route.expanded, search_ms);
    }
    return route.path.empty() ? failed : done;
}

int run_voxel_bench(const Arguments& arguments, const Console& console) {
    const pathing::GraphOptions options = voxel_options(arguments);
    const VoxelScenario scenario =
        read_voxel_scenario({*arguments.scenario, read_file(*arguments.scenario)});
    const File file = arguments.file.value_or(scenario.map);
    if (!arguments.file && !exists(file))
        throw FileError(fmt::format("{}: its map {} is missing. Say where it is with --map",
                                    arguments.scenario->string(), file.string()));
    const Voxels map = read_voxels({file, read_file(file)});

    const std::size_t all = scenario.trips.size();
    const std::size_t count = arguments.limit ? std::min<std::size_t>(*arguments.limit, all) : all;
    pathing::GraphSearch search(map);
    BenchTotals totals;
    for (std::size_t i = 0; i < count; ++i) {
        const VoxelTrip& trip = scenario.trips[i * all / count];
        for (const Voxel& end : {trip.from, trip.to}) {
            if (const auto reason = off_the_map(end, map))
                Source{*arguments.scenario, {}, trip.line}.fail(*reason);
        }
        totals.query_ms += milliseconds_of([&] {
            search.start(trip.from, trip.to, options);
            search.advance();
        });
        const Verdict verdict =
            judge(audit_of(search.result(), trip, map), trip.best,
                  ScenarioTrip{.best = trip.best}.tolerance(), {std::max(1.0, options.weight)});
        totals.add(verdict, search.result().expanded);
        totals.show_latest(verdict, trip.line, count, arguments, console);
    }
    return totals.show(arguments, console);
}

}  // namespace wayfare::cli
