#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <string_view>
#include <vector>

#include "engine/formats/files.hpp"
#include "engine/sim/simulation.hpp"
#include "engine/world/generate.hpp"
#include "engine/world/random.hpp"
#include "engine/world/standard_terrain.hpp"
#include "tests/bench/simulation/brush.hpp"
#include "tests/bench/simulation/trials.hpp"

namespace wayfare {
namespace {

enum class Goals { anywhere, eight_towns, town_to_town };

struct Trial {
    std::string_view name;
    int side;  ///< Of a generated countryside; 0 for the public country1024.
    int agents;
    Goals goals = Goals::anywhere;
    bool brush = false;
    bool cold = false;  ///< Whether the agents come before the guides are ready.
    bool crowds = true;
    bool solid = false;
    pathing::Algorithm algorithm = pathing::Algorithm::automatic;
    int levels = 1;  ///< With several, 200 links join them, and a tenth of the roads are one-way.
};

constexpr std::array trials{
    Trial{.name = "500-astar-brush",
          .agents = 500,
          .brush = true,
          .algorithm = pathing::Algorithm::astar},
    Trial{.name = "500-brush", .agents = 500, .brush = true},
    Trial{.name = "10k", .agents = 10'000},
    Trial{.name = "10k-solid", .agents = 10'000, .solid = true},
    Trial{.name = "10k-cold", .agents = 10'000, .cold = true},
    Trial{.name = "10k-brush", .agents = 10'000, .brush = true},
    Trial{.name = "10k-flat-brush", .side = 1024, .agents = 10'000, .brush = true},
    Trial{.name = "10k-levels-brush", .side = 512, .agents = 10'000, .brush = true, .levels = 4},
    Trial{.name = "10k-towns", .agents = 10'000, .goals = Goals::eight_towns},
    Trial{.name = "10k-towns-brush", .agents = 10'000, .goals = Goals::eight_towns, .brush = true},
    Trial{.name = "100k-towns", .agents = 100'000, .goals = Goals::eight_towns},
    Trial{.name = "100k-towns-cold", .agents = 100'000, .goals = Goals::eight_towns, .cold = true},
    Trial{.name = "1k-map-1024-brush", .side = 1024, .agents = 1000, .brush = true},
    Trial{.name = "1k-map-3240-brush", .side = 3240, .agents = 1000, .brush = true},
    Trial{.name = "1k-map-4096-brush", .side = 4096, .agents = 1000, .brush = true},
    Trial{.name = "10k-map-3240-cold", .side = 3240, .agents = 10'000, .cold = true},
    Trial{.name = "million",
          .side = 1024,
          .agents = 1'000'000,
          .goals = Goals::town_to_town,
          .cold = true,
          .crowds = false},
};

/// Lays arrows along some straight stretches of road, until a tenth of it has them. A table has
/// only costs, so a road is whatever costs as much as one.
void make_roads_one_way(TileMap& map, const Palette& palette, int level, Random& random) {
    std::vector<Point> roads;
    const auto is_road = [&](Point tile) {
        return map.extent().contains(tile) &&
               cost_of(map.at(tile), palette) == palette[standard::road].cost;
    };
    for_each_tile(map.bounds(level), [&](Point tile) {
        if (is_road(tile)) roads.push_back(tile);
    });
    for (auto left = std::ssize(roads) / 10; left > 0;) {
        const int way = random.below(4);
        const Point step = std::array<Point, 4>{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}}[way];
        Point tile = roads[random.below(static_cast<int>(roads.size()))];
        for (int length = 0; length < 20 && is_road(tile) && map.one_way(tile) == OneWay::none;
             ++length, --left, tile = tile + step)
            map.set_one_way(tile, static_cast<OneWay>(way + 1));
    }
}

/// Stacks more countrysides on a world. Most links are stairs, and every tenth is a teleporter.
void add_levels(World& world, int levels) {
    TileMap& map = world.map;
    Random random(1);
    for (int level = 1; level < levels; ++level) {
        const World layer = generate(Landscape::countryside, map.width(), map.height(), 1 + level);
        map.add_level(standard::wall);
        for_each_tile(map.bounds(),
                      [&](Point tile) { map.set(on_level(tile, level), layer.map.at(tile)); });
    }
    for (int level = 0; level < levels; ++level)
        make_roads_one_way(map, world.palette, level, random);

    const auto anywhere = [&] {
        return Point{random.below(map.width()), random.below(map.height())};
    };
    const auto is_wall = [&](Point tile) { return cost_of(map.at(tile), world.palette).is_wall(); };
    while (world.links.size() < 200) {
        const Point from = on_level(anywhere(), random.below(levels - 1));
        const Point to =
            on_level(world.links.size() % 10 == 0 ? anywhere() : from, level_of(from) + 1);
        if (!is_wall(from) && !is_wall(to))
            world.links.push_back({std::to_string(world.links.size()), from, to, 4});
    }
}

Scene scene_for(const Trial& trial) {
    Scene scene = countryside(trial.side);
    if (trial.levels > 1) add_levels(scene.world, trial.levels);
    scene.settings.search.algorithm = trial.algorithm;
    scene.settings.crowds = trial.crowds;
    scene.settings.solid = trial.solid;
    return scene;
}

void spawn_for(const Trial& trial, Simulation& simulation) {
    if (trial.goals != Goals::eight_towns) {
        const Roaming roam = trial.goals == Goals::anywhere ? Roaming::anywhere : Roaming::towns;
        simulation.apply(command::Spawn{.count = trial.agents, .roam = roam, .seed = 1});
        return;
    }
    Random random(1);
    const pathing::Grid& grid = *simulation.grid();
    for (int towns = 0; towns < 8;) {
        const Point tile{random.below(grid.width()), random.below(grid.height())};
        if (grid.cost(tile) != grid.cheapest()) continue;
        simulation.apply(
            command::Spawn{.count = trial.agents / 8, .to = tile, .seed = random.next()});
        ++towns;
    }
}

double milliseconds(const Histogram& microseconds, double share) {
    return static_cast<double>(microseconds.percentile(share)) / 1000;
}

/// The baseline: the median tick, in ms, of a crowd that spends the whole budget on plain A*.
double full_tick() {
    Simulation simulation(scene_for({.side = 1024, .algorithm = pathing::Algorithm::astar}));
    spawn_for({.agents = 3000}, simulation);
    for (int tick = 0; tick < 200; ++tick) simulation.tick();
    return milliseconds(simulation.statistics().tick_microseconds, 0.5);
}

void run(const Trial& trial) {
    const double baseline = full_tick();
    Simulation simulation(scene_for(trial));
    const Statistics& statistics = simulation.statistics();
    const auto tick = [&](Histogram& microseconds) {
        simulation.tick();
        microseconds.add(std::llround(statistics.last_tick.tick_ms * 1000));
    };
    while (!trial.cold && !simulation.guides()->ready()) simulation.tick();
    const std::int64_t guide_ticks = simulation.ticks();
    spawn_for(trial, simulation);

    Histogram starting;
    do {
        tick(starting);
    } while (statistics.last_tick.agents.waiting * 100 > trial.agents);
    const std::int64_t median_wait = statistics.wait_ticks.percentile(0.5);

    Histogram running;
    Brush brush(simulation.world().map.bounds());
    int most_waiting = 0;
    while (running.total() < 600) {
        if (trial.brush) simulation.apply(brush.dab());
        tick(running);
        most_waiting = std::max(most_waiting, statistics.last_tick.agents.waiting);
    }

    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    const Histogram& all = statistics.tick_microseconds;
    fmt::print(
        "{:>6}{:>7}{:>6}{:>7.2f}{:>8.2f}{:>7.2f}{:>7.2f}%{:>8}{:>5}{:>7.2f}{:>6.2f}{:>6.2f}{:>6.1f}"
        "{:>6}\n",
        guide_ticks, starting.total(), median_wait, milliseconds(starting, 0.5),
        milliseconds(running, 0.5), milliseconds(running, 0.99),
        100.0 * most_waiting / trial.agents, statistics.blocked_wait_ticks.total(),
        statistics.blocked_wait_ticks.percentile(0.99), baseline, milliseconds(all, 0.5) / baseline,
        milliseconds(all, 0.99) / baseline, milliseconds(all, 1) / baseline,
        usage.ru_maxrss / 1024);
}

}  // namespace

Scene countryside(int side) {
    const std::filesystem::path file = WAYFARE_DATA_DIR "/weighted/country1024.csv";
    if (side == 0 && exists(file)) return open_scene(file).scene;
    if (side == 0) side = 1024;
    return {generate(Landscape::countryside, side, side, 1)};
}

Table crowd_trials() {
    Table table{
        "                   guides  - until 99% move - --- then 600 ticks --- - blocked -   full  "
        "- in "
        "full ticks -  peak\n"
        "trial               ticks  ticks  wait p50 ms  p50 ms p99 ms waiting  agents  p99     ms  "
        " p50   "
        "p99 worst   MiB\n"};
    for (const Trial& trial : trials)
        table.trials.emplace_back(trial.name, [&trial] { run(trial); });
    return table;
}

}  // namespace wayfare
