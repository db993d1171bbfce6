#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "engine/gfx/map_painter.hpp"
#include "engine/sim/chokes.hpp"
#include "engine/world/world.hpp"

namespace wayfare {

/// The tile of a level on which to mark a choke, if it can be seen from there: through air, on a
/// bridge just above, or as the other end of its link.
std::optional<Point> mark_of(const Choke& choke, const World& world, int level);

/// The name of the stairs, link or door at a choke's tile, or else the tile's column and row.
std::string name_of_choke(Point tile, const World& world);

/// A glow round each choke: wider for a longer queue, and brighter for more time lost. The worst
/// must be first.
void draw_choke_heat(const MapPainter& painter, const World& world, std::span<const Choke> chokes);

/// Outlines the chokes, numbers them from 1, and says how many wait for each now.
void draw_choke_labels(const MapPainter& painter, const World& world,
                       std::span<const Choke> chokes);

}  // namespace wayfare
