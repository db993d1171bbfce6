#include "pathing/route/polyline.hpp"

#include <algorithm>

#include <cmath>

#include "pathing/route/surveyor.hpp"

namespace wayfare::pathing {

std::optional<double> price_polyline(const Grid& grid, std::span<const Location> points) {
    const auto on_map = [&](Location place) {
        const int level = static_cast<int>(std::floor(
            std::fmin(std::fmax(place.y + 0.5, 0), grid.extent().all().bottom()) / level_pitch));
        const double row = place.y - level * level_pitch;
        return place.x >= -0.5 && place.x <= grid.width() - 0.5 && row >= -0.5 &&
               row <= grid.height() - 0.5;
    };
    if (points.empty() || !std::all_of(points.begin(), points.end(), on_map)) return std::nullopt;

    const auto tile_of = [](Location place) {
        return Point{static_cast<int>(place.x), static_cast<int>(place.y)};
    };
    const auto is_link = [&](Location from, Location to) {
        return centre_of(tile_of(from)) == from && centre_of(tile_of(to)) == to &&
               detail::link_beats_segment(grid, tile_of(from), tile_of(to));
    };
    detail::Surveyor surveyor(grid);
    double total = 0;
    for (const std::span<const Location> stretch : detail::split_between(points, is_link)) {
        const auto is_elsewhere = [&](Location place) {
            return level_of(place) != level_of(stretch.front());
        };
        if (std::any_of(stretch.begin(), stretch.end(), is_elsewhere)) return std::nullopt;
        const std::optional<double> cost = surveyor.price(stretch);
        if (!cost) return std::nullopt;
        total += *cost;
        if (const std::size_t first = stretch.data() - points.data(); first > 0)
            total += to_cost(*grid.step_cost(tile_of(points[first - 1]), tile_of(points[first])));
    }
    return total;
}

}  // namespace wayfare::pathing
