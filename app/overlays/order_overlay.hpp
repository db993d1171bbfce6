#pragma once

#include <optional>
#include <span>

#include "engine/gfx/map_painter.hpp"
#include "engine/sim/simulation.hpp"

namespace wayfare {

/// Draws where orders lead, one after the other: numbered waypoints, a patrol's loop, a wanderer's
/// home and the places to flee. A line leads to the first from `start`, if there is one.
void draw_orders(const MapPainter& painter, std::optional<Location> start,
                 std::span<const Order> orders);

/// The orders of the selected agents; of a sample, if they are many. Those that agents share are
/// drawn once.
void draw_selected_orders(const MapPainter& painter, const Simulation& simulation,
                          std::span<const AgentId> selection);

}  // namespace wayfare
