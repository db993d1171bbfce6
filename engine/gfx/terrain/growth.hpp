#pragma once

#include <map>
#include <tuple>

#include "engine/gfx/sprite.hpp"
#include "engine/gfx/terrain/scenery.hpp"

namespace wayfare {

/// Scatters what stands on the ground: trees, tufts, reeds, rocks and ripples.
class GrowthPainter {
public:
    /// Every scenery must have the same size of tile.
    void paint(Canvas& canvas, const Scenery& scenery);

private:
    std::map<std::tuple<Rgb, Pattern, int>, Sprite> sprites_;  // The last is the variant.
};

}  // namespace wayfare
