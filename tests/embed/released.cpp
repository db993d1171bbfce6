// A program that was written against release 3f8109c, and must keep working as it is.

#include <array>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <optional>
#include <vector>

#include "pathing/pathing.hpp"

namespace {

using pathing::Cost;
using pathing::Point;

constexpr Point start{3, 10};
constexpr Point goal{60, 40};

void require(bool holds, const char* what) {
    if (holds) return;
    std::cerr << "Broken: " << what << '\n';
    std::_Exit(1);
}

bool same(double a, double b) {
    return std::abs(a - b) < 1e-4;
}

void search(const pathing::Grid& grid, double best) {
    pathing::Guides guides(grid, {.landmark_memory = 1 << 24});
    const pathing::SearchOptions guided{pathing::Algorithm::astar, pathing::Heuristic::landmarks, 1,
                                        pathing::Weighting::constant, false};
    guides.require(guided);
    guides.advance();
    require(guides.ready() && guides.progress() == 1 && guides.memory() > 0, "guides");
    const auto search = pathing::make_search(guides, guided);
    search->start({start, goal, {}, false, pathing::unlimited});
    while (!search->done()) search->advance(100);
    require(same(search->result().cost, best), "a search by slices");
    require(pathing::promise_of(guided, grid.movement()).exact(), "promises");

    for (const auto* name : {"astar", "dijkstra", "bidirectional", "jps", "dstar-lite"}) {
        const pathing::SearchOptions options{*pathing::from_name<pathing::Algorithm>(name)};
        require(!pathing::refusal(options, grid.movement()), name);
        require(same(pathing::find_path(grid, {start, goal}, options).cost, best), name);
    }
    require(static_cast<int>(pathing::Algorithm::automatic) == 9, "the algorithms' numbers");

    pathing::FlowField field(grid, goal);
    field.advance();
    require(field.ready() && field.next(start) && same(*field.cost_from(start), best), "a field");
}

void shape(const pathing::Grid& grid, const pathing::Result& route) {
    require(same(*pathing::price_steps(grid, route.path), route.cost), "pricing");
    const pathing::Curve curve = pathing::smooth(grid, route.path, pathing::Smoothing::line);
    require(*pathing::price_polyline(grid, curve.points) <= route.cost, "smoothing");
    require(pathing::tiles_within(grid, start, 2.5).size() == 5, "a range");

    const std::array<Point, 2> stops{{{50, 32}, {10, 32}}};
    const pathing::WaypointOrder order = pathing::best_order(grid, start, stops, goal);
    require(order.exact && order.via.front() == stops[1], "the order of waypoints");
    const auto search = pathing::make_search(grid);
    require(pathing::route_via(*search, {start, goal}, order.via).cost >= route.cost, "waypoints");
    require(same(pathing::connect(grid, stops).cost, 40), "a network");
}

void play(pathing::Grid& grid) {
    pathing::Scheduler scheduler(grid, {.threads = 2, .guides = {}});
    Point hero = start;
    std::vector<Point> way;
    std::optional<pathing::Ticket> ticket;
    for (int frame = 0; hero != goal; ++frame) {
        if (frame == 20) grid.fill({40, 20, 3, 30}, Cost::wall());
        if (!way.empty() && !grid.step_cost(hero, way.back())) way.clear();
        if (way.empty() && !ticket) {
            ticket = scheduler.request({.from = hero, .to = goal},
                                       {.algorithm = pathing::Algorithm::automatic},
                                       pathing::Priority::urgent);
        }
        scheduler.advance({.work = 5'000});
        if (const auto answer = ticket ? scheduler.take(*ticket) : std::nullopt) {
            require(answer->status == pathing::Status::found, "a scheduled route");
            way.assign(answer->path.rbegin(), answer->path.rend() - 1);
            ticket.reset();
        } else if (!way.empty()) {
            hero = way.back();
            way.pop_back();
        }
    }
    require(scheduler.pending() == 0 && grid.changes_since(grid.version() - 1).size() == 1,
            "the scheduler and the change log");
}

}  // namespace

int main() {
    pathing::Grid grid(64, 64, Cost{2.5});
    grid.fill({.x = 0, .y = 32, .width = 64, .height = 2}, Cost{1});
    grid.set_movement(
        {pathing::Diagonals::strict, pathing::DiagonalLength::sqrt2, pathing::Neighbours::eight});
    const pathing::Result route = pathing::find_path(grid, start, goal);
    require(pathing::name_of(route.status) == "found" && grid.connected(start, goal), "a route");
    search(grid, route.cost);
    shape(grid, route);
    play(grid);
    std::cout << "Unbroken\n";
}
