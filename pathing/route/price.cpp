#include "pathing/route/price.hpp"

#include <cstddef>

#include "pathing/grid/segment.hpp"

namespace wayfare::pathing {
namespace {

template <typename LegCost>
std::optional<double> price_legs(const Grid& grid, std::span<const Point> path, LegCost leg_cost) {
    if (path.empty() || !grid.is_open(path.front())) return std::nullopt;
    Distance total = 0;
    for (std::size_t i = 1; i < path.size(); ++i) {
        const std::optional<Distance> cost = leg_cost(path[i - 1], path[i]);
        if (!cost) return std::nullopt;
        total += *cost;
    }
    return to_cost(total);
}

}  // namespace

std::optional<double> price_steps(const Grid& grid, std::span<const Point> path) {
    return price_legs(grid, path, [&](Point a, Point b) { return grid.step_cost(a, b); });
}

std::optional<double> price_segments(const Grid& grid, std::span<const Point> corners) {
    return price_legs(grid, corners, [&](Point a, Point b) { return segment_cost(grid, a, b); });
}

}  // namespace wayfare::pathing
