#include "tests/support/reference.hpp"

#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <numbers>
#include <queue>
#include <tuple>
#include <utility>

namespace wayfare::support {

using namespace pathing;

namespace {

bool is_against(const Grid& grid, Point tile, Point step) {
    constexpr std::array<Point, 5> ways{{{0, 0}, {0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
    const Point way = ways.at(static_cast<std::size_t>(grid.one_way(tile)));
    return way.x * step.x + way.y * step.y < 0;
}

bool is_solid(const Grid& grid, Point tile) {
    return grid.ground(tile).is_wall() || std::ranges::any_of(grid.doors(), [&](const Door& door) {
               return !door.open && door.area.contains(tile);
           });
}

/// Whether a body could be there with nothing broken first.
bool is_clear(const Grid& grid, Point tile) {
    bool clear = grid.is_open(tile);
    if (!grid.has_timed_doors()) return clear;
    for_each_tile(grid.body_at(tile),
                  [&](Point covered) { clear = clear && !is_solid(grid, covered); });
    return clear;
}

double by_ground(const Grid& grid, Point from, Point to) {
    if (!grid.is_open(from) || !grid.is_open(to) || level_of(from) != level_of(to)) return no_route;
    if (is_against(grid, from, to - from) || is_against(grid, to, to - from)) return no_route;
    const Movement movement = grid.movement();
    const double ends = grid.cost(from).value() + grid.cost(to).value();
    const int across = std::abs(to.x - from.x);
    const int down = std::abs(to.y - from.y);
    if (across > 2 || down > 2) return no_route;
    bool body_clear = true;
    if (grid.body_width() > 1) {
        for_each_tile(enclosing(grid.body_at(from), grid.body_at(to)), [&](Point tile) {
            body_clear &= (!is_solid(grid, tile) || grid.break_cost(tile) > 0) &&
                          !is_against(grid, tile, to - from);
        });
    }
    if (!body_clear) return no_route;
    if (across + down == 1) return ends / 2;
    if (movement.neighbours == Neighbours::four || movement.diagonals == Diagonals::never) {
        return no_route;
    }
    if (across == 1 && down == 1) {
        const bool one = is_clear(grid, {from.x, to.y});
        const bool other = is_clear(grid, {to.x, from.y});
        if ((movement.diagonals == Diagonals::strict || grid.body_width() > 1) && !(one && other))
            return no_route;
        if (movement.diagonals == Diagonals::loose && !(one || other)) return no_route;
        return ends / 2 * (movement.diagonal_length == DiagonalLength::sqrt2 ? std::sqrt(2) : 1.4);
    }
    if (across * down != 2 || movement.neighbours != Neighbours::sixteen) return no_route;
    const Point middle{(from.x + to.x) / 2, (from.y + to.y) / 2};
    const Point beside = middle + (across == 2 ? Point{0, 1} : Point{1, 0});
    std::vector<Point> passed{from, middle, beside, to};
    if (grid.body_width() > 1) passed.insert(passed.end(), {{from.x, to.y}, {to.x, from.y}});
    if (!std::ranges::all_of(passed, [&](Point tile) { return is_clear(grid, tile); }))
        return no_route;
    if (is_against(grid, middle, to - from) || is_against(grid, beside, to - from)) return no_route;
    return (ends + grid.cost(middle).value() + grid.cost(beside).value()) / 4 * std::sqrt(5);
}

double by_link(const Grid& grid, Point from, Point to) {
    double least = no_route;
    for (const Link& link : grid.links()) {
        if ((link.from == from && link.to == to) ||
            (!link.one_way && link.from == to && link.to == from))
            least = std::min(least, link.cost);
    }
    return least < no_route && grid.is_open(from) && grid.is_open(to) ? least : no_route;
}

struct Move {
    double cost;
    Point heading;
};

/// `heading` is 0,0 before the first step, and wherever turns are free.
Move move(const Grid& grid, Point from, Point to, Point heading) {
    const double ground = by_ground(grid, from, to);
    const double link = by_link(grid, from, to);
    if (link < ground - 1e-9 || grid.movement().turn_cost == 0)
        return {std::min(link, ground), heading};
    const Point step = to - from;
    const double angle = std::atan2(std::abs(heading.x * step.y - heading.y * step.x),
                                    heading.x * step.x + heading.y * step.y);
    // The library rounds angles to hundredths of 45 degrees.
    return {ground + grid.movement().turn_cost * std::round(400 * angle / std::numbers::pi) / 100,
            step};
}

}  // namespace

double reference_step(const Grid& grid, Point from, Point to) {
    return std::min(by_ground(grid, from, to), by_link(grid, from, to));
}

double reference_price(const Grid& grid, std::span<const Point> path) {
    if (path.empty() || !grid.is_open(path.front())) return no_route;
    Move total{0, {}};
    for (std::size_t i = 1; i < path.size() && total.cost < no_route; ++i) {
        const Move next = move(grid, path[i - 1], path[i], total.heading);
        total = {total.cost + next.cost, next.heading};
    }
    return total.cost;
}

std::vector<double> reference_costs(const Grid& grid, Point from) {
    const Extent map = grid.extent();
    const std::size_t headings = grid.movement().turn_cost > 0 ? 25 : 1;
    std::vector<double> best(map.area(), no_route);
    std::vector<double> by_heading(map.area() * headings, no_route);
    const auto best_at = [&](Point tile, Point heading) -> double& {
        return by_heading[map.number_of(tile) * headings + (heading.y * 5 + heading.x + 25) % 25];
    };
    std::multimap<Point, Point> linked;
    for (const Link& link : grid.links())
        linked.insert({{link.from, link.to}, {link.to, link.from}});

    using Entry = std::tuple<double, Point, Point>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    if (grid.is_open(from)) open.emplace(best_at(from, {}) = 0, from, Point{});
    const int reach = grid.movement().neighbours == Neighbours::sixteen ? 2 : 1;
    while (!open.empty()) {
        const double cost = std::get<0>(open.top());
        const Point tile = std::get<1>(open.top());
        const Point heading = std::get<2>(open.top());
        open.pop();
        if (cost > best_at(tile, heading)) continue;
        best[map.number_of(tile)] = std::min(best[map.number_of(tile)], cost);
        const auto relax = [&](Point next) {
            if (headings == 1 && best_at(next, {}) <= cost) return;
            const Move made = move(grid, tile, next, heading);
            if (made.cost < no_route && cost + made.cost < best_at(next, made.heading))
                open.emplace(best_at(next, made.heading) = cost + made.cost, next, made.heading);
        };
        for_each_tile(
            intersection(Rect{tile.x, tile.y, 1, 1}.grown(reach), map.bounds(level_of(tile))),
            relax);
        for (auto [link, end] = linked.equal_range(tile); link != end; ++link) relax(link->second);
    }
    return best;
}

double reference_cost(const Grid& grid, Point from, Point to) {
    if (!grid.is_open(to)) return no_route;
    return reference_costs(grid, from)[grid.extent().number_of(to)];
}

}  // namespace wayfare::support
