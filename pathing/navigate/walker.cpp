#include "pathing/navigate/walker.hpp"

#include "pathing/guide/flow/arrows.hpp"

namespace wayfare::pathing::detail {

int Walker::next_direction(Index index) const {
    if (route_goes_on()) {
        const Waypoint next = (*route)[cursor + 1];
        return next.within ? -1 : direction_of(next.tile() - leg.to.tile());
    }
    const Arrows* const arrows = field != nullptr && leg.to.centred() ? field->arrows() : nullptr;
    return arrows != nullptr && arrows->has_arrow(index) ? arrows->direction(index) : -1;
}

bool Walker::start_next_leg(const Grid& grid, std::vector<Point>& entered) {
    const bool on_route = route_goes_on();
    // Nearly every leg is a plain step, and a million agents take many.
    const Tiles& tiles = grid.tiles();
    const Index index = tiles.index_of(leg.to.tile());
    const int direction = next_direction(index);
    if (static_cast<unsigned>(direction) < 8 && (tiles.moves[index] >> direction & 1) != 0)
        [[likely]] {
        entered.push_back(leg.to.tile() + steps[direction]);
        leg.step_on(tiles, index, direction);
        cursor += on_route ? 1 : 0;
        return true;
    }

    Waypoint next = on_route ? (*route)[cursor + 1] : leg.to.to_centre();
    if (!on_route && field == nullptr) return false;
    if (!on_route && leg.to.centred()) {
        const std::optional<Point> tile = field->next(leg.to.tile());
        if (!tile) return false;
        next = {*tile};
    }
    const std::optional<Leg> next_leg = Leg::between(grid, leg.to, next);
    if (!next_leg) return false;
    if (next.tile() != leg.to.tile()) entered.push_back(next.tile());
    leg = *next_leg;
    cursor += on_route ? 1 : 0;
    return true;
}

}  // namespace wayfare::pathing::detail
