#include "pathing/route/price.hpp"

#include <cstddef>

#include <numeric>

#include "pathing/grid/segment.hpp"
#include "pathing/grid/walk.hpp"
#include "pathing/route/surveyor.hpp"
#include "pathing/search/turns.hpp"

namespace wayfare::pathing {

std::optional<double> price_steps(const Grid& grid, std::span<const Point> path) {
    if (path.empty() || !grid.is_open(path.front())) return std::nullopt;
    const detail::Walk walked = detail::walk_steps(grid, path);
    if (walked.places < path.size()) return std::nullopt;
    return to_cost(walked.cost + detail::cost_of_turns(grid, path));
}

std::optional<double> price_segments(const Grid& grid, std::span<const Point> corners) {
    if (corners.empty() || !grid.is_open(corners.front())) return std::nullopt;
    Distance total = 0;
    for (std::size_t i = 1; i < corners.size(); ++i) {
        const Point from = corners[i - 1];
        const Point to = corners[i];
        const std::optional<Distance> cost = detail::link_beats_segment(grid, from, to)
                                                 ? grid.step_cost(from, to)
                                                 : segment_cost(grid, from, to);
        if (!cost) return std::nullopt;
        total += *cost;
    }
    return to_cost(total);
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
