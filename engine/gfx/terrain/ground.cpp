#include "engine/gfx/terrain/ground.hpp"

#include <algorithm>
#include <tuple>

namespace wayfare {
namespace {

constexpr Rgb sand = 0xdccb9a;
constexpr Rgb timber = 0x6b4a2f;

/// From 0 at `from` to 1 at `to`, smoothly.
float rising(float share, float from, float to) {
    const float along = std::clamp((share - from) / (to - from), 0.0F, 1.0F);
    return along * along * (3 - 2 * along);
}

/// One ink that does what `under` and then `over` do.
Ink stacked(Ink under, Ink over) {
    const std::uint32_t opacity = under.opacity + over.opacity - under.opacity * over.opacity / 256;
    return opacity == 0
               ? Ink{}
               : Ink{mix(under.rgb, over.rgb, over.opacity * 256 / opacity), opacity / 256.0};
}

/// `pixel` is how much the share changes in a pixel, which is how soft a sharp edge must be.
Ink ground_ink(Surface surface, bool over_water, float share, float pixel) {
    const auto past = [&](float edge) {
        return rising(share, edge - pixel * 0.7F, edge + pixel * 0.7F);
    };
    const Rgb colour = surface.colour;
    if (surface.pattern == Pattern::waves) {
        const Rgb shallow = mix(colour, 0x9fe0e0, 120);
        Ink ink = stacked({sand, 0.85 * rising(share, 0.12F, 0.34F)},
                          {darker(sand, 50), 0.7 * rising(share, 0.36F, 0.47F)});
        ink = stacked(ink, {lighter(shallow, 130), past(0.47F)});
        ink = stacked(ink, {shallow, rising(share, 0.48F, 0.55F + pixel)});
        return stacked(ink, {colour, rising(share, 0.52F, 1)});
    }
    if (surface.pattern != Pattern::road) return {colour, rising(share, 0.28F, 0.68F)};
    if (over_water) {
        const Ink rail = stacked({timber, past(0.36F)}, {lighter(timber, 60), past(0.41F)});
        return stacked(stacked(rail, {darker(colour, 70), past(0.48F)}),
                       {colour, rising(share, 0.5F, 0.62F)});
    }
    const Ink verge = stacked({darker(colour, 150), 0.3 * rising(share, 0.22F, 0.42F)},
                              {darker(colour, 36), past(0.41F)});
    return stacked(verge, {colour, rising(share, 0.43F, 0.62F)});
}

/// `offset` is from the tile's middle, from -0.5 to 0.5.
std::array<float, 8> spline_at(float offset) {
    const std::array one{(0.5F - offset) * (0.5F - offset) / 2, 0.75F - offset * offset,
                         (0.5F + offset) * (0.5F + offset) / 2};
    std::array<float, 8> sets{};
    for (int set = 0; set < 8; ++set) {
        for (int i = 0; i < 3; ++i) sets[set] += (set >> i & 1) != 0 ? one[i] : 0;
    }
    return sets;
}

/// The weight of a set of the 3 x 3 tiles, with a bit for each, row by row.
float weight_of(int set, const std::array<float, 8>& across, const std::array<float, 8>& down) {
    return across[set & 7] * down[1] + across[set >> 3 & 7] * down[2] + across[set >> 6] * down[4];
}

}  // namespace

struct GroundPainter::Layer {
    static constexpr int middle = 1 << 4;

    Surface surface;
    int tiles = 0;    ///< Those of the 3 x 3 that are of it.
    int counted = 0;  ///< Those, and the ones of lower layers. Higher ones cover it anyway.

    float share(const std::array<float, 8>& across, const std::array<float, 8>& down) const {
        return weight_of(tiles, across, down) / (weight_of(counted, across, down) + 1e-9F);
    }

