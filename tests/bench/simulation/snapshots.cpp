#include <fmt/format.h>

#include <chrono>
#include <functional>
#include <stdexcept>

#include "engine/sim/packing.hpp"
#include "engine/sim/simulation.hpp"
#include "pathing/stage/stage.hpp"
#include "tests/bench/simulation/trials.hpp"

namespace wayfare {
namespace {

/// Adds the milliseconds that a job takes to `total`.
void add_time(double& total, const std::function<void()>& job) {
    const auto began = std::chrono::steady_clock::now();
    job();
    total +=
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count();
}

/// Eight frames under a brush are played, rolled back and played again.
void roll_back(int side, int agents, bool solid) {
    constexpr int rounds = 20;
    constexpr int frames = 8;
    Scene scene = countryside(side);
    scene.settings.solid = solid;
    Simulation simulation(scene, 1);
    simulation.apply(command::Spawn{.count = agents});
    pathing::Stage stage(pack_of(simulation.scene()), 2);
    for (int frame = 0; frame < 600; ++frame) stage.advance(1.0 / 60);

    double playing = 0;
    double saving = 0;
    double restoring = 0;
    std::string saved;
    for (int round = 0; round < rounds; ++round) {
        const auto play = [&] {
            for (int frame = 0; frame < frames; ++frame) {
                stage.kind(0).grid->fill({round * frames + frame, 100, 3, 3}, Cost{7});
                stage.advance(1.0 / 60);
            }
        };
        add_time(saving, [&] { saved = stage.snapshot(); });
        play();
        const std::string first = stage.snapshot();
        add_time(restoring, [&] { static_cast<void>(stage.restore(saved)); });
        add_time(playing, play);
        if (stage.snapshot() != first) throw std::logic_error("it went otherwise after a rollback");
    }
    double loading = 0;
    pathing::Stage other({.kinds = {{.grid = std::make_shared<pathing::Grid>(1, 1)}}}, 2);
    add_time(loading, [&] { static_cast<void>(other.restore(saved)); });
    fmt::print("{:>8.2f}{:>10.1f}{:>10.1f}{:>8.0f}{:>8}{:>10}\n", playing / rounds / frames,
               saving / rounds, restoring / rounds, loading, saved.size() / 1000,
               stage.snapshot(pathing::Plans::dropped).size() / 1000);
}

}  // namespace

Table snapshot_trials() {
    return {fmt::format("\n{:<19}{:>8}{:>10}{:>10}{:>8}{:>8}{:>10}\n", "ms, then kB", "frame",
                        "snapshot", "rollback", "load", "size", "no plans"),
            {{"snapshot-256", [] { roll_back(256, 500, false); }},
             {"snapshot-256-solid", [] { roll_back(256, 500, true); }},
             {"snapshot-1024", [] { roll_back(0, 10'000, false); }}}};
}

}  // namespace wayfare
