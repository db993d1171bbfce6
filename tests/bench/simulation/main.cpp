// Runs crowds of agents, and reports the time of a tick, the agents' waits and the memory.
// Each trial runs in a process of its own, so that its peak memory is its own.

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <string_view>
#include <vector>

#include "engine/formats/files.hpp"
#include "engine/sim/simulation.hpp"
#include "engine/world/generate.hpp"
#include "engine/world/random.hpp"

namespace wayfare {
namespace {

struct Trial {
    std::string_view name;
    int side;  ///< Of a generated countryside; 0 for the public country1024.
    int agents;
    bool to_towns = false;  ///< Whether all are bound for 8 goals, or each roams.
    bool brush = false;
    bool cold = false;  ///< Whether the agents come before the guides are ready.
    pathing::Algorithm algorithm = pathing::Algorithm::automatic;
    int ticks = 600;
};

constexpr std::array trials{
    Trial{.name = "500-astar-brush",
          .agents = 500,
          .brush = true,
          .algorithm = pathing::Algorithm::astar},
    Trial{.name = "500-brush", .agents = 500, .brush = true},
    Trial{.name = "10k", .agents = 10'000},
    Trial{.name = "10k-cold", .agents = 10'000, .cold = true},
    Trial{.name = "10k-brush", .agents = 10'000, .brush = true},
    Trial{.name = "10k-towns", .agents = 10'000, .to_towns = true},
    Trial{.name = "100k-towns", .agents = 100'000, .to_towns = true},
    Trial{.name = "100k-towns-cold", .agents = 100'000, .to_towns = true, .cold = true},
    Trial{.name = "1k-map-1024-brush", .side = 1024, .agents = 1000, .brush = true},
    Trial{.name = "1k-map-3240-brush", .side = 3240, .agents = 1000, .brush = true},
    Trial{.name = "1k-map-4096-brush", .side = 4096, .agents = 1000, .brush = true},
};

/// Wanders over the map as a hand would, painting wall and road by turns.
class Brush {
public:
    explicit Brush(Rect bounds) : bounds_(bounds), at_{bounds.width / 2, bounds.height / 2} {}

    command::Paint dab() {
        if (dabs_ % 30 == 0 || !bounds_.grown(-8).contains(at_ + step_)) {
            step_ = {random_.between(-3, 3), random_.between(-3, 3)};
        }
        if (bounds_.grown(-8).contains(at_ + step_)) at_ = at_ + step_;
        return {.rects = {{at_.x - 1, at_.y - 1, 3, 3}},
                .terrain = dabs_++ / 60 % 2 == 0 ? "wall" : "road"};
    }

private:
    Rect bounds_;
    Point at_;
    Point step_;
    Random random_{1};
    int dabs_ = 0;
};

Scene scene_for(const Trial& trial) {
    const std::filesystem::path file = WAYFARE_DATA_DIR "/weighted/country1024.csv";
    const int side = trial.side > 0 ? trial.side : 1024;
    Scene scene = trial.side == 0 && exists(file)
                      ? open_scene(file).scene
                      : Scene{generate(Landscape::countryside, side, side, 1)};
    scene.settings.search.algorithm = trial.algorithm;
    return scene;
}

void spawn_for(const Trial& trial, Simulation& simulation) {
    if (!trial.to_towns) {
        simulation.apply(
            command::Spawn{.count = trial.agents, .roam = Roaming::anywhere, .seed = 1});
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

/// Ticks until at most 1% of the agents are waiting, and returns how many that took.
int get_under_way(Simulation& simulation, Histogram& microseconds) {
    for (int ticks = 1;; ++ticks) {
        simulation.tick();
        const TickStatistics& last = simulation.statistics().last_tick;
        microseconds.add(std::llround(last.tick_ms * 1000));
        if (last.agents.waiting * 100 <= last.agents.total) return ticks;
    }
}

void run(const Trial& trial) {
    Simulation simulation(scene_for(trial));
    while (!trial.cold && !simulation.guides()->ready()) simulation.tick();
    const std::int64_t guide_ticks = simulation.ticks();
    spawn_for(trial, simulation);
    Histogram starting;
    const int start_ticks = get_under_way(simulation, starting);

    Histogram running;
    Brush brush(simulation.world().map.bounds());
    for (int tick = 0; tick < trial.ticks; ++tick) {
        if (trial.brush) simulation.apply(brush.dab());
        simulation.tick();
        running.add(std::llround(simulation.statistics().last_tick.tick_ms * 1000));
    }
    const Histogram& blocked = simulation.statistics().blocked_wait_ticks;
    const auto ms = [](const Histogram& times, double share) {
        return static_cast<double>(times.percentile(share)) / 1000;
    };
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("{:<19}{:>7}{:>7}{:>7.2f}{:>7.2f}{:>9.2f}{:>7.2f}{:>9}{:>5}{:>7}\n", trial.name,
               guide_ticks, start_ticks, ms(starting, 0.5), ms(starting, 0.99), ms(running, 0.5),
               ms(running, 0.99), blocked.total(), blocked.percentile(0.99),
               usage.ru_maxrss / 1024);
}

}  // namespace
}  // namespace wayfare

int main(int argc, char** argv) {
    const std::vector<std::string_view> chosen(argv + 1, argv + argc);
    if (!std::filesystem::exists(WAYFARE_DATA_DIR)) {
        fmt::print(
            "The public maps are absent, so a generated countryside stands in for country1024.\n");
    }
    fmt::print(
        "                     guides  -- until 99% move --  then 600 ticks  -- blocked --   peak\n"
        "trial                 ticks  ticks p50 ms p99 ms   p50 ms p99 ms   agents  p99    MiB\n");
    for (const wayfare::Trial& trial : wayfare::trials) {
        if (!chosen.empty() && std::ranges::count(chosen, trial.name) == 0) continue;
        std::fflush(stdout);
        if (fork() == 0) {
            wayfare::run(trial);
            return 0;
        }
        int status = 0;
        if (wait(&status) < 0 || status != 0) return 1;
    }
}
