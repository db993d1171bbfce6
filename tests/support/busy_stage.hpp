#pragma once

/// @file
/// Small stages on which much is going on, for forging their snapshots.

#include <optional>
#include <string_view>

#include "pathing/stage/stage.hpp"
#include "tests/support/maps.hpp"

namespace wayfare::support {

/// A stage that has been stopped with searches under way. Each run of 24 seeds has every algorithm
/// with each mover.
pathing::Stage busy_stage(unsigned seed);

/// Runs frames with edits, orders and new settings between them, and asks about every agent.
void play_on(pathing::Stage& stage, Dice& dice, int frames);

/// The stage that a snapshot gives under the default arguments, once its checksum has been made
/// right. Nothing if it is refused, or only too large or too full to play quickly.
std::optional<pathing::Stage> restore_resealed(std::string_view snapshot);

}  // namespace wayfare::support
