#include <fmt/format.h>

#include <chrono>

#include "pathing/navigate/navigator.hpp"
#include "tests/bench/simulation/trials.hpp"

namespace wayfare {
namespace {

enum class Crowd : std::uint8_t { marches, crushes, rests };

/// The microseconds for an agent and a tick, on one thread. 10,000 agents start in a square, two
/// tiles apart. In a crush they have packed up against a wall with ten gates in it.
double time_of(Crowd crowd, const pathing::NavigatorSettings& settings) {
    constexpr int rows = 100;
    constexpr int ticks = 300;
    constexpr int wall = 2 * rows + 2;
    pathing::Grid grid(5 * rows, 2 * rows);
    for (int y = 0; crowd == Crowd::crushes && y < grid.height(); y += 20)
        grid.fill({wall, y + 3, 1, 17}, Cost::wall());
    pathing::Navigator navigator(grid, {.settings = settings, .threads = 1});
    for (int number = 0; number < rows * rows; ++number) {
        const Point start{2 * (number % rows), 2 * (number / rows)};
        const pathing::AgentHandle agent = navigator.add({start, 4});
        if (crowd != Crowd::rests) navigator.send(agent, start + Point{3 * rows, 0});
    }
    while (navigator.counts().waiting > 0) navigator.advance({0, 1'000'000});
    const auto run = [&](int count) {
        for (int tick = 0; tick < count; ++tick) navigator.advance({1.0 / 60, 20'000});
    };
    run(crowd == Crowd::crushes ? 2400 : 60);

    const auto began = std::chrono::steady_clock::now();
    run(ticks);
    const std::chrono::duration<double, std::micro> took = std::chrono::steady_clock::now() - began;
    return took.count() / ticks / (rows * rows);
}

void compare(Crowd crowd) {
    const double steering = time_of(crowd, {.steer = true});
    const double by_tiles = time_of(crowd, {.solid = true});
    fmt::print("{:>10.3f}{:>10.3f}{:>8.1f}\n", steering, by_tiles, steering / by_tiles);
}

}  // namespace

Table steering_trials() {
    return {fmt::format("\n{:<19}{:>10}{:>10}{:>8}\n", "us an agent-tick", "steering", "by tiles",
                        "ratio"),
            {{"steer-open", [] { compare(Crowd::marches); }},
             {"steer-crush", [] { compare(Crowd::crushes); }},
             {"steer-rest", [] { compare(Crowd::rests); }}}};
}

}  // namespace wayfare
