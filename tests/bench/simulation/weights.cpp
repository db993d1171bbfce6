#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/sim/simulation.hpp"
#include "tests/bench/simulation/trials.hpp"

namespace wayfare {
namespace {

/// With no `weight`, the slider is dragged from 0 to 5 and back every four seconds.
void run_with_weight(std::optional<double> weight, pathing::Smoothing smoothing) {
    constexpr int agents = 5000;
    Scene scene = countryside(1024);
    scene.settings.search.weight = weight.value_or(1);
    scene.settings.smoothing = smoothing;
    Simulation simulation(std::move(scene));
    simulation.apply(command::Spawn{.count = agents, .roam = Roaming::anywhere, .seed = 1});

    std::vector<double> first_costs(agents);
    int most_waiting = 0;
    std::optional<int> start_ticks;
    for (int tick = 0; tick < 1200; ++tick) {
        if (!weight) simulation.apply(command::Set{{"weight", std::abs(tick % 240 - 120) / 24.0}});
        simulation.tick();
        const int waiting = simulation.statistics().last_tick.agents.waiting;
        if (!start_ticks && waiting * 100 <= agents) start_ticks = tick + 1;
        if (start_ticks) most_waiting = std::max(most_waiting, waiting);
        for (AgentId id = 0; id < agents && tick % 10 == 9; ++id) {
            if (first_costs[id] > 0) continue;
            if (const auto plans = simulation.plans_of(id); !plans.empty())
                first_costs[id] = plans.front().cost;
        }
    }
    double total = 0;
    for (const double cost : first_costs) total += cost;
    const Histogram& times = simulation.statistics().tick_microseconds;
    fmt::print("{:>7}{:>9}{:>8}{:>11.0f}{:>8.2f}{:>7.2f}\n", start_ticks.value_or(-1), most_waiting,
               simulation.statistics().last_tick.agents.waiting, total / agents,
               static_cast<double>(times.percentile(0.5)) / 1000,
               static_cast<double>(times.percentile(0.99)) / 1000);
}

}  // namespace

Table weight_trials() {
    Table table{
        "                   99% move  -- waiting --  mean first  -- 1200 ticks\n"
        "5,000 roaming       at tick  most since  end  route cost  p50 ms p99 ms\n"};
    for (const auto smoothing : {pathing::Smoothing::none, pathing::Smoothing::bspline}) {
        const char* const suffix = smoothing == pathing::Smoothing::none ? "" : "-curves";
        for (const double weight : {0.0, 0.5, 1.0, 1.01, 1.5, 3.0, 5.0}) {
            table.trials.emplace_back(fmt::format("weight-{}{}", weight, suffix),
                                      [=] { run_with_weight(weight, smoothing); });
        }
        table.trials.emplace_back(fmt::format("weight-drag{}", suffix),
                                  [=] { run_with_weight(std::nullopt, smoothing); });
    }
    return table;
}

}  // namespace wayfare
