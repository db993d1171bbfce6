#include "engine/gfx/mesh.hpp"

#include <algorithm>
#include <cmath>

namespace wayfare {
namespace {

using Corners = std::array<Vertex, 3>;

/// A quantity that varies evenly over a triangle.
class Slope {
public:
    template <typename ValueOf>
    Slope(const Corners& corners, ValueOf value_of)
        : origin_(corners[0].at), value_(value_of(corners[0])) {
        const Spot a = corners[1].at - origin_;
        const Spot b = corners[2].at - origin_;
        const float area = a.x * b.y - a.y * b.x;
        const float rise_a = value_of(corners[1]) - value_;
        const float rise_b = value_of(corners[2]) - value_;
        if (area == 0) return;
        gradient_ = Spot{rise_a * b.y - rise_b * a.y, rise_b * a.x - rise_a * b.x} * (1 / area);
    }

    /// Its whole part at the centre of a pixel, kept from 0 to `most`.
    int at(int x, int y, int most) const {
        const float value =
            value_ + gradient_.x * (x + 0.5F - origin_.x) + gradient_.y * (y + 0.5F - origin_.y);
        return static_cast<int>(std::clamp(value, 0.0F, static_cast<float>(most)));
    }

private:
    Spot origin_;
    float value_;
    Spot gradient_;
};

/// Calls `visit(y, left, right)` for each row of a triangle whose corners run from top to bottom.
template <typename Visit>
void for_each_span(const Corners& corners, Rect clip, Visit visit) {
    const auto first_from = [](float edge, int low, int high) {
        return static_cast<int>(std::ceil(std::clamp<float>(edge - 0.5F, low, high)));
    };
    const Spot top = corners[0].at;
    const Spot middle = corners[1].at;
    const Spot bottom = corners[2].at;
    const int end = first_from(bottom.y, clip.y, clip.bottom());
    for (int y = first_from(top.y, clip.y, clip.bottom()); y < end; ++y) {
        const float centre = y + 0.5F;
        const auto crossing = [&](Spot from, Spot to) {
            const float x = from.x + (to.x - from.x) * (centre - from.y) / (to.y - from.y);
            return first_from(x, clip.x, clip.right());
        };
        const int a = crossing(top, bottom);
        const int b = centre < middle.y ? crossing(top, middle) : crossing(middle, bottom);
        if (a != b) visit(y, std::min(a, b), std::max(a, b));
    }
}

Rgb rgb_of(const Vertex& vertex) {
    return to_rgb({vertex.rgba[0], vertex.rgba[1], vertex.rgba[2]});
}

}  // namespace

void draw_triangle(Canvas& canvas, Corners corners, const Stencil& stencil) {
    std::ranges::sort(corners, {}, [](const Vertex& corner) { return corner.at.y; });
    const auto same = [&](auto value_of) {
        return value_of(corners[0]) == value_of(corners[1]) &&
               value_of(corners[0]) == value_of(corners[2]);
    };
    const auto channel = [](int i) { return [i](const Vertex& v) { return v.rgba[i] + 0.5F; }; };
    const auto column = [&](const Vertex& v) { return v.in_stencil.x * stencil.width; };
    const auto row = [&](const Vertex& v) { return v.in_stencil.y * stencil.height; };
    const bool one_colour = same(rgb_of);
    const Rgb first_colour = rgb_of(corners[0]);

    if (one_colour && same(channel(3)) && same(column) && same(row)) {
        const Ink ink{first_colour, corners[0].rgba[3] / 255.0};
        for_each_span(corners, canvas.clip(), [&](int y, int left, int right) {
            canvas.fill({left, y, right - left, 1}, ink);
        });
        return;
    }
    const std::array<Slope, 4> rgba{Slope{corners, channel(0)}, Slope{corners, channel(1)},
                                    Slope{corners, channel(2)}, Slope{corners, channel(3)}};
    const Slope across{corners, column};
    const Slope down{corners, row};
    for_each_span(corners, canvas.clip(), [&](int y, int left, int right) {
        Rgb* const pixels = canvas.row(y);
        for (int x = left; x < right; ++x) {
            const int coverage =
                stencil.coverage[down.at(x, y, stencil.height - 1) * stencil.width +
                                 across.at(x, y, stencil.width - 1)];
            if (coverage == 0) continue;
            const auto level = [&](int i) { return rgba[i].at(x, y, 255); };
            const Rgb colour =
                one_colour ? first_colour : level(0) << 16 | level(1) << 8 | level(2);
            pixels[x] = mix(pixels[x], colour, (coverage + 1) * (level(3) + 1) >> 8);
        }
    });
}

}  // namespace wayfare