    /// What must be added in the tile's middle, or a lone pond or island would all but vanish.
    float lift() const {
        if ((counted & middle) == 0) return 0;
        static const std::array<float, 8> centre = spline_at(0);
        const float found = share(centre, centre);
        return ((tiles & middle) != 0 ? std::max(found, 0.8F) : std::min(found, 0.15F)) - found;
    }
};

const GroundPainter::Weights& GroundPainter::weights_across(int pixels) {
    Weights& weights = weights_[pixels];
    for (auto i = std::ssize(weights); i < pixels; ++i)
        weights.push_back(spline_at((i + 0.5F) / pixels - 0.5F));
    return weights;
}

const GroundPainter::Ramp& GroundPainter::ramp_of(Surface surface, bool over_water,
                                                  float tile_size) {
    const auto [ramp, is_new] = ramps_.try_emplace({surface.colour, surface.pattern, over_water});
    for (int i = 0; is_new && i < 256; ++i)
        ramp->second[i] = ground_ink(surface, over_water, i / 255.0F, 1 / tile_size);
    return ramp->second;
}

void GroundPainter::paint(Canvas& canvas, const Scenery& scenery) {
    for_each_tile(scenery.tiles(), [&](Point tile) {
        const Surface surface = scenery.at(tile);
        if (surface.pattern == Pattern::air) return;
        if (surface.rank > 0) return blend(canvas, scenery, tile);
        canvas.fill(scenery.pixels_of(tile), surface.colour);
    });
}

/// `seen` is the part of the tile's `pixels` that is wanted.
void GroundPainter::find_shares(const Layer& layer, Rect pixels, Rect seen) {
    const Weights& across = weights_across(pixels.width);
    const Weights& down = weights_across(pixels.height);
    const float lift = layer.lift();
    // The middle tile's own weight runs from a half at its edge to three quarters.
    const auto dome = [](const std::array<float, 8>& weights) { return 4 * weights[2] - 2; };
    shares_.resize(pixels.area());
    for (int y = seen.y - pixels.y; y < seen.bottom() - pixels.y; ++y) {
        for (int x = seen.x - pixels.x; x < seen.right() - pixels.x; ++x) {
            shares_[y * pixels.width + x] =
                std::clamp(layer.share(across[x], down[y]) + lift * dome(across[x]) * dome(down[y]),
                           0.0F, 1.0F);
        }
    }
}

void GroundPainter::blend(Canvas& canvas, const Scenery& scenery, Point tile) {
    const Rect pixels = scenery.pixels_of(tile);
    const Rect seen = intersection(pixels, canvas.clip());
    if (seen.empty()) return;
    std::array<Layer, 9> found;
    auto end = found.begin();
    for (int i = 0; i < 9; ++i) {
        const Surface surface = scenery.at(tile + Point{i % 3 - 1, i / 3 - 1});
        if (surface.rank == 0) continue;
        const auto layer = std::ranges::find(found.begin(), end, surface, &Layer::surface);
        if (layer == end) (end++)->surface = surface;
        layer->tiles |= 1 << i;
    }
    const std::span layers(found.begin(), end);
    if (layers.size() == 1) return canvas.fill(seen, layers[0].surface.colour);
    std::ranges::sort(layers, {}, [](const Layer& layer) {
        return std::tuple(layer.surface.rank, layer.surface.colour, layer.surface.wall);
    });
    canvas.fill(seen, layers[0].surface.colour);

    bool wet = layers[0].surface.pattern == Pattern::waves;
    if (wet) wetness_.assign(pixels.area(), 1);
    layers[0].counted = layers[0].tiles;
    for (std::size_t i = 1; i < layers.size(); ++i) {
        Layer& layer = layers[i];
        layer.counted = layers[i - 1].counted | layer.tiles;
        const bool bridges = wet && layer.surface.pattern == Pattern::road;
        find_shares(layer, pixels, bridges ? pixels : seen);
        const Ramp& ramp = ramp_of(layer.surface, false, scenery.tile_size());
        const Ramp& bridge = bridges ? ramp_of(layer.surface, true, scenery.tile_size()) : ramp;
        for (int y = seen.y; y < seen.bottom(); ++y) {
            Rgb* const row = canvas.row(y);
            for (int x = seen.x; x < seen.right(); ++x) {
                const int place = (y - pixels.y) * pixels.width + x - pixels.x;
                const auto step = static_cast<int>(shares_[place] * 255);
                const bool over_water = bridges && wetness_[place] > 0.35F;
                if (over_water) {
                    // Its shadow falls to the south and east, where the share falls.
                    const int first = std::min(y - pixels.y, pixels.height - 2) * pixels.width +
                                      std::min(x - pixels.x, pixels.width - 2);
                    const float fall =
                        (shares_[first] - shares_[first + pixels.width + 1]) * scenery.tile_size();
                    row[x] = darker(
                        row[x],
                        static_cast<int>(95 * rising(shares_[place] + 0.3F * fall, 0.16F, 0.3F)));
                }
                const Ink ink = over_water ? bridge[step] : ramp[step];
                row[x] = mix(row[x], ink.rgb, ink.opacity);
            }
        }
        if (layer.surface.pattern != Pattern::waves || wet) continue;
        wet = true;
        wetness_.swap(shares_);
    }
}

}  // namespace wayfare
