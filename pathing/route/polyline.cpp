#include "pathing/route/polyline.hpp"

#include <algorithm>

#include "pathing/route/surveyor.hpp"

namespace wayfare::pathing {

std::optional<double> price_polyline(const Grid& grid, std::span<const Location> points) {
    const auto on_map = [&](Location place) {
        return place.x >= -0.5 && place.x <= grid.width() - 0.5 && place.y >= -0.5 &&
               place.y <= grid.height() - 0.5;
    };
    if (points.empty() || !std::all_of(points.begin(), points.end(), on_map)) return std::nullopt;
    return detail::Surveyor(grid).price(points);
}

}  // namespace wayfare::pathing
