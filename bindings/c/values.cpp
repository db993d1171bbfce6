#include "bindings/c/values.hpp"

#include "pathing/navigate/world_scale.hpp"

namespace wayfare::pathing::detail::c {

Handles<Grid>& grids() {
    static Handles<Grid> all("grid");
    return all;
}

Cost cost_of(double cost) {
    return cost == WAYFARE_WALL ? Cost::wall() : Cost{cost};
}

Point point_of(const wayfare_place& place) {
    constexpr int margin = level_pitch / 4;
    if (place.level < 0 || place.level >= max_levels || std::min(place.x, place.y) < -margin ||
        std::max(place.x, place.y) >= level_pitch - margin)
        throw std::invalid_argument(std::to_string(place.x) + "," + std::to_string(place.y) + "," +
                                    std::to_string(place.level) + " is off the map");
    return Place{place.x, place.y, place.level};
}

std::vector<Point> points_of(const wayfare_place* places, std::size_t count) {
    return take_list(places, count, point_of);
}

wayfare_place c_place(Point tile) {
    const auto [x, y, level] = place_of(tile);
    return {x, y, level};
}

Location location_of(const wayfare_position& position) {
    return location_on_level(position.x, position.y, position.level);
}

wayfare_position c_position(Location at) {
    return {at.x, on_level(at, 0).y, level_of(at), 0};
}

Rect rect_of(const wayfare_rect& area) {
    const Point corner = point_of({area.x, area.y, area.level});
    return {corner.x, corner.y, area.width, area.height};
}

Rect part_on(const Grid& grid, const wayfare_rect& area) {
    return detail::part_on(grid, {area.x, area.y, area.width, area.height}, area.level);
}

wayfare_rect c_rect(Rect area) {
    return {area.x, on_level(area, 0).y, area.width, area.height, level_of(area)};
}

Goal goal_of(const wayfare_goal& goal) {
    return detail::goal_of(take_list(goal.parts, goal.count, rect_of), goal.range, goal.sight != 0);
}

}  // namespace wayfare::pathing::detail::c

using namespace wayfare::pathing;
using namespace wayfare::pathing::detail::c;

namespace {

WorldScale scale_of(const wayfare_scale* given) {
    const wayfare_scale& scale = needed(given);
    return {{scale.origin.x, scale.origin.y}, scale.tile_width, scale.tile_height};
}

}  // namespace

wayfare_status wayfare_scale_to_map(const wayfare_scale* scale, const wayfare_vector* world,
                                    int32_t level, wayfare_position* position) {
    return guarded([&] {
        const Location at = scale_of(scale).to_map({needed(world).x, world->y});
        needed(position) = {at.x, at.y, level, 0};
    });
}

wayfare_status wayfare_scale_to_world(const wayfare_scale* scale, const wayfare_position* position,
                                      wayfare_vector* world) {
    return guarded([&] {
        const Location at = scale_of(scale).to_world(location_of(needed(position)));
        needed(world) = {at.x, at.y};
    });
}

wayfare_status wayfare_scale_tile_at(const wayfare_scale* scale, const wayfare_vector* world,
                                     int32_t level, wayfare_place* tile) {
    return guarded([&] {
        const Point at = scale_of(scale).tile_at({needed(world).x, world->y});
        needed(tile) = {at.x, at.y, level};
    });
}
