#include "pathing/route/price.hpp"

#include <cstddef>

#include <numeric>
#include "pathing/grid/segment.hpp"
#include "pathing/route/surveyor.hpp"
#include "pathing/search/turns.hpp"

namespace wayfare::pathing {
namespace {

template <typename LegCost>
std::optional<Distance> price_legs(const Grid& grid, std::span<const Point> path,
                                   LegCost leg_cost) {
    if (path.empty() || !grid.is_open(path.front())) return std::nullopt;
    Distance total = 0;
    for (std::size_t i = 1; i < path.size(); ++i) {
        const std::optional<Distance> cost = leg_cost(path[i - 1], path[i]);
        if (!cost) return std::nullopt;
        total += *cost;
    }
    return total;
}

}  // namespace

std::optional<double> price_steps(const Grid& grid, std::span<const Point> path) {
    const auto cost =
        price_legs(grid, path, [&](Point a, Point b) { return grid.step_cost(a, b); });
    return cost ? std::optional(to_cost(*cost + detail::cost_of_turns(grid, path))) : std::nullopt;
}

std::optional<double> price_segments(const Grid& grid, std::span<const Point> corners) {
    const auto cost = price_legs(grid, corners, [&](Point a, Point b) {
        return detail::link_beats_segment(grid, a, b) ? grid.step_cost(a, b)
                                                      : segment_cost(grid, a, b);
    });
    return cost ? std::optional(to_cost(*cost)) : std::nullopt;
}

int count_turns(const Grid& grid, std::span<const Point> path) {
    int turns = 0;
    Point heading;
    for (std::size_t i = 1; i < path.size(); ++i) {
        const Point span = path[i] - path[i - 1];
        if (span == Point{} || grid.takes_link(path[i - 1], path[i])) continue;
        const int repeats = std::gcd(span.x, span.y);
        const Point direction{span.x / repeats, span.y / repeats};
        if (heading != Point{} && direction != heading) ++turns;
        heading = direction;
    }
    return turns;
}

}  // namespace wayfare::pathing
