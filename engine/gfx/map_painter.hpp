#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <string_view>
#include <vector>

#include "engine/gfx/camera.hpp"
#include "engine/gfx/font.hpp"

namespace wayfare {

enum class Align { left, centre, right };

/// Draws on the map as a camera sees it. Places are in tiles. Thicknesses and sizes are in the
/// pixels of an ordinary screen, so they grow on a dense one and not with the zoom. Lines, discs
/// and badges on other levels than the camera's are faint.
class MapPainter {
public:
    /// Clips the canvas to the camera's viewport. `map` is level 0.
    MapPainter(Canvas& canvas, const Camera& camera, const Font& font, Rect map, float scale);

    Canvas& canvas() const { return canvas_; }
    const Camera& camera() const { return camera_; }
    float scale() const { return scale_; }
    /// The width of a tile, in the same pixels as thicknesses and sizes.
    float tile_size() const { return static_cast<float>(camera_.zoom) / scale_; }
    /// The tiles of the map that are in view.
    Rect visible() const { return visible_; }

    void fill(Rect tiles, Ink ink) const;
    void outline(Rect tiles, float thickness, Ink ink) const;
    void line(Location from, Location to, float thickness, Ink ink) const;
    void arrow(Location from, Location to, float thickness, Ink ink) const;
    void disc(Location centre, float radius, Ink ink) const;
    void ring(Location centre, float radius, float thickness, Ink ink) const;

    void polyline(std::span<const Location> points, float thickness, Ink ink) const;
    /// A polyline with a dark edge, which shows on any terrain.
    void route(std::span<const Location> points, Rgb colour, float thickness = 2.5F) const;
    void route(std::span<const Point> tiles, Rgb colour, float thickness = 2.5F) const;

    /// One line of ASCII, with its middle level with `at`.
    void text(Location at, std::string_view words, float size, Ink ink,
              Align align = Align::centre) const;
    /// The same at a spot of the screen.
    void text_at(Spot at, std::string_view words, float size, Ink ink,
                 Align align = Align::centre) const;
    /// Text on a dark plate, `rise` pixels above `at`.
    void label(Location at, std::string_view words, Rgb colour = colours::text,
               float rise = 0) const;
    /// A disc with a letter or two on it, as the markers are.
    void badge(Location at, std::string_view letters, Rgb colour) const;

    /// Lays `ink_at(tile)` over each visible tile of `area`. Where tiles are smaller than two
    /// pixels only some are asked, so that it costs no more on a huge map. With a `step`, one is
    /// asked for each square of so many.
    template <typename InkAt>
    void shade(Rect area, InkAt ink_at, int step = 1) const;

private:
    Ink as_seen(Location at, Ink ink) const;

    Canvas& canvas_;
    Camera camera_;
    const Font& font_;
    Rect visible_;
    float scale_;
};

template <typename InkAt>
void MapPainter::shade(Rect area, InkAt ink_at, int step) const {
    area = intersection(area, visible_);
    step = std::max(step, static_cast<int>(std::ceil(2 / tile_size())));
    const Rect clip = intersection(canvas_.clip(), camera_.pixels_of(area));
    const int left = area.x - area.x % step;
    std::vector<int> edges;
    for (int x = left; x < area.right() + step; x += step) {
        edges.push_back(std::clamp(camera_.pixels_of({x, 0, 1, 1}).x, clip.x, clip.right()));
    }
    for (int y = area.y - area.y % step; y < area.bottom(); y += step) {
        const Rect band = intersection(camera_.pixels_of({left, y, area.width + step, step}), clip);
        // Tiles of one ink are filled together.
        Ink run;
        int start = clip.x;
        const auto end_run = [&](int end) {
            if (run.opacity > 0) canvas_.fill({start, band.y, end - start, band.height}, run);
            start = end;
        };
        for (int i = 0; i + 1 < static_cast<int>(edges.size()); ++i) {
            const Ink ink = ink_at(Point{std::max(left + i * step, area.x), std::max(y, area.y)});
            if (ink.opacity == run.opacity && ink.rgb == run.rgb) continue;
            end_run(edges[i]);
            run = ink;
        }
        end_run(edges.back());
    }
}

}  // namespace wayfare
