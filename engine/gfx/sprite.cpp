#include "engine/gfx/sprite.hpp"

#include <algorithm>
#include <cmath>

namespace wayfare {

namespace {

void lay_over(Rgb* row, const std::uint32_t* pixels, int count) {
    for (int x = 0; x < count; ++x) {
        const std::uint32_t through = pixels[x] >> 24;
        // An opaque pixel is only written, which need not wait for memory.
        row[x] = through == 0 ? pixels[x] : darker(row[x], 255 - through) + (pixels[x] & 0xffffff);
    }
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

    for (int y = 0; y < on_black.height(); ++y) {
        const auto through = [&](int x) {
            return (on_white.row(y)[x] >> 8 & 255) - (on_black.row(y)[x] >> 8 & 255);
        };
        int left = 0;
        int right = on_black.width();
        while (left < right && through(left) == 255) ++left;
        while (left < right && through(right - 1) == 255) --right;
        if (left == right) continue;
        runs_.push_back({{left - half, y - half}, right - left});
        for (int x = left; x < right; ++x) {
            // No channel may pass 255 when it is laid on white, whatever the rounding was.
            const Rgb colour = on_black.row(y)[x];
            const std::uint32_t brightest =
                std::max({colour >> 16, colour >> 8 & 255, colour & 255});
            pixels_.push_back(std::min(through(x), 255 - brightest) << 24 | colour);
        }
    }
}

void Sprite::stamp(Canvas& canvas, Point middle) const {
    const Rect clip = canvas.clip();
    const std::uint32_t* from = pixels_.data();
    for (const Run& run : runs_) {
        const Point start = middle + run.start;
        if (start.y >= clip.y && start.y < clip.bottom()) {
            const int first = std::max(start.x, clip.x);
            lay_over(canvas.row(start.y) + first, from + (first - start.x),
                     std::min(start.x + run.length, clip.right()) - first);
        }
        from += run.length;
    }
}

}  // namespace wayfare
