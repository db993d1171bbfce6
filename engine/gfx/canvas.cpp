#include "engine/gfx/canvas.hpp"

#include <algorithm>
#include <cmath>

namespace wayfare {
namespace {

/// The pixels that a box touches.
Rect pixels_between(Spot low, Spot high) {
    const Point first = pixel_at(low);
    const Point last = pixel_at(high);
    return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

/// Inks each pixel of `area` by how far its centre lies inside a shape, which smooths the edge.
template <typename Depth>
void cover(Canvas& canvas, Rect area, Ink ink, Depth depth_at) {
    area = intersection(area, canvas.clip());
    const auto opacity = static_cast<float>(ink.opacity);
    for (int y = area.y; y < area.bottom(); ++y) {
        Rgb* const row = canvas.row(y);
        for (int x = area.x; x < area.right(); ++x) {
            const float share = depth_at(Spot{x + 0.5F, y + 0.5F}) + 0.5F;
            if (share <= 0) continue;
            row[x] = mix(row[x], ink.rgb, static_cast<int>(std::min(share, 1.0F) * opacity));
        }
    }
}

/// Works in groups of a fixed size, for which compilers use vector instructions even at -O2.
template <typename Change>
void change_each(std::span<Rgb> pixels, Change change) {
    constexpr std::size_t group = 8;
    for (; pixels.size() >= group; pixels = pixels.subspan(group)) {
        for (Rgb& pixel : pixels.first<group>()) pixel = change(pixel);
    }
    for (Rgb& pixel : pixels) pixel = change(pixel);
}

float dot(Spot a, Spot b) {
    return a.x * b.x + a.y * b.y;
}

}  // namespace

float length(Spot spot) {
    return std::sqrt(dot(spot, spot));
}

Canvas::Canvas(int width, int height, Rgb colour)
    : width_(width), height_(height), clip_(bounds()), pixels_(bounds().area(), colour) {}

void Canvas::prefetch([[maybe_unused]] Rect area) const {
#ifdef __GNUC__
    area = intersection(area, clip_);
    if (area.empty()) return;
    for (int y = area.y; y < area.bottom(); ++y) {
        __builtin_prefetch(row(y) + area.x);
        __builtin_prefetch(row(y) + area.right() - 1);
    }
#endif
}

void Canvas::fill(Rect area, Ink ink) {
    area = intersection(area, clip_);
    const auto inked = [ink](Rgb pixel) { return mix(pixel, ink.rgb, ink.opacity); };
    for (int y = area.y; y < area.bottom(); ++y) {
        const std::span<Rgb> pixels(row(y) + area.x, area.width);
        if (ink.opacity < 256) {
            change_each(pixels, inked);
        } else {
            change_each(pixels, [ink](Rgb /*pixel*/) { return ink.rgb; });
        }
    }
}

void Canvas::outline(Rect area, int thickness, Ink ink) {
    const int side = area.height - 2 * thickness;
    fill({area.x, area.y, area.width, thickness}, ink);
    fill({area.x, area.bottom() - thickness, area.width, thickness}, ink);
    fill({area.x, area.y + thickness, thickness, side}, ink);
    fill({area.right() - thickness, area.y + thickness, thickness, side}, ink);
}

void Canvas::copy(const Canvas& source, Rect area, Point to) {
    const Point shift = to - Point{area.x, area.y};
    area = intersection(area, source.bounds());
    area = intersection({area.x + shift.x, area.y + shift.y, area.width, area.height}, clip_);
    for (int y = area.y; y < area.bottom(); ++y) {
        std::copy_n(source.row(y - shift.y) + (area.x - shift.x), area.width, row(y) + area.x);
    }
}

void Canvas::line(Spot from, Spot to, float thickness, Ink ink) {
    if (from.y > to.y) std::swap(from, to);
    const Spot along = to - from;
    const float radius = thickness / 2;
    const float reach = radius + 0.5F;
    const float inverse = dot(along, along) > 0 ? 1 / dot(along, along) : 0;
    const auto depth_at = [&](Spot spot) {
        const float share = std::clamp(dot(spot - from, along) * inverse, 0.0F, 1.0F);
        return radius - length(spot - from - along * share);
    };
    const Rect box = intersection(pixels_between({std::min(from.x, to.x) - reach, from.y - reach},
                                                 {std::max(from.x, to.x) + reach, to.y + reach}),
                                  clip_);
    if (along.y < 4) return cover(*this, box, ink, depth_at);

    // Row by row, so that a slanted line costs its length and not its bounding box.
    const auto x_at = [&](float y) {
        return from.x + along.x * std::clamp((y - from.y) / along.y, 0.0F, 1.0F);
    };
    for (int y = box.y; y < box.bottom(); ++y) {
        const float centre = y + 0.5F;
        const auto [left, right] = std::minmax({x_at(centre - reach), x_at(centre + reach)});
        cover(*this, pixels_between({left - reach, centre}, {right + reach, centre}), ink,
              depth_at);
    }
}

void Canvas::ring(Spot centre, float radius, float thickness, Ink ink) {
    const Spot reach{radius + thickness, radius + thickness};
    cover(*this, pixels_between(centre - reach, centre + reach), ink,
          [&](Spot spot) { return thickness / 2 - std::abs(length(spot - centre) - radius); });
}

void Canvas::polygon(std::span<const Spot> corners, Ink ink, float margin) {
    const auto [left, right] = std::ranges::minmax(corners, {}, &Spot::x);
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &Spot::y);
    std::vector<Spot> inwards(corners.size());
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Spot side = corners[(i + 1) % corners.size()] - corners[i];
        inwards[i] = Spot{-side.y, side.x} * (1 / std::max(length(side), 1e-6F));
    }
    const Rect box =
        pixels_between({left.x - margin, top.y - margin}, {right.x + margin, bottom.y + margin});
    cover(*this, box, ink, [&](Spot spot) {
        float depth = 1;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            depth = std::min(depth, dot(spot - corners[i], inwards[i]) + margin);
        }
        return depth;
    });
}

}  // namespace wayfare
