#include "engine/gfx/terrain/growth.hpp"

#include <algorithm>
#include <array>

#include "engine/world/random.hpp"

namespace wayfare {
namespace {

constexpr int variants = 6;
constexpr Ink cast_shade{0x0a1420, 0.28};

void sketch_fir(const Sketch& sketch, Rgb leaves) {
    for (int tier = 0; tier < 3; ++tier) {
        const float half = 0.43F - 0.1F * tier;
        const float foot = 0.24F - 0.25F * tier;
        const Spot tip{0, foot - 0.52F + 0.04F * tier};
        sketch.polygon({tip, {half, foot}, {0, foot + 0.07F}, {-half, foot}}, darker(leaves, 95),
                       0.025F);
        sketch.polygon({tip, {half, foot}, {0, foot + 0.07F}, {-half, foot}}, darker(leaves, 25));
        sketch.polygon({tip, {-0.02F, foot + 0.05F}, {-half, foot}},
                       lighter(leaves, 16 + 8 * tier));
    }
}

void sketch_oak(const Sketch& sketch, Rgb leaves) {
    constexpr std::array<Spot, 5> lobes{
        {{0.22F, 0}, {-0.22F, 0}, {0.17F, -0.26F}, {-0.16F, -0.27F}, {0, -0.38F}}};
    for (const Spot lobe : lobes) sketch.blob(lobe, 0.27F, darker(leaves, 95));
    for (const Spot lobe : lobes) sketch.blob(lobe, 0.24F, darker(leaves, 14));
    for (const Spot lobe : lobes)
        sketch.blob(lobe * 0.8F - Spot{0.04F, 0.08F}, 0.18F, lighter(leaves, 10));
    for (const Spot spot : {Spot{-0.2F, -0.3F}, {-0.03F, -0.45F}, {-0.24F, -0.06F}, {0.06F, -0.2F}})
        sketch.blob(spot, 0.08F, {mix(leaves, 0xe8f5a0, 90), 0.7});
}

void sketch_tree(Sketch sketch, Rgb ground, int variant) {
    sketch.unit *= 1.12F - 0.06F * variant;
    sketch.stroke({0, 0.4F}, {0.24F, 0.36F}, 0.36F, cast_shade);
    sketch.stroke({0, 0}, {0, 0.42F}, 0.12F, 0x5a3d28);
    if (variant % 2 == 0) return sketch_oak(sketch, mix(ground, 0x8fc04a, 70 + 22 * variant));
    sketch_fir(sketch, mix(ground, 0x3f9a6a, 60 + 14 * variant));
}

void sketch_tuft(Sketch sketch, Rgb ground, int variant) {
    for (const float lean : {-0.1F, 0.0F, 0.11F}) {
        const Spot tip{lean * 1.3F, -0.15F + std::abs(lean) * 0.5F};
        sketch.stroke({lean / 2, 0.05F}, tip, 0.035F,
                      {variant % 2 == 0 ? darker(ground, 50) : lighter(ground, 45), 0.75});
        if (variant == 0) sketch.blob(tip, 0.035F, lean == 0 ? 0xffe27a : 0xfdf6e8);
    }
}

void sketch_reeds(Sketch sketch, Rgb ground, int variant) {
    if (variant < 3) {
        sketch.stroke({-0.2F, 0.14F}, {0.16F, 0.14F}, 0.3F, {darker(ground, 45), 0.8});
        sketch.stroke({-0.2F, 0.15F}, {0.16F, 0.15F}, 0.22F, mix(ground, 0x6fa0a8, 110));
    }
    if (variant == 0) return;
    for (const float lean : {-0.16F, 0.0F, 0.17F}) {
        const Spot tip{lean, -0.32F + std::abs(lean) * 0.6F};
        sketch.stroke({lean / 2, 0.12F}, tip, 0.035F, mix(ground, 0xd2dc8c, 130));
        if (lean >= 0) sketch.stroke(tip, tip + Spot{0, 0.08F}, 0.065F, 0x5e4128);
    }
}

void sketch_rocks(Sketch sketch, Rgb ground, int variant) {
    if (variant < 2) {
        const Rgb stone = mix(ground, 0x9a9a9a, 150);
        for (const auto& [at, size] : {std::pair{Spot{-0.08F, 0}, 0.15F}, {{0.16F, 0.1F}, 0.09F}}) {
            sketch.blob(at + Spot{0.04F, 0.04F}, size, cast_shade);
            sketch.blob(at, size, darker(stone, 40));
            sketch.blob(at - Spot{0.2F, 0.25F} * size, size * 0.7F, lighter(stone, 24));
        }
        return;
    }
    sketch.unit *= 0.62F + 0.1F * variant;
    sketch.polygon({{-0.1F, -0.42F},
                    {0.12F, -0.38F},
                    {0.42F, -0.06F},
                    {0.72F, 0.28F},
                    {0.1F, 0.36F},
                    {-0.7F, 0.26F}},
                   darker(ground, 42));
    sketch.polygon(
        {{-0.1F, -0.42F}, {0.06F, -0.1F}, {0.1F, 0.36F}, {-0.7F, 0.26F}, {-0.4F, -0.14F}},
        lighter(ground, 30));
    sketch.stroke({-0.6F, 0.34F}, {0.62F, 0.36F}, 0.2F, {ground, 0.75});
}

void sketch_ripple(Sketch sketch, Rgb ground, int variant) {
    const Ink ink{lighter(ground, 60 + 8 * variant), 0.6};
    for (const float start : {-0.26F, 0.0F}) {
        sketch.stroke({start, 0}, {start + 0.13F, 0.06F}, 0.04F, ink);
        sketch.stroke({start + 0.13F, 0.06F}, {start + 0.26F, 0}, 0.04F, ink);
    }
}

struct Growth {
    void (*sketch)(Sketch, Rgb, int) = nullptr;
    unsigned in_sixteen = 0;  ///< How many tiles have it.
};

Growth growth_of(Pattern pattern) {
    switch (pattern) {
        case Pattern::trees:
            return {sketch_tree, 16};
        case Pattern::grass:
            return {sketch_tuft, 3};
        case Pattern::reeds:
            return {sketch_reeds, 6};
        case Pattern::rocks:
            return {sketch_rocks, 5};
        case Pattern::waves:
            return {sketch_ripple, 2};
        default:
            return {};
    }
}

}  // namespace

void GrowthPainter::paint(Canvas& canvas, const Scenery& scenery) {
    for_each_tile(scenery.tiles(), [&](Point tile) {
        const Surface surface = scenery.at(tile);
        const Growth growth = growth_of(surface.pattern);
        const std::uint64_t lot = scramble(std::int64_t{tile.y} * 8192 + tile.x + 1);
        if (lot % 16 >= growth.in_sixteen) return;
        const auto is_alike = [&](Point step) { return scenery.at(tile + step) == surface; };
        const bool inland = std::ranges::all_of(arrow_steps, is_alike);
        if (!inland && surface.pattern != Pattern::trees) return;

        // At the edge of a wood, trees are the smaller ones, and keep to their tiles.
        const int variant = static_cast<int>(lot >> 8 & 255) % (inland ? variants : 2) +
                            (inland ? 0 : variants - 2);
        const Sprite& sprite =
            sprites_
                .try_emplace(
                    {surface.colour, surface.pattern, variant}, scenery.tile_size(), 0.95F,
                    [&](const Sketch& sketch) { growth.sketch(sketch, surface.colour, variant); })
                .first->second;
        const float stray = scenery.tile_size() * (inland ? 0.5F : 0.14F);
        const Spot off =
            Spot{(lot >> 16 & 255) / 255.0F - 0.5F, (lot >> 24 & 255) / 255.0F - 0.5F} * stray;
        const Rect pixels = scenery.pixels_of(tile);
        sprite.stamp(canvas, Point{pixels.x + pixels.width / 2, pixels.y + pixels.height / 2} +
                                 pixel_at(off));
    });
}

}  // namespace wayfare
