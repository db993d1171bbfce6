#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "app/cli/answer.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/inputs.hpp"
#include "app/cli/outputs.hpp"
#include "app/cli/sketch.hpp"
#include "engine/formats/disk.hpp"
#include "engine/formats/routes.hpp"
#include "engine/study/diagnosis.hpp"
#include "pathing/route/price.hpp"
#include "pathing/route/reach.hpp"
#include "pathing/route/waypoints.hpp"
#include "pathing/schedule/find_path.hpp"

namespace wayfare::cli {
namespace {

using pathing::Status;

/// A trip, and all that was found out about it.
struct PlannedTrip {
    pathing::Query query;
    pathing::WaypointOrder stops;
    pathing::Result result{};
    std::optional<pathing::Curve> curve{};
    double prepare_ms = 0;
    double search_ms = 0;
    std::optional<Blockers> blockers{};
    Diagnosis diagnosis{};

    bool has_route() const { return !result.path.empty(); }

    std::vector<Location> points() const {
        if (curve) return curve->points;
        std::vector<Location> centres(result.path.size());
        std::ranges::transform(result.path, centres.begin(), pathing::centre_of);
        return centres;
    }
};

Point start_of(const Arguments& arguments, const Scene& scene) {
    if (arguments.path.from)
        return tile_for("--from", *arguments.path.from, scene.world.map.extent());
    if (!scene.annotations.start) throw std::invalid_argument("--from X,Y is required");
    return *scene.annotations.start;
}

/// A goal to go near may lie off the map, though not off its levels.
Point goal_to_go_near(Place goal, Extent map) {
    if (goal.level < 0 || goal.level >= map.levels) return tile_for("--to", goal, map);
    if (map.levels > 1) goal.y = std::clamp(goal.y, first_row_in_reach, last_row_in_reach);
    return goal;
}

PlannedTrip trip_of(const Arguments& arguments, const Scene& scene) {
    const auto& asked = arguments.path;
    const Point from = start_of(arguments, scene);
    const Extent map = scene.world.map.extent();
    std::vector<Point> goals;
    goals.reserve(asked.goals.size());
    for (const Place goal : asked.goals)
        goals.push_back(asked.nearest ? goal_to_go_near(goal, map) : tile_for("--to", goal, map));
    if (goals.empty() && scene.annotations.goal) goals.push_back(*scene.annotations.goal);
    if (goals.empty()) throw std::invalid_argument("--to X,Y is required");

    if (asked.best_order && goals.size() > 1) {
        throw std::invalid_argument("--best-order needs to know the goal. Give only one --to");
    }
    return {.query = {.from = from,
                      .to = goals[0],
                      .other_goals = {goals.begin() + 1, goals.end()},
                      .nearest = asked.nearest,
                      .max_expansions = asked.max_expansions},
            .stops = {tiles_for("--via", asked.via, map)}};
}

/// Smooths each leg alone, since a shortcut over the whole path would pass its stops by.
pathing::Curve smooth_between_stops(const pathing::Grid& grid, std::span<const Point> path,
                                    std::span<const Point> stops, pathing::Smoothing smoothing) {
    pathing::Curve whole{.points = {centre_of(path[0])}};
    const auto add_leg = [&](std::size_t length) {
        const pathing::Curve leg = pathing::smooth(grid, path.first(length), smoothing);
        whole.points.insert(whole.points.end(), leg.points.begin() + 1, leg.points.end());
        whole.cost += leg.cost;
        path = path.subspan(length - 1);
    };
    for (const Point stop : stops) {
        // A stop out of reach was replaced by the tile nearest to it.
        const auto nearest = std::ranges::min_element(
            path, {}, [&](Point tile) { return std::hypot(tile.x - stop.x, tile.y - stop.y); });
        add_leg(nearest - path.begin() + 1);
    }
    add_leg(path.size());
    return whole;
}

void plan_trip(PlannedTrip& trip, const pathing::Grid& grid, const Settings& settings,
               const Arguments& arguments) {
    pathing::Guides guides(grid, guide_options(settings));
    trip.prepare_ms = milliseconds_of([&] { prepare(guides, settings.search); });
    const auto search = pathing::make_search(guides, settings.search);
    trip.search_ms = milliseconds_of([&] {
        if (arguments.path.best_order) {
            trip.stops = pathing::best_order(grid, trip.query.from, trip.stops.via, trip.query.to);
        }
        trip.result = pathing::route_via(*search, trip.query, trip.stops.via, arguments.path.slice);
    });
    if (settings.smoothing != pathing::Smoothing::none && trip.has_route()) {
        trip.curve =
            smooth_between_stops(grid, trip.result.path, trip.stops.via, settings.smoothing);
    }
}

void ask_why(PlannedTrip& trip, const pathing::Grid& grid, const World& world, const Kind& kind) {
    std::vector<pathing::Goal> legs(trip.stops.via.begin(), trip.stops.via.end());
    std::vector<Point> goals{trip.query.to};
    goals.insert(goals.end(), trip.query.other_goals.begin(), trip.query.other_goals.end());
    legs.push_back(pathing::Goal::any_of(goals));
    trip.blockers = find_blockers(grid, trip.query.from, legs);
    trip.diagnosis = diagnose(*trip.blockers, world, kind, grid);
}

Answer answer_for(const PlannedTrip& trip, const pathing::Grid& grid, const Arguments& arguments) {
    const Places places(grid.extent());
    Answer answer{{"status", name_of(trip.result.status)},
                  {"cost", trip.has_route() ? Answer(trip.result.cost) : Answer()},
                  {"expanded", trip.result.expanded},
                  {"work", trip.result.work},
                  {"algorithm", name_of(trip.result.algorithm)},
                  {"prepare_ms", trip.prepare_ms},
                  {"search_ms", trip.search_ms},
                  {"turns", pathing::count_turns(grid, trip.result.path)},
                  {"path", places(trip.result.path)}};
    if (!trip.stops.via.empty()) answer["via"] = places(trip.stops.via);
    if (arguments.path.best_order) answer["order_exact"] = trip.stops.exact;
    if (arguments.overrides.has("smoothing")) {
        answer["curve"] = places(trip.points());
        answer["curve_cost"] = trip.curve ? Answer(trip.curve->cost) : answer["cost"];
    }
    if (const std::optional<Blockers>& found = trip.blockers) {
        const bool can_open = found->verdict <= Blockers::Verdict::blocked;
        answer["blockers"] = can_open ? places(found->tiles) : Answer();
        answer["blockers_exact"] = found->is_fewest;
        answer["gap"] = places(trip.diagnosis.gap);
        answer["why"] = trip.diagnosis.verdict;
    }
    return answer;
}

std::string_view why_no_route(Status status) {
    switch (status) {
        case Status::start_blocked:
            return "the start is a wall.";
        case Status::goal_blocked:
            return "the goal is a wall. --nearest goes as near as it can.";
        case Status::limit_reached:
            return "the search gave up. Raise --max-expansions.";
        default:
            return "no way leads to the goal. --why says why, and --nearest goes as near as it "
                   "can.";
    }
}

void mark_blockers(Sketch& sketch, const Blockers& blockers, const pathing::Grid& grid,
                   Screen screen) {
    // A larger reach would be scaled down, and hide the walls.
    if (blockers.tiles_in_reach <= std::int64_t{screen.columns} * screen.rows) {
        grid.extent().for_each_part(blockers.reach.written(), [&](Rect part) {
            for_each_tile(part, [&](Point tile) {
                if (blockers.reach.at(tile) != 0) sketch.marks.push_back({tile, 'o'});
            });
        });
    }
    for (const Point tile : blockers.tiles) sketch.marks.push_back({tile, 'X'});
}

void describe_blockers(const Diagnosis& diagnosis, const Console& console) {
    console.print("{}\n", diagnosis.verdict);
    for (const Obstacle& obstacle : diagnosis.obstacles) {
        const auto& [name, tiles] = obstacle;
        constexpr std::size_t most_listed = 9;
        console.print("  {} at", name);
        for (const Point tile : std::span(tiles).first(std::min(tiles.size(), most_listed)))
            console.print(" {}", spell(tile));
        if (tiles.size() > most_listed) console.print(" and {} more", tiles.size() - most_listed);
        console.write("\n");
    }
}

void describe_trip(const PlannedTrip& trip, const pathing::Grid& grid, const Console& console) {
    Sketch sketch;
    const std::vector<Location> points = trip.points();
    for (std::size_t i = 1; i < points.size(); ++i)
        sketch.lines.push_back({points[i - 1], points[i]});
    if (trip.blockers) mark_blockers(sketch, *trip.blockers, grid, console.screen);
    for (const Point stop : trip.stops.via) sketch.marks.push_back({stop, 'V'});
    for (const Point goal : trip.query.other_goals) sketch.marks.push_back({goal, 'G'});
    sketch.marks.push_back({trip.query.to, 'G'});
    sketch.marks.push_back({trip.query.from, 'S'});
    console.write(draw(grid, sketch, console.screen));

    const pathing::Result& result = trip.result;
    if (trip.blockers && result.status != Status::limit_reached) {
        if (!trip.has_route()) console.print("{}: ", name_of(result.status));
        describe_blockers(trip.diagnosis, console);
    } else if (!trip.has_route()) {
        console.print("{}: {}\n", name_of(result.status), why_no_route(result.status));
    }
    if (!trip.has_route()) return;
    const int turns = pathing::count_turns(grid, result.path);
    console.print("{}: cost {:.4f} to {}, with {} turn{}; {} expanded {} in {:.2f} ms\n",
                  name_of(result.status), result.cost, spell(result.path.back()), turns,
                  turns == 1 ? "" : "s", name_of(result.algorithm), result.expanded,
                  trip.search_ms);
    if (trip.curve) console.print("smoothed: cost {:.4f}\n", trip.curve->cost);
    if (trip.stops.via.size() > 1)
        console.print("via: {}\n", Places(grid.extent())(trip.stops.via).dump());
}

int show_reach(const pathing::Grid& grid, Point from, const Arguments& arguments,
               const Console& console) {
    const auto reached = pathing::tiles_within(grid, from, *arguments.path.within);
    const Status status = reached.empty() ? Status::start_blocked : Status::found;
    if (arguments.json) {
        Answer tiles = Answer::array();
        for (const auto& each : reached)
            tiles.emplace_back(Places(grid.extent())(each.tile)).push_back(each.cost);
        console.write(json_line({{"status", name_of(status)}, {"tiles", std::move(tiles)}}));
    } else {
        Sketch sketch;
        for (const auto& each : reached) sketch.marks.push_back({each.tile, 'o'});
        sketch.marks.push_back({from, 'S'});
        console.write(draw(grid, sketch, console.screen));
        console.print("{}: {} tiles within a cost of {}\n", name_of(status), reached.size(),
                      *arguments.path.within);
    }
    return reached.empty() ? failed : done;
}

}  // namespace

int run_path(const Arguments& arguments, const Console& console) {
    if (extension_of(*arguments.file) == ".3dmap") return run_voxel_path(arguments, console);
    check_outputs({{"--save", arguments.output, check_routes_name}});
    const Scene scene = open_map(*arguments.file, arguments, console).scene;
    const Settings settings = trip_settings_for(scene, arguments);
    const pathing::Grid grid = grid_for(scene, arguments);
    if (arguments.path.within)
        return show_reach(grid, start_of(arguments, scene), arguments, console);

    PlannedTrip trip = trip_of(arguments, scene);
    plan_trip(trip, grid, settings, arguments);
    if (arguments.path.why && trip.result.status != Status::found)
        ask_why(trip, grid, scene.world, kind_for(scene, arguments));
    if (arguments.output && trip.has_route()) {
        const ExportedRoute route{0, trip.curve ? trip.curve->cost : trip.result.cost,
                                  trip.points()};
        save_route_results(*arguments.output, {&route, 1}, grid.extent().levels > 1, console);
    }
    if (arguments.json) {
        console.write(json_line(answer_for(trip, grid, arguments)));
    } else {
        describe_trip(trip, grid, console);
    }
    return trip.has_route() ? done : failed;
}

}  // namespace wayfare::cli
