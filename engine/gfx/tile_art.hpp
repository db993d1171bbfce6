#pragma once

#include <compare>
#include <cstdint>

#include "engine/gfx/canvas.hpp"
#include "engine/world/world.hpp"

namespace wayfare {

/// All that decides how a tile is drawn close up. Tiles of one look share a picture.
struct TileLook {
    Rgb ground = 0;
    Pattern pattern = Pattern::plain;
    std::uint8_t variant = 0;
    /// Which of the 3 x 3 tiles round it are road, row by row; 0 if no road shows on it.
    std::uint16_t roads = 0;
    Rgb road = 0;

    friend auto operator<=>(const TileLook&, const TileLook&) = default;
};

/// A tile's colour from afar.
Rgb tile_colour(const World& world, Point tile);

/// Whether a tile is seen from a level: through air, or as a bridge just above.
bool shows_from(const World& world, Point tile, int level);

TileLook look_of(const World& world, Point tile);

/// A square picture of a tile, `size` pixels wide.
Canvas draw_tile(const TileLook& look, int size);

}  // namespace wayfare
