#include "pathing/route/surveyor.hpp"

#include <cmath>
#include <cstdlib>

#include "pathing/grid/tiles.hpp"

namespace wayfare::pathing::detail {
namespace {

Point tile_at(Location place) {
    return {static_cast<int>(std::lround(place.x)), static_cast<int>(std::lround(place.y))};
}

}  // namespace

bool link_beats_segment(const Grid& grid, Point from, Point to) {
    if (!grid.takes_link(from, to)) return false;
    const std::optional<Distance> straight = segment_cost(grid, from, to);
    return !straight || straight > grid.step_cost(from, to);
}

bool Surveyor::meets_timed_door(std::span<const Location> points) {
    if (!grid_.has_timed_doors()) return false;
    cross(points);
    for (std::size_t i = 1; i < points.size(); ++i) {
        if (!keeps_out_of_timed_doors(grid_, points[i - 1], points[i])) return true;
    }
    return false;
}

void Surveyor::cross(std::span<const Location> points) {
    crossings_.clear();
    for (std::size_t i = 1; i < points.size(); ++i) {
        append_crossings(points[i - 1], points[i], crossings_);
    }
    meter_.spend(work_per_segment * std::ssize(points) +
                 work_per_crossing * std::ssize(crossings_));
}

std::optional<Distance> Surveyor::price(Point from, Point to) {
    if (!grid_.is_open(from) || !grid_.is_open(to)) return std::nullopt;
    meter_.spend(work_per_segment +
                 work_per_tile * (std::abs(to.x - from.x) + std::abs(to.y - from.y)));
    if (const auto step = grid_.tiles().step_between(from, to)) return step;
    return segment_cost(grid_, from, to);
}

std::optional<double> Surveyor::price(std::span<const Location> points) {
    cross(points);
    Point last = crossings_.empty() ? tile_at(points.front()) : crossings_.front().tile;
    if (!grid_.is_open(last)) return std::nullopt;
    for (std::size_t i = 0; grid_.body_width() > 1 && i < points.size(); ++i) {
        if (!body_fits_along(grid_, points[i == 0 ? 0 : i - 1], points[i])) return std::nullopt;
    }
    for (std::size_t i = 1; grid_.tiles().arrows > 0 && i < points.size(); ++i) {
        if (!keeps_to_arrows(grid_, points[i - 1], points[i])) return std::nullopt;
    }
    double cost = 0;
    for (const Crossing& crossing : crossings_) {
        if (crossing.tile != last && !grid_.tiles().step_between(last, crossing.tile))
            return std::nullopt;
        last = crossing.tile;
        cost += crossing.length * grid_.cost(last).value();
    }
    return cost;
}

}  // namespace wayfare::pathing::detail
