#include "pathing/navigate/leg.hpp"

#include <algorithm>

namespace wayfare::pathing::detail {

std::optional<Leg> Leg::between(const Grid& grid, const Waypoint& from, const Waypoint& to) {
    const std::optional<Distance> cost = leg_cost(grid, from, to);
    if (!cost) return std::nullopt;
    Leg leg{*cost, 0, from, to};
    if (!to.within) {
        const Tiles& tiles = grid.tiles();
        leg.first_half = first_half_of(tiles.costs[tiles.index_of(from.tile())],
                                       tiles.costs[tiles.index_of(to.tile())]);
    }
    return leg;
}

Distance Leg::share() const {
    constexpr Distance half = whole / 2;
    if (finished()) return whole;
    return spent < edge() ? half * spent / edge()
                          : half + half * (spent - edge()) / (cost - edge());
}

Point Leg::position() const {
    const Distance walked = share();
    const Point span = to.position() - from.position();
    return from.position() + Point{static_cast<int>(span.x * walked / whole),
                                   static_cast<int>(span.y * walked / whole)};
}

Waypoint Leg::place() const {
    const Point centre = Waypoint{tile()}.position();
    const Point at = position();
    constexpr int half = units_per_tile / 2 - 1;
    return Waypoint::inside(tile(), {std::clamp(at.x, centre.x - half, centre.x + half),
                                     std::clamp(at.y, centre.y - half, centre.y + half)});
}

Leg Leg::reversed() const {
    return {cost, cost - spent, to, {from.place}, static_cast<std::uint16_t>(0x10000 - first_half)};
}

std::optional<Leg> Leg::repriced(const Grid& grid) const {
    std::optional<Leg> leg = between(grid, from, to);
    if (!leg) return std::nullopt;
    if (leg->cost == cost && leg->first_half == first_half) return *this;
    constexpr Distance half = whole / 2;
    const Distance walked = share();
    leg->spent = walked < half ? leg->edge() * walked / half
                               : leg->edge() + (leg->cost - leg->edge()) * (walked - half) / half;
    return leg;
}

}  // namespace wayfare::pathing::detail
