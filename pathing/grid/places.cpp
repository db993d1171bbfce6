#include "pathing/grid/places.hpp"

#include <span>

#include "pathing/grid/regions.hpp"

namespace wayfare::pathing {

std::optional<Point> nearest_open(const Grid& grid, Point tile) {
    if (grid.is_open(tile)) return tile;
    if (grid.cheapest().is_wall()) return std::nullopt;
    // The steps are in order of length, and settle most cases at once.
    for (const Point step : std::span(detail::steps).first(8)) {
        if (grid.extent().contains(tile) && grid.is_open(tile + step)) return tile + step;
    }
    return grid.regions().nearest_tiles({}, tile).front();
}

std::optional<Point> pick_open_tile(const Grid& grid, std::uint64_t lot,
                                    std::optional<Point> from) {
    if (from ? !grid.is_open(*from) : grid.cheapest().is_wall()) return std::nullopt;
    const detail::Regions& regions = grid.regions();
    const auto reach = from ? regions.reach_of(regions.region_of(*from)) : detail::Regions::Set{};
    const auto count = static_cast<std::uint64_t>(regions.size_of(reach));
    return regions.tile_of(reach, static_cast<std::int64_t>(lot % count));
}

}  // namespace wayfare::pathing
