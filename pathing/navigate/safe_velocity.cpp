// How a game moves an agent of its own without walking into anything.

#include <algorithm>
#include <cmath>
#include <vector>

#include "pathing/grid/failure.hpp"
#include "pathing/navigate/agents/sorting.hpp"
#include "pathing/navigate/move/steer/body.hpp"
#include "pathing/navigate/move/steer/half_planes.hpp"
#include "pathing/navigate/state.hpp"

namespace wayfare::pathing {

using detail::Vec;

namespace {

constexpr double safe_for = 0.1;

/// From the nearest point of each wall within `area`, unless another wall hides that point.
std::vector<Vec> offsets_from_walls(const Grid& grid, Vec position, Rect area) {
    std::vector<Vec> offsets;
    for_each_tile(area, [&](Point tile) {
        if (grid.can_stand_on(tile)) return;
        const Vec from_centre = position - detail::vec_of(tile);
        const auto side = [](double apart) { return apart > 0.5 ? 1 : apart < -0.5 ? -1 : 0; };
        const Point out{side(from_centre.x), side(from_centre.y)};
        if ((out.x != 0 && !grid.can_stand_on({tile.x + out.x, tile.y})) ||
            (out.y != 0 && !grid.can_stand_on({tile.x, tile.y + out.y})))
            return;
        offsets.push_back(from_centre - Vec{std::clamp(from_centre.x, -0.5, 0.5),
                                            std::clamp(from_centre.y, -0.5, 0.5)});
    });
    return offsets;
}

/// Standing still meets all the limits, so slowing down can make up for what the sweeps leave.
Vec nearest_within(const std::vector<detail::HalfPlane>& limits, Vec velocity) {
    constexpr std::array<std::uint32_t, 1> only{0};
    detail::HalfPlaneSolver solver;
    solver.reset(1);
    solver.set_wish(0, velocity, length(velocity));
    for (const detail::HalfPlane limit : limits) solver.add(0, limit);
    solver.solve(only);
    velocity = solver.velocity(0);
    for (const auto& [normal, least] : limits) {
        if (dot(normal, velocity) < least - 1e-4)
            velocity = velocity * (least / dot(normal, velocity));
    }
    return velocity;
}

}  // namespace

Location Navigator::safe_velocity(AgentHandle agent, Location wanted) const {
    constexpr double fastest = 200;
    const detail::AgentIndex index = state_->index_of(agent);
    if (!std::isfinite(wanted.x * wanted.x + wanted.y * wanted.y))
        detail::refuse("the wanted velocity is out of range");
    const detail::Agents& agents = state_->agents;
    const auto body_of = [&](detail::AgentIndex whose) {
        const Location at = detail::to_location(agents.place(whose).position());
        detail::Body body{.position = {at.x, at.y}};
        body.take_shape(agents.body_of(whose), agents.grid_of(whose));
        return body;
    };
    const detail::Body body = body_of(index);
    const Vec velocity = detail::capped({wanted.x, wanted.y}, fastest);
    const Point tile = agents.place(index).tile();
    const Rect reach =
        Rect{tile.x, tile.y, 1, 1}.grown(static_cast<int>(length(velocity) * safe_for) + 2);

    std::vector<detail::HalfPlane> limits;
    const auto keep_off = [&](Vec offset, double room) {
        limits.push_back({unit(offset), std::min(room - length(offset), 0.0) / safe_for});
    };
    for (const Vec offset : offsets_from_walls(agents.grid_of(index), body.position, reach))
        keep_off(offset, body.clearance);
    if (state_->solid_mover && !agents.body_of(index).passes_through) {
        std::vector<detail::AgentIndex> near =
            state_->solid_mover->agents_in(reach.grown(static_cast<int>(body.size) / 2));
        detail::sort_once_each(near);
        for (const detail::AgentIndex other : near) {
            const detail::Body its = body_of(other);
            const Vec offset = middle_of(body) - middle_of(its);
            const double room = body.radius + its.radius;
            if (other != index && length(offset) < room + length(velocity) * safe_for)
                keep_off(offset, room);
        }
    }
    const Vec safe = limits.empty() ? velocity : nearest_within(limits, velocity);
    return {safe.x, safe.y};
}

}  // namespace wayfare::pathing
