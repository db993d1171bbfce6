#pragma once

#include "engine/gfx/sprite.hpp"
#include "engine/sim/kind.hpp"

namespace wayfare {

enum class Figure { walker, cart, boat };

/// A kind that keeps to its own terrains, with water among them, is a boat. A wide one is a cart.
Figure figure_of(const Kind& kind, const Palette& palette);

/// How far from its middle a figure reaches, in the sketch's units.
inline constexpr float figure_reach = 1.9F;

/// Sketches a figure from above, facing along x, with a body about two units long. `stride` runs
/// from 0 to 1 in each round of its motion, and is negative while it stands.
void sketch_figure(const Sketch& sketch, Figure figure, Rgb colour, float stride);

}  // namespace wayfare
