#pragma once

#include "engine/sim/commands.hpp"

namespace wayfare {

/// How agents share the map: the settings `crowds`, `solid` and `steer` as one choice.
enum class Sharing { pass_through, keep_apart, tile_by_tile, steer };

Sharing sharing_of(const Settings& settings);

/// The change that makes this choice, from any settings.
command::Set change_to(Sharing sharing);

}  // namespace wayfare
