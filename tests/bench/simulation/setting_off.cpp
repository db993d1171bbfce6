#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "pathing/navigate/navigator.hpp"
#include "pathing/schedule/find_path.hpp"
#include "tests/bench/simulation/brush.hpp"
#include "tests/bench/simulation/trials.hpp"

namespace wayfare {
namespace {

struct Start {
    int side = 0;
    bool cold = false;
    std::optional<int> brush_from{};  ///< The tick of the first dab.
};

struct Trip {
    pathing::AgentHandle agent;
    Point from;
    Point to;
};

std::vector<Trip> send_anywhere(pathing::Navigator& navigator, const pathing::Grid& grid) {
    Random random(1);
    std::vector<Trip> trips;
    while (trips.size() < 10'000) {
        const Point from{random.below(grid.width()), random.below(grid.height())};
        const Point to{random.below(grid.width()), random.below(grid.height())};
        if (from == to || !grid.connected(from, to)) continue;
        trips.push_back({navigator.add({from, 12}), from, to});
        navigator.send(trips.back().agent, to);
    }
    return trips;
}

/// How much more than the best every tenth trip costs, with what has been walked of it.
void print_excess(const pathing::Navigator& navigator, const std::vector<Trip>& trips) {
    const auto search = make_search(navigator.guides(), {pathing::Algorithm::blocks});
    double best = 0;
    double walked = 0;
    double worst = 1;
    for (std::size_t i = 0; i < trips.size(); i += 10) {
        const auto [agent, from, to] = trips[i];
        search->start({from, to});
        search->advance();
        const double cost = navigator.status(agent).cost_paid + navigator.route(agent).cost;
        best += search->result().cost;
        walked += cost;
        worst = std::max(worst, cost / search->result().cost);
    }
    fmt::print("{:>8.2f}%{:>6.1f}%", 100 * (walked / best - 1), 100 * (worst - 1));
}

void set_off(Start start) {
    using Type = pathing::AgentEvent::Type;
    pathing::Grid grid = *Simulation(countryside(start.side)).grid();
    pathing::Navigator navigator(grid);
    const pathing::Frame frame{1.0 / 60, 80'000};
    do {
        navigator.advance({0, start.cold ? 0 : frame.work});
    } while (!start.cold && !navigator.guides().ready());
    const std::vector<Trip> trips = send_anywhere(navigator, grid);

    Brush brush(grid.bounds());
    Histogram waits;
    Histogram blocked;
    std::vector<bool> has_set_off(trips.size());
    std::size_t planned = 0;
    int waiting_at_120 = 0;
    int planning_ticks = 0;
    for (int tick = 0; tick < 600 + start.brush_from.value_or(0); ++tick) {
        if (start.brush_from && tick >= *start.brush_from) {
            const command::Paint dab = brush.dab();
            grid.fill(dab.rects.front(), dab.terrain == "wall" ? Cost::wall() : Cost{1});
        }
        navigator.advance(frame);
        for (const pathing::AgentEvent& event : navigator.events()) {
            if (event.type == Type::planned) ++planned;
            if (event.type == Type::unblocked) blocked.add(std::llround(event.waited * 60));
            if (event.type != Type::set_off || has_set_off[event.agent.index]) continue;
            has_set_off[event.agent.index] = true;
            waits.add(tick);
        }
        if (tick == 120) waiting_at_120 = navigator.counts().waiting;
        if (planned * 100 < trips.size() * 99) planning_ticks = tick + 1;
    }
    fmt::print("{:>6}{:>6}{:>9}{:>10}{:>9}", waits.percentile(0.5), waits.percentile(0.99),
               waiting_at_120, planning_ticks, blocked.percentile(0.99));
    if (!start.brush_from) print_excess(navigator, trips);
    fmt::print("\n");
}

}  // namespace

Table setting_off_trials() {
    Table table{
        "\n                    first wait  waiting  99% have  blocked  over the best\n"
        "10,000 agents         p50   p99   at 120    routes      p99   in all  worst\n"};
    for (const int side : {0, 1024}) {
        const auto add = [&](const char* suffix, Start start) {
            table.trials.emplace_back(fmt::format("off{}{}", side == 0 ? "" : "-gen", suffix),
                                      [start] { set_off(start); });
        };
        add("", {side});
        add("-cold", {side, true});
        add("-cold-brush", {side, true, 0});
        add("-late-brush", {side, false, 400});
    }
    return table;
}

}  // namespace wayfare
