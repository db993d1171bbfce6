#include "pathing/navigate/agents/walker.hpp"

#include <algorithm>

#include "pathing/grid/door_times.hpp"

namespace wayfare::pathing::detail {

std::optional<Point> Walker::door_ahead(const Grid& grid) const {
    const std::optional<Waypoint> next =
        grid.has_timed_doors() ? corridor.after(leg.to) : std::nullopt;
    return next && meets_timed_door(grid, tile(), next->tile()) ? std::optional(next->tile())
                                                                : std::nullopt;
}

double Walker::wait_to_step(const Grid& grid, Point from, Point to, Time now, double speed) const {
    // It may have been pushed off its route, and only be stepping to a tile beside it.
    constexpr int most_skipped = 64;
    Corridor ahead = corridor;
    keeps_to_route() ? ahead.advance() : ahead.move_to(grid, to, most_skipped);
    // Unless its corridor leads through that door, it cannot know that it would be out in time.
    const auto is_door_near = [&](Point tile) {
        return is_in_timed_door(grid, tile) && squared_tiles_apart(tile, to) <= 8;
    };
    const Route* const route = corridor.route();
    const Waypoint here = route != nullptr ? (*route)[corridor.cursor()] : Waypoint{from};
    if (!keeps_to_route() && is_in_timed_door(grid, to) && !is_in_timed_door(grid, from) &&
        !is_door_near(target) &&
        std::ranges::none_of(corridor.tiles_from(here, most_skipped), is_door_near))
        return endless_wait;
    const auto next = [&](Point tile) {
        const std::optional<Waypoint> waypoint = ahead.after({tile});
        ahead.advance();
        return waypoint ? std::optional(waypoint->tile()) : std::nullopt;
    };
    return wait_at_doors(grid, way_through_doors(grid, from, to, next), seconds_of(now), speed,
                         leg.heading);
}

bool Walker::start_next_leg(const Grid& grid, std::vector<Point>& entered) {
    // Nearly every leg is a plain step, and a million agents take many.
    const Tiles& tiles = grid.tiles();
    const Index index = tiles.index_of(tile());
    const int direction = corridor.direction_after(leg.to, index);
    if (static_cast<unsigned>(direction) < 8 && (tiles.moves[index] >> direction & 1) != 0 &&
        !tiles.is_port(index) && tiles.movement.turn_cost == 0) [[likely]] {
        entered.push_back(tile() + steps[direction]);
        leg.step_on(tiles, index, direction);
        if (!tiles.surcharges.empty()) detours -= leg.surcharge(grid);
        corridor.advance();
        return true;
    }

    const std::optional<Waypoint> next = corridor.after(leg.to);
    if (!next) return false;
    const std::optional<Leg> next_leg = Leg::between(grid, leg.to, *next, leg.heading);
    if (!next_leg) return false;
    if (next->tile() != tile()) entered.push_back(next->tile());
    leg = *next_leg;
    detours -= leg.surcharge(grid);
    corridor.advance();
    return true;
}

}  // namespace wayfare::pathing::detail
