#include "app/overlays/rulers.hpp"

#include <array>
#include <string>

namespace wayfare {
namespace {

/// 1, 2, 5, 10, 20 and so on: the least number of tiles that leaves so many pixels between numbers.
int ruler_step(float tile_size, float least_gap) {
    for (int power = 1;; power *= 10) {
        for (const int digit : {1, 2, 5}) {
            if (digit * power * tile_size >= least_gap) return digit * power;
        }
    }
}

}  // namespace

void draw_rulers(const MapPainter& painter, std::optional<Point> marked) {
    const Camera& camera = painter.camera();
    const Rect view = camera.viewport;
    const Rect seen = on_level(painter.visible(), 0);
    const int width = static_cast<int>(38 * painter.scale());
    const int height = width / 2;
    Canvas& canvas = painter.canvas();

    if (const Rect map = camera.pixels_of(seen); painter.tile_size() >= 22) {
        for (int x = seen.x; x < seen.right(); ++x)
            canvas.fill({camera.pixels_of({x, 0, 1, 1}).x, map.y, 1, map.height}, {0, 0.16});
        for (int y = seen.y; y < seen.bottom(); ++y)
            canvas.fill({map.x, camera.pixels_of({0, y, 1, 1}).y, map.width, 1}, {0, 0.16});
    }
    for (const bool columns : {true, false}) {
        const Rect bar = columns ? Rect{view.x + width, view.y, view.width - width, height}
                                 : Rect{view.x, view.y + height, width, view.height - height};
        canvas.set_clip(bar);
        canvas.fill(bar, {colours::panel, 0.94});
        const auto write = [&](int number, bool is_marked) {
            const Spot tile = camera.to_screen(centre_of(Point{number, number}));
            const Spot at = columns ? Spot{tile.x, bar.y + height * 0.45F}
                                    : Spot{bar.x + width * 0.45F, tile.y};
            const Point middle = pixel_at(at);
            if (is_marked)
                canvas.fill({middle.x - width / 2, middle.y - height / 2, width, height},
                            colours::accent);
            canvas.fill(columns ? Rect{middle.x, bar.bottom() - height / 5, 1, height}
                                : Rect{bar.right() - height / 5, middle.y, width, 1},
                        colours::quiet);
            painter.text_at(at, std::to_string(number), 13,
                            is_marked ? colours::backdrop : colours::text);
        };
        const int step = ruler_step(painter.tile_size(), columns ? 42 : 26);
        const int first = columns ? seen.x : seen.y;
        for (int number = (first + step - 1) / step * step;
             number < (columns ? seen.right() : seen.bottom()); number += step)
            write(number, false);
        if (marked) write(columns ? marked->x : on_level(*marked, 0).y, true);
    }
    canvas.set_clip(view);
    canvas.fill({view.x, view.y, width, height}, colours::panel);
}

}  // namespace wayfare
