#include "engine/gfx/sprite.hpp"

#include <algorithm>
#include <cmath>

namespace wayfare {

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
            Rgb* const row = canvas.row(start.y);
            const int end = std::min(start.x + run.length, clip.right());
            for (int x = std::max(start.x, clip.x); x < end; ++x) {
                const std::uint32_t pixel = from[x - start.x];
                row[x] = darker(row[x], 255 - (pixel >> 24)) + (pixel & 0xffffff);
            }
        }
        from += run.length;
    }
}

}  // namespace wayfare
