#pragma once

#include <cstdint>
#include <span>

#include "engine/gfx/map_painter.hpp"
#include "engine/world/world.hpp"

namespace wayfare {

/// A door as a floor plan has it: across its doorway while it is shut, and swung back while it is
/// open. One that is set in a wall with no doorway is crossed out.
void draw_door(const MapPainter& painter, const World& world, const Door& door, std::int64_t tick);

/// Steps that get darker as they descend, with an arrow from the end on the camera's level. Lanes
/// that lie side by side share one border.
void draw_stairs(const MapPainter& painter, std::span<const Link* const> lanes);

}  // namespace wayfare
