#include "engine/study/lines.hpp"

#include <algorithm>
#include <array>

#include "pathing/route/price.hpp"

namespace wayfare {

std::vector<Location> line_through(std::span<const Point> tiles) {
    std::vector<Location> line(tiles.size());
    std::ranges::transform(tiles, line.begin(), pathing::centre_of);
    return line;
}

std::vector<Crossing> crossings_of(std::span<const Location> line, const pathing::Grid& grid) {
    std::vector<Crossing> crossings;
    for (std::size_t i = 1; i < line.size(); ++i) {
        if (level_of(line[i - 1]) != level_of(line[i]) || link_cost(grid, line[i - 1], line[i]))
            continue;
        pathing::append_crossings(line[i - 1], line[i], crossings);
    }
    return crossings;
}

std::optional<Point> centred_on(Location place) {
    const Point tile{static_cast<int>(place.x), static_cast<int>(place.y)};
    return centre_of(tile) == place ? std::optional(tile) : std::nullopt;
}

std::optional<double> link_cost(const pathing::Grid& grid, Location from, Location to) {
    const std::optional<Point> start = centred_on(from);
    const std::optional<Point> end = centred_on(to);
    if (!start || !end || !grid.takes_link(*start, *end)) return std::nullopt;
    return pathing::price_segments(grid, std::array{*start, *end});
}

}  // namespace wayfare
