#include "app/editor/sharing.hpp"

namespace wayfare {

Sharing sharing_of(const Settings& settings) {
    if (settings.steer) return Sharing::steer;
    if (settings.solid) return Sharing::tile_by_tile;
    return settings.crowds ? Sharing::keep_apart : Sharing::pass_through;
}

command::Set change_to(Sharing sharing) {
    if (sharing == Sharing::steer) return {{"steer", true}};
    if (sharing == Sharing::tile_by_tile) return {{"solid", true}, {"steer", false}};
    return {{"crowds", sharing == Sharing::keep_apart}, {"solid", false}, {"steer", false}};
}

}  // namespace wayfare
