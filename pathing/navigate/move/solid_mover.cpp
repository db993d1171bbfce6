#include "pathing/navigate/move/solid_mover.hpp"

#include "pathing/navigate/move/steer/steering_mover.hpp"
#include "pathing/navigate/move/tile/tile_mover.hpp"

namespace wayfare::pathing::detail {

bool is_on_goal_of(const Agents& agents, AgentIndex index, AgentIndex other, Rect ground) {
    const Trip& trip = agents[index].trip;
    const Agent& rester = agents[other];
    const Point target = agents.walker(index).target;
    if (trip.type == Trip::Type::follow && !trip.place &&
        (trip.leader.index == other || trip.leader == rester.trip.leader))
        return true;
    // A follower is there only for its leader's sake, and makes room.
    if (rester.trip.type == Trip::Type::follow && trip.type != Trip::Type::follow &&
        rester.yields())
        return false;
    if (trip.has_wide_aim())
        return !agents.walker(other).keeps_to_route() &&
               (target == Point(agents.walker(other).target) || trip.goal == rester.trip.goal);
    // Wide bodies can want the same ground from different tiles.
    return !intersection(agents.grid_of(index).body_at(target), ground).empty();
}

std::unique_ptr<SolidMover> make_solid_mover(const Agents& agents, Walkers& walkers,
                                             Workers& workers) {
    if (walkers.solid_mover == MoverType::steering)
        return std::make_unique<SteeringMover>(agents, walkers, workers);
    return std::make_unique<TileMover>(agents, walkers);
}

}  // namespace wayfare::pathing::detail
