#include "pathing/navigate/walker.hpp"

namespace wayfare::pathing::detail {

bool Walker::start_next_leg(const Grid& grid, std::vector<Point>& entered) {
    const bool on_route = route_goes_on();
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
