#include "engine/gfx/sprite.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace wayfare {

namespace {

constexpr std::uint32_t clear_pixel = 0xff000000;

Rgb laid_over(Rgb under, std::uint32_t pixel) {
    return darker(under, 255 - (pixel >> 24)) + (pixel & 0xffffff);
}

}  // namespace

void Sketch::polygon(std::initializer_list<Spot> corners, Ink ink, float margin) const {
    std::vector<Spot> placed(corners.size());
    std::ranges::transform(corners, placed.begin(), [&](Spot corner) { return place(corner); });
    canvas.polygon(placed, ink, margin * unit);
}

// A canvas has no opacity. What differs between drawing on black and on white is what shows
// through.
Sprite::Sprite(float unit, float reach, const std::function<void(const Sketch&)>& draw) {
    const int half = static_cast<int>(std::ceil(unit * reach)) + 1;
    Canvas on_black(2 * half + 1, 2 * half + 1);
    Canvas on_white(2 * half + 1, 2 * half + 1, colours::white);
    for (Canvas* canvas : {&on_black, &on_white}) draw({*canvas, {half + 0.5F, half + 0.5F}, unit});

    const auto pixel_at = [&](int x, int y) {
        if (x >= on_black.width()) return clear_pixel;
        const Rgb colour = on_black.row(y)[x];
        const std::uint32_t through = (on_white.row(y)[x] >> 8 & 255) - (colour >> 8 & 255);
        // No channel may pass 255 when it is laid on white, whatever the rounding was.
        const std::uint32_t brightest = std::max({colour >> 16, colour >> 8 & 255, colour & 255});
        return std::min(through, 255 - brightest) << 24 | colour;
    };
    for (int y = 0; y < on_black.height(); ++y) {
        for (int x = 0; x < on_black.width(); ++x) {
            if (pixel_at(x, y) == clear_pixel) continue;
            Run& run = runs_.emplace_back(Run{{x - half, y - half}, {}});
            for (int i = 0; i < run_length; ++i) run.pixels[i] = pixel_at(x + i, y);
            x += run_length - 1;
        }
    }
    bounds_ = {-half, -half, on_black.width() + run_length - 1, on_black.height()};
}

void Sprite::stamp(Canvas& canvas, Point middle) const {
    const Rect clip = canvas.clip();
    const Rect area{middle.x + bounds_.x, middle.y + bounds_.y, bounds_.width, bounds_.height};
    if (intersection(area, clip) == area) {
        Rgb* const origin = canvas.row(middle.y) + middle.x;
        const std::ptrdiff_t width = canvas.width();
        for (const Run& run : runs_) {
            Rgb* const row = origin + run.start.y * width + run.start.x;
            const auto pixels = run.pixels;  // A copy cannot overlap the row.
            for (int i = 0; i < run_length; ++i) row[i] = laid_over(row[i], pixels[i]);
        }
        return;
    }
    for (const Run& run : runs_) {
        const Point start = middle + run.start;
        for (int i = 0; i < run_length; ++i) {
            if (!clip.contains({start.x + i, start.y})) continue;
            Rgb& under = canvas.row(start.y)[start.x + i];
            under = laid_over(under, run.pixels[i]);
        }
    }
}

}  // namespace wayfare
