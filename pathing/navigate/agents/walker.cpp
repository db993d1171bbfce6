#include "pathing/navigate/agents/walker.hpp"

#include "pathing/grid/door_times.hpp"
#include "pathing/guide/flow/flow_directions.hpp"

namespace wayfare::pathing::detail {

int Walker::next_direction(Index index) const {
    if (route_goes_on()) {
        const Waypoint next = (*route)[cursor + 1];
        return next.within ? -1 : direction_of(next.tile() - leg.to.tile());
    }
    const FlowDirections* const directions =
        field != nullptr && leg.to.centred() ? field->directions() : nullptr;
    return directions != nullptr && directions->has_step(index) ? directions->direction(index) : -1;
}

std::optional<Waypoint> Walker::next_waypoint() const {
    if (route_goes_on()) return (*route)[cursor + 1];
    if (field == nullptr) return std::nullopt;
    if (!leg.to.centred()) return leg.to.to_centre();
    const std::optional<Point> tile = field->next(leg.to.tile());
    return tile ? std::optional(Waypoint{*tile}) : std::nullopt;
}

std::optional<Point> Walker::door_ahead(const Grid& grid) const {
    const std::optional<Waypoint> next = grid.has_timed_doors() ? next_waypoint() : std::nullopt;
    return next && meets_timed_door(grid, leg.to.tile(), next->tile()) ? std::optional(next->tile())
                                                                       : std::nullopt;
}

double Walker::wait_to_step(const Grid& grid, Point from, Point to, Time now, double speed) const {
    // One that was pushed off its route rejoins it where that passes nearest.
    constexpr int most_ahead = 8;
    int place = cursor;
    for (int ahead = cursor;
         route != nullptr && ahead <= std::min(cursor + most_ahead, route->last()); ++ahead) {
        if (squared_tiles_apart(route->tile(ahead), to) <
            squared_tiles_apart(route->tile(place), to))
            place = ahead;
    }
    const auto next = [&](Point tile) -> std::optional<Point> {
        if (route != nullptr && place < route->last()) return route->tile(++place);
        return field != nullptr ? field->next(tile) : std::nullopt;
    };
    return wait_at_doors(grid, way_through_doors(grid, from, to, next),
                         static_cast<double>(now) / time_per_second, speed, leg.heading);
}

bool Walker::start_next_leg(const Grid& grid, std::vector<Point>& entered) {
    const bool on_route = route_goes_on();
    // Nearly every leg is a plain step, and a million agents take many.
    const Tiles& tiles = grid.tiles();
    const Index index = tiles.index_of(leg.to.tile());
    const int direction = next_direction(index);
    if (static_cast<unsigned>(direction) < 8 && (tiles.moves[index] >> direction & 1) != 0 &&
        !tiles.is_port(index) && tiles.movement.turn_cost == 0) [[likely]] {
        entered.push_back(leg.to.tile() + steps[direction]);
        leg.step_on(tiles, index, direction);
        cursor += on_route ? 1 : 0;
        return true;
    }

    const std::optional<Waypoint> next = next_waypoint();
    if (!next) return false;
    const std::optional<Leg> next_leg = Leg::between(grid, leg.to, *next, leg.heading);
    if (!next_leg) return false;
    if (next->tile() != leg.to.tile()) entered.push_back(next->tile());
    leg = *next_leg;
    cursor += on_route ? 1 : 0;
    return true;
}

}  // namespace wayfare::pathing::detail
