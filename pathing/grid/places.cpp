#include "pathing/grid/places.hpp"

#include <cstdlib>
#include <span>
#include <utility>

#include "pathing/grid/regions.hpp"

namespace wayfare::pathing {

std::optional<Point> nearest_open(const Grid& grid, Point tile) {
    if (grid.can_stand_on(tile)) return tile;
    if (grid.cheapest().is_wall()) return std::nullopt;
    // The steps are in order of length, and settle most cases at once.
    for (const Point step : std::span(detail::steps).first(8)) {
        if (grid.extent().contains(tile) && grid.can_stand_on(tile + step)) return tile + step;
    }
    if (grid.tiles().breakables == 0) return grid.regions().nearest_tiles({}, tile).front();
    // The regions take breakable walls for open.
    const Extent map = grid.extent();
    const auto rank = [&](Point other) {
        const Point span = detail::span_between(tile, other);
        return std::pair(std::abs(level_of(other) - level_of(tile)),
                         std::int64_t{span.x} * span.x + std::int64_t{span.y} * span.y);
    };
    std::optional<Point> nearest;
    for (int reach = 4;; reach *= 2) {
        const Point middle = detail::nearest_in(map.bounds(), on_level(tile, 0));
        const Rect near = intersection(Rect{middle.x, middle.y, 1, 1}.grown(reach), map.bounds());
        for (int level = 0; level < map.levels; ++level) {
            for_each_tile(
                intersection(on_level(near, level), grid.tiles().used[level]), [&](Point other) {
                    if (grid.can_stand_on(other) && (!nearest || rank(other) < rank(*nearest)))
                        nearest = other;
                });
        }
        if (near == map.bounds() ||
            (nearest && rank(*nearest) <= std::pair(0, std::int64_t{reach} * reach)))
            return nearest;
    }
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
