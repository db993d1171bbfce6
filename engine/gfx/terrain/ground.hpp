#pragma once

#include <array>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/gfx/terrain/scenery.hpp"

namespace wayfare {

/// Paints the ground, with rounded edges between terrains.
///
/// Each tile spreads its terrain over its neighbours with a quadratic B-spline. Where a terrain's
/// share of the sum is a half runs a smooth line: it lies on the tiles' edge where that is
/// straight, and cuts a staircase into a slope. A ramp then turns the share into ink, so that one
/// sum gives a soft blend, a beach with foam, or a road with a verge. A tile's middle is always its
/// own terrain.
class GroundPainter {
public:
    /// Every scenery must have the same size of tile.
    void paint(Canvas& canvas, const Scenery& scenery);

private:
    using Ramp = std::array<Ink, 256>;
    /// The spline across a tile of some width. At each pixel, the weight of every set of the three
    /// tiles in a line, with a bit for each.
    using Weights = std::vector<std::array<float, 8>>;
    struct Layer;

    void blend(Canvas& canvas, const Scenery& scenery, Point tile);
    void find_shares(const Layer& layer, Rect pixels, Rect seen);
    const Weights& weights_across(int pixels);
    const Ramp& ramp_of(Surface surface, bool over_water, float tile_size);

    std::map<int, Weights> weights_;
    std::map<std::tuple<Rgb, Pattern, bool>, Ramp> ramps_;
    std::vector<float> shares_;  // Of one layer, in one tile's pixels.
    std::vector<float> wetness_;
};

}  // namespace wayfare
