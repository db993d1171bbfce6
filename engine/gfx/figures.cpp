#include "engine/gfx/figures.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace wayfare {
namespace {

constexpr Rgb figure_edge = 0x1c1a1e;
constexpr Rgb wood = 0x9a6b3f;

/// A stroke with a dark edge.
void limb(const Sketch& sketch, Spot from, Spot to, float thickness, Rgb colour, float edge) {
    sketch.stroke(from, to, thickness + 2 * edge, figure_edge);
    sketch.stroke(from, to, thickness, colour);
}

void sketch_walker(const Sketch& sketch, Rgb colour, float swing, float edge) {
    constexpr Rgb skin = 0xf0c49a;
    for (const float side : {-1.0F, 1.0F}) {
        sketch.stroke({0, 0.27F * side}, {0.2F + 0.72F * swing * side, 0.27F * side}, 0.42F,
                      0x3a2f3a);
        limb(sketch, {0, 0.66F * side}, {0.1F - 0.55F * swing * side, 0.74F * side}, 0.3F, skin,
             edge * 0.7F);
    }
    limb(sketch, {-0.05F - 0.1F * swing, -0.4F}, {-0.05F + 0.1F * swing, 0.4F}, 0.78F, colour,
         edge);
    limb(sketch, {0.16F, 0}, {0.16F, 0}, 0.66F, skin, edge * 0.5F);
    sketch.blob({0.04F, 0}, 0.33F, 0x7a4a26);
}

void sketch_cart(const Sketch& sketch, Rgb colour, float swing, float stride, float edge) {
    constexpr Rgb horse = 0x7b4b2a;
    for (const float side : {-1.0F, 1.0F}) {
        for (const float leg : {-1.0F, 1.0F})
            sketch.blob({0.6F + 0.22F * leg + 0.13F * swing * side * leg, 0.2F * side}, 0.07F,
                        figure_edge);
        for (const float axle : {-0.85F, -0.25F}) {
            sketch.box({axle - 0.23F, 0.58F * side - 0.07F}, {axle + 0.23F, 0.58F * side + 0.07F},
                       figure_edge);
            sketch.blob({axle - 0.17F + 0.34F * std::max(stride, 0.0F), 0.58F * side}, 0.045F,
                        wood);
        }
        sketch.stroke({0, 0.3F * side}, {0.7F, 0.22F * side}, 0.06F, figure_edge);
    }
    limb(sketch, {0.42F, 0}, {0.8F, 0}, 0.34F, horse, edge);
    limb(sketch, {0.9F, 0}, {1.16F + 0.04F * swing, 0}, 0.18F, lighter(horse, 20), edge * 0.6F);
    sketch.stroke({0.74F, 0}, {1, 0}, 0.07F, figure_edge);
    sketch.box({-1.12F, -0.48F}, {0.08F, 0.48F}, figure_edge, edge);
    sketch.box({-1.12F, -0.48F}, {0.08F, 0.48F}, wood);
    sketch.box({-1.06F, -0.43F}, {-0.14F, 0.43F}, darker(colour, 30));
    sketch.box({-1.06F, -0.22F}, {-0.14F, 0.22F}, lighter(colour, 30));
    for (const float hoop : {-0.76F, -0.45F})
        sketch.stroke({hoop, -0.41F}, {hoop, 0.41F}, 0.04F, darker(colour, 80));
}

void sketch_boat(const Sketch& sketch, Rgb colour, float swing, float stride, float edge) {
    for (const float side : {-1.0F, 1.0F}) {
        if (stride >= 0)
            sketch.stroke({-0.5F - 0.4F * stride, (0.5F + 0.1F * stride) * side},
                          {-1.25F - 0.3F * stride, (0.62F + 0.2F * stride) * side}, 0.14F,
                          {colours::white, 0.7 - 0.4 * stride});
    }
    const std::initializer_list<Spot> hull{{1.35F, 0},      {0.65F, 0.46F},   {-0.3F, 0.54F},
                                           {-1.05F, 0.36F}, {-1.05F, -0.36F}, {-0.3F, -0.54F},
                                           {0.65F, -0.46F}};
    sketch.polygon(hull, figure_edge, edge);
    sketch.polygon(hull, darker(wood, 50));
    sketch.polygon(hull, lighter(wood, 30), -0.13F);
    const float belly = 0.55F + 0.08F * swing;
    const std::initializer_list<Spot> sail{
        {-0.1F, -0.92F}, {belly * 0.7F, -0.55F}, {belly, 0}, {belly * 0.7F, 0.55F}, {-0.1F, 0.92F}};
    sketch.polygon(sail, figure_edge, edge * 0.6F);
    sketch.polygon(sail, colour);
    sketch.stroke({-0.1F, -0.92F}, {-0.1F, 0.92F}, 0.1F, figure_edge);
}

}  // namespace

Figure figure_of(const Kind& kind, const Palette& palette) {
    const auto floats_on = [&](const Terrain& terrain) {
        const auto own = kind.costs.find(terrain.name);
        return terrain.pattern == Pattern::waves && own != kind.costs.end() &&
               !own->second.is_wall();
    };
    if (kind.only_listed && std::ranges::any_of(palette, floats_on)) return Figure::boat;
    return kind.width > 1 ? Figure::cart : Figure::walker;
}

void sketch_figure(const Sketch& sketch, Figure figure, Rgb colour, float stride) {
    const float swing = stride < 0 ? 0 : std::sin(2 * std::numbers::pi_v<float> * stride);
    const float edge = std::max(figure == Figure::cart ? 0.04F : 0.08F, 0.7F / sketch.unit);
    Sketch shadow = sketch;
    shadow.middle = sketch.middle + Spot{0.14F, 0.2F} * sketch.unit;
    const float half = figure == Figure::walker ? 0 : 0.55F;
    shadow.stroke({-half, 0}, {half, 0}, figure == Figure::walker ? 1.5F : 1, {0x0a1420, 0.25});
    if (figure == Figure::walker) sketch_walker(sketch, colour, swing, edge);
    if (figure == Figure::cart) sketch_cart(sketch, colour, swing, stride, edge);
    if (figure == Figure::boat) sketch_boat(sketch, colour, swing, stride, edge);
}

}  // namespace wayfare
