// How a TileMover takes a few steps for the agents of another mover.

#include <algorithm>

#include "pathing/navigate/move/tile/tile_mover.hpp"

namespace wayfare::pathing::detail {

void TileMover::seat_guest(AgentIndex index, Point tile, bool has_gathered) {
    crowd_.occupancy.seat(index, tile, crowd_.grid_of(index).body_width());
    crowd_[index].has_gathered = has_gathered;
    crowd_[index].is_guest = true;
}

void TileMover::unseat_guest(AgentIndex index) {
    crowd_.now = agents_.now();
    striding_.leave_queue(index);
    bearings_.drop_local_field(index);
    crowd_.occupancy.unseat(index);
}

void TileMover::forget_guest(AgentIndex index) {
    crowd_[index] = {};
}

void TileMover::take_over(AgentIndex index, bool is_afresh) {
    walkers_.put(index, Leg::standing_at({crowd_.tile_of(index)}));
    walkers_[index].since = walkers_.dues[index] = agents_.now();
    take_on_pushed(index, is_afresh);
}

void TileMover::take_on_pushed(AgentIndex index, bool is_afresh) {
    TileAgent& solid = crowd_[index];
    solid.is_guest = false;
    solid.hindered_at = agents_.now();
    if (!is_afresh) return;
    solid.best_at = agents_.now();
    solid.behind_best = solid.untanglings = 0;
    solid.is_jammed = false;
}

void TileMover::hand_back(AgentIndex index) {
    crowd_.now = agents_.now();
    untangling_.release(index);
    turns_.withdraw(index);
    unseat_guest(index);
    std::erase(crowd_.unsettled, agents_.handle_of(index));
    crowd_[index].held_until = 0;
    crowd_[index].friction = 0;
    crowd_[index].is_jammed = false;
    walkers_[index].catch_up(crowd_.now);
    walkers_.dues[index] = never;
}

void TileMover::delay(AgentIndex index, Time until) {
    if (crowd_.occupancy.stride_of(index).is_under_way()) return striding_.slow_down(index, until);
    walkers_.dues[index] = until;
}

bool TileMover::walks_freely(AgentIndex index, Time since) const {
    const TileAgent& solid = crowd_[index];
    if (solid.is_scripted || solid.held_until > agents_.now()) return false;
    return !crowd_.is_bound(index) || (solid.hindered_at <= since && !solid.is_jammed);
}

}  // namespace wayfare::pathing::detail
