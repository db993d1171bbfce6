#include "engine/sim/leg.hpp"

#include <algorithm>

namespace wayfare {

std::optional<Leg> Leg::between(const pathing::Grid& grid, const Waypoint& from,
                                const Waypoint& to) {
    const std::optional<Distance> cost = leg_cost(grid, from, to);
    if (!cost) return std::nullopt;
    Leg leg{*cost, 0, from, to};
    if (!to.within) {
        const std::uint32_t first = grid.cost(from.tile()).hundredths();
        const std::uint32_t both = first + grid.cost(to.tile()).hundredths();
        leg.first_half = static_cast<std::uint16_t>((first << 16) / both);
    }
    return leg;
}

Point Leg::position() const {
    if (finished()) return to.position();
    constexpr Distance half = 1 << 12;
    const Distance middle = to.within ? cost / 2 : edge();
    const Distance share =
        spent < middle ? half * spent / middle : half + half * (spent - middle) / (cost - middle);
    const Point span = to.position() - from.position();
    return from.position() + Point{static_cast<int>(span.x * share / (2 * half)),
                                   static_cast<int>(span.y * share / (2 * half))};
}

Leg Leg::reversed() const {
    return {cost, cost - spent, to, {from.place}, static_cast<std::uint16_t>(0x10000 - first_half)};
}

}  // namespace wayfare
