#include "pathing/navigate/move/solid_mover.hpp"

#include "pathing/navigate/move/steer/steering_mover.hpp"
#include "pathing/navigate/move/tile/tile_mover.hpp"

namespace wayfare::pathing::detail {

bool is_on_goal_of(const Agents& agents, AgentIndex index, AgentIndex other, Rect ground) {
    const Order& order = agents[index].order;
    const Agent& rester = agents[other];
    const Point target = agents.walker(index).target;
    if (order.type == Order::Type::follow && !order.place &&
        (order.leader.index == other || order.leader == rester.order.leader))
        return true;
    // A follower is there only for its leader's sake, and makes room.
    if (rester.order.type == Order::Type::follow && order.type != Order::Type::follow &&
        rester.yields())
        return false;
    if (order.has_wide_aim())
        return !agents.walker(other).keeps_to_route() &&
               (target == Point(agents.walker(other).target) || order.goal == rester.order.goal);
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
