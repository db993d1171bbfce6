#include "pathing/navigate/agents/leg.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "pathing/grid/door_times.hpp"

namespace wayfare::pathing::detail {

std::optional<Leg> Leg::between(const Grid& grid, const Waypoint& from, const Waypoint& to,
                                int heading) {
    const std::optional<Distance> cost = leg_cost(grid, from, to);
    if (!cost) return std::nullopt;
    Leg leg{*cost, 0, from, to};
    if (to.within) {
        leg.cost -= leg.surcharge(grid);
        return leg;
    }

    leg.heading_before = static_cast<std::int8_t>(heading);
    leg.heading = static_cast<std::int8_t>(heading_after(grid, from, to, heading));
    if (grid.takes_link(from.tile(), to.tile())) {
        const Point span = span_between(from.tile(), to.tile());
        const bool is_next_door =
            std::abs(span.x) + std::abs(span.y) == 1 && grid.body_width() == 1;
        leg.motion = is_next_door ? Motion::glide : Motion::jump;
        return leg;
    }
    leg.cost -= leg.surcharge(grid);
    leg.first_half = first_half_of(grid.walking_cost(from.tile()).hundredths(),
                                   grid.walking_cost(to.tile()).hundredths());
    if (const Distance turn = TurnPrices(grid.movement()).between(heading, leg.heading); turn > 0) {
        const Distance to_edge = turn + leg.edge();
        leg.cost += turn;
        leg.first_half = static_cast<std::uint16_t>((to_edge << 16) / leg.cost);
    }
    return leg;
}

Distance Leg::surcharge(const Grid& grid) const {
    const Tiles& tiles = grid.tiles();
    if (tiles.surcharges.empty() || motion != Motion::walk) return 0;
    if (!to.within) {
        const int direction = direction_of(to.tile() - from.tile());
        return direction < 0 ? 0 : tiles.step_surcharge(tiles.index_of(from.tile()), direction);
    }
    const Location way = to_location(span());
    return static_cast<Distance>(std::sqrt(way.x * way.x + way.y * way.y) *
                                 tiles.surcharges[tiles.index_of(to.tile())] *
                                 (distance_per_cost / 100.0));
}

Point Leg::span() const {
    if (motion == Motion::walk) return to.position() - from.position();
    const Point tiles = span_between(from.tile(), to.tile());
    return {tiles.x * units_per_tile, tiles.y * units_per_tile};
}

bool Leg::can_reverse(const Grid& grid) const {
    return !to.within && !finished() && motion == Motion::walk &&
           grid.step_cost(to.tile(), from.tile()) && !grid.takes_link(to.tile(), from.tile()) &&
           !is_in_timed_door(grid, from.tile());
}

Distance Leg::share() const {
    constexpr Distance half = whole / 2;
    if (finished()) return whole;
    return spent < edge() ? half * spent / edge()
                          : half + half * (spent - edge()) / (cost - edge());
}

Point Leg::position() const {
    if (motion == Motion::jump) return before_edge() ? from.position() : to.position();
    const Distance walked = share();
    const Point way = span();
    const Point start =
        motion == Motion::glide && !before_edge() ? to.position() - way : from.position();
    return start + Point{static_cast<int>(way.x * walked / whole),
                         static_cast<int>(way.y * walked / whole)};
}

Waypoint Leg::place() const {
    const Point centre = Waypoint{tile()}.position();
    const Point at = position();
    constexpr int half = units_per_tile / 2 - 1;
    return Waypoint::inside(tile(), {std::clamp(at.x, centre.x - half, centre.x + half),
                                     std::clamp(at.y, centre.y - half, centre.y + half)});
}

Leg Leg::reversed() const {
    return {cost,
            cost - spent,
            to,
            {from.place},
            static_cast<std::uint16_t>(0x10000 - first_half),
            static_cast<std::int8_t>(direction_of(from.tile() - to.tile()))};
}

std::optional<Leg> Leg::repriced(const Grid& grid) const {
    std::optional<Leg> leg = between(grid, from, to, heading_before);
    if (!leg || leg->motion != motion) return std::nullopt;
    if (leg->cost == cost && leg->first_half == first_half) return *this;
    constexpr Distance half = whole / 2;
    const Distance walked = share();
    leg->spent = walked < half ? leg->edge() * walked / half
                               : leg->edge() + (leg->cost - leg->edge()) * (walked - half) / half;
    return leg;
}

}  // namespace wayfare::pathing::detail
