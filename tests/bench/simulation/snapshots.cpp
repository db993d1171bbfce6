#include <fmt/format.h>
#include <malloc.h>

#include <array>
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

double megabytes_in_use() {
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

constexpr int frames = 8;

void play_under_a_brush(pathing::Stage& stage, int frame) {
    stage.kind(0).grid->fill({frame, 100, 3, 3}, Cost{7});
    stage.advance(1.0 / 60);
}

/// Eight frames are played with a checkpoint before each, rewound and played again.
void rewind_rounds(pathing::Stage& stage, int rounds) {
    double playing = 0;
    double taking = 0;
    double rewinding = 0;
    double hashing = 0;
    // The first checkpoint has nothing to share.
    std::array<pathing::Checkpoint, frames> ring{stage.checkpoint()};
    for (int round = 0; round < rounds; ++round) {
        std::array<std::uint64_t, frames> hashes{};
        for (int frame = 0; frame < frames; ++frame) {
            add_time(taking, [&] { ring[frame] = stage.checkpoint(); });
            add_time(playing, [&] { play_under_a_brush(stage, round * frames + frame); });
            add_time(hashing, [&] { hashes[frame] = stage.state_hash(); });
        }
        add_time(rewinding, [&] { stage.rewind(ring.front()); });
        for (int frame = 0; frame < frames; ++frame) {
            play_under_a_brush(stage, round * frames + frame);
            if (stage.state_hash() != hashes[frame])
                throw std::logic_error("it went otherwise after a rewind");
        }
    }
    const double with_ring = megabytes_in_use();
    ring = {};
    fmt::print("{:>7.2f}{:>7.2f}{:>7.2f}{:>7.2f}{:>7.0f}", playing / rounds / frames,
               taking / rounds / frames, rewinding / rounds, hashing / rounds / frames,
               with_ring - megabytes_in_use());
}

/// The same with a snapshot before every eight.
void restore_rounds(pathing::Stage& stage, int first_round, int rounds) {
    double saving = 0;
    double restoring = 0;
    std::string saved;
    for (int round = first_round; round < first_round + rounds; ++round) {
        const auto play = [&] {
            for (int frame = 0; frame < frames; ++frame)
                play_under_a_brush(stage, round * frames + frame);
        };
        add_time(saving, [&] { saved = stage.snapshot(); });
        play();
        const std::string first = stage.snapshot();
        add_time(restoring, [&] { static_cast<void>(stage.restore(saved)); });
        play();
        if (stage.snapshot() != first) throw std::logic_error("it went otherwise after a restore");
    }
    double loading = 0;
    pathing::Stage other({.kinds = {{.grid = std::make_shared<pathing::Grid>(1, 1)}}}, 2);
    add_time(loading, [&] { static_cast<void>(other.restore(saved)); });
    const auto megabytes = [](const std::string& bytes) {
        return static_cast<double>(bytes.size()) / 1e6;
    };
    fmt::print("{:>10.1f}{:>8.1f}{:>7.0f}{:>7.1f}{:>9.2f}\n", saving / rounds, restoring / rounds,
               loading, megabytes(saved), megabytes(stage.snapshot(pathing::Plans::dropped)));
}

enum class Bodies { plain, solid, steering };

void roll_back(int side, int agents, Bodies bodies) {
    constexpr int rounds = 20;
    Scene scene = countryside(side);
    scene.settings.solid = bodies == Bodies::solid;
    scene.settings.steer = bodies == Bodies::steering;
    Simulation simulation(scene, 1);
    simulation.apply(command::Spawn{.count = agents});
    pathing::Stage stage(pack_of(simulation.scene()), 2);
    for (int frame = 0; frame < 600; ++frame) stage.advance(1.0 / 60);
    rewind_rounds(stage, rounds);
    restore_rounds(stage, rounds, rounds / 4);
}

}  // namespace

Table snapshot_trials() {
    return {fmt::format("\n{:<19}{:>7}{:>7}{:>7}{:>7}{:>7}{:>10}{:>8}{:>7}{:>7}{:>9}\n",
                        "ms, and MB", "frame", "take", "rewind", "hash", "ring", "snapshot",
                        "restore", "load", "size", "no plans"),
            {{"snapshot-256", [] { roll_back(256, 2000, Bodies::plain); }},
             {"snapshot-256-solid", [] { roll_back(256, 2000, Bodies::solid); }},
             {"snapshot-256-steer", [] { roll_back(256, 2000, Bodies::steering); }},
             {"snapshot-1024", [] { roll_back(0, 10'000, Bodies::plain); }},
             {"snapshot-1024-solid", [] { roll_back(0, 10'000, Bodies::solid); }}}};
}

}  // namespace wayfare
