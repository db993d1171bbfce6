#pragma once

#include <span>

#include "engine/gfx/map_painter.hpp"
#include "engine/study/pin_search.hpp"

namespace wayfare {

/// The network, route or range of an answer. `range` is the cost at the rim of a range.
void draw_pin_answer(const MapPainter& painter, const PinAnswer& answer, double range);

/// Each pin, with its number among `stops` if it is one.
void draw_pins(const MapPainter& painter, std::span<const Point> pins,
               std::span<const Point> stops);

}  // namespace wayfare
