#include "tests/support/reference.hpp"

#include <cmath>
#include <functional>
#include <queue>
#include <utility>

namespace wayfare::support {

using namespace pathing;

double reference_step(const Grid& grid, Point from, Point to) {
    if (!grid.is_open(from) || !grid.is_open(to)) return no_route;
    const Movement movement = grid.movement();
    const double ends = grid.cost(from).value() + grid.cost(to).value();
    const int across = std::abs(to.x - from.x);
    const int down = std::abs(to.y - from.y);
    if (across + down == 1) return ends / 2;
    if (movement.neighbours == Neighbours::four || movement.diagonals == Diagonals::never) {
        return no_route;
    }
    bool body_clear = true;
    if (grid.body_width() > 1) {
        for_each_tile(enclosing(grid.body_at(from), grid.body_at(to)),
                      [&](Point tile) { body_clear &= !grid.ground(tile).is_wall(); });
    }
    if (!body_clear) return no_route;
    if (across == 1 && down == 1) {
        const bool one = grid.is_open({from.x, to.y});
        const bool other = grid.is_open({to.x, from.y});
        if (movement.diagonals == Diagonals::strict && !(one && other)) return no_route;
        if (movement.diagonals == Diagonals::loose && !(one || other)) return no_route;
        return ends / 2 * (movement.diagonal_length == DiagonalLength::sqrt2 ? std::sqrt(2) : 1.4);
    }
    if (across * down != 2 || movement.neighbours != Neighbours::sixteen) return no_route;
    const Point middle{(from.x + to.x) / 2, (from.y + to.y) / 2};
    const Point beside = middle + (across == 2 ? Point{0, 1} : Point{1, 0});
    if (!grid.is_open(middle) || !grid.is_open(beside)) return no_route;
    return (ends + grid.cost(middle).value() + grid.cost(beside).value()) / 4 * std::sqrt(5);
}

double reference_price(const Grid& grid, std::span<const Point> path) {
    if (path.empty() || !grid.is_open(path.front())) return no_route;
    double total = 0;
    for (std::size_t i = 1; i < path.size(); ++i)
        total += reference_step(grid, path[i - 1], path[i]);
    return total;
}

std::vector<double> reference_costs(const Grid& grid, Point from) {
    std::vector<double> best(grid.bounds().area(), no_route);
    const auto best_at = [&](Point tile) -> double& {
        return best[tile.y * grid.width() + tile.x];
    };
    using Entry = std::pair<double, Point>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    if (grid.is_open(from)) open.emplace(best_at(from) = 0, from);
    const int reach = grid.movement().neighbours == Neighbours::sixteen ? 2 : 1;
    while (!open.empty()) {
        const double cost = open.top().first;
        const Point tile = open.top().second;
        open.pop();
        if (cost > best_at(tile)) continue;
        const Rect around = intersection(Rect{tile.x, tile.y, 1, 1}.grown(reach), grid.bounds());
        for_each_tile(around, [&](Point next) {
            if (best_at(next) <= cost) return;
            const double through = cost + reference_step(grid, tile, next);
            if (through < best_at(next)) open.emplace(best_at(next) = through, next);
        });
    }
    return best;
}

double reference_cost(const Grid& grid, Point from, Point to) {
    if (!grid.is_open(to)) return no_route;
    return reference_costs(grid, from)[to.y * grid.width() + to.x];
}

}  // namespace wayfare::support
