#include "pathing/navigate/move/solid_mover.hpp"

#include "pathing/navigate/move/steer/steering_mover.hpp"
#include "pathing/navigate/move/tile/tile_mover.hpp"

namespace wayfare::pathing::detail {

std::unique_ptr<SolidMover> make_solid_mover(const Agents& agents, Walkers& walkers,
                                             Workers& workers) {
    if (walkers.solid_mover == MoverType::steering)
        return std::make_unique<SteeringMover>(agents, walkers, workers);
    return std::make_unique<TileMover>(agents, walkers);
}

}  // namespace wayfare::pathing::detail
