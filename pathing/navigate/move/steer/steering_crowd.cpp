#include "pathing/navigate/move/steer/steering_crowd.hpp"

namespace wayfare::pathing::detail {

void SteeringCrowd::fit(AgentIndex index) {
    constexpr double least_pace = 1e-6;
    const Grid& grid = grid_of(index);
    const BodyOptions& options = options_of(index);
    Body& body = bodies[index];
    body.take_shape(options, grid);
    const Cost cost = grid.walking_cost(body.tile);
    // One that is paused at speed 0 keeps the pace that it had.
    if (agents[index].speed > 0)
        body.full_pace = agents[index].speed / (cost.is_wall() ? 1 : cost.value());
    body.full_pace = std::max(body.full_pace, least_pace);
    body.acceleration = options.acceleration_for(body.full_pace);
    body.adapt_pace();
}

void SteeringCrowd::put(AgentIndex index, Vec position) {
    Body& body = bodies[index];
    body.position = position;
    body.tile = tile_under(position);
    // Rounding must leave it in its tile.
    const auto units = [](double offset) {
        constexpr int half = units_per_tile / 2;
        return std::min(static_cast<int>(offset * units_per_tile + (half + 0.5)) - half, half - 1);
    };
    const Vec offset = position - vec_of(body.tile);
    walkers.places[index] = {body.tile, Point{units(offset.x), units(offset.y)}, true};
}

}  // namespace wayfare::pathing::detail
