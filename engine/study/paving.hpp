#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/sim/commands.hpp"
#include "pathing/route/network.hpp"

namespace wayfare {

/// Why these steps cannot be paved on this grid, with the remedy; nothing if they can.
std::optional<std::string> paving_refusal(const pathing::Grid& grid, const Palette& palette,
                                          std::span<const pathing::Edge> edges);

/// The edits that pave steps with no paving_refusal() as road, and add that terrain if it is
/// missing. The road can be walked under the grid's rules even by a kind to which all else is wall.
/// No wall is paved.
std::vector<Command> paving(const pathing::Grid& grid, const Palette& palette,
                            std::span<const pathing::Edge> edges);

}  // namespace wayfare
