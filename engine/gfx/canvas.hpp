#pragma once

#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "engine/gfx/ink.hpp"

namespace wayfare {

/// A place on the screen, in pixels. The first pixel reaches from 0,0 to 1,1.
struct Spot {
    float x = 0;
    float y = 0;

    friend constexpr Spot operator+(Spot a, Spot b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Spot operator-(Spot a, Spot b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Spot operator*(Spot a, float factor) { return {a.x * factor, a.y * factor}; }
};

float length(Spot spot);

/// The pixel that holds a spot.
inline Point pixel_at(Spot spot) {
    return {static_cast<int>(std::floor(spot.x)), static_cast<int>(std::floor(spot.y))};
}

/// Pixels in memory, and shapes with smooth edges to draw on them.
///
/// Each frame is drawn here and handed to SDL whole. Without a GPU, SDL's renderer visits the
/// whole bounding box of every triangle, so that one long route would cost more than a frame.
class Canvas {
public:
    Canvas() = default;
    Canvas(int width, int height, Rgb colour = 0);

    /// Draws on pixels that belong to another, with no gap between rows. So do its copies.
    Canvas(std::span<Rgb> pixels, int width)
        : width_(width),
          height_(static_cast<int>(pixels.size() / width)),
          clip_(bounds()),
          borrowed_(pixels.data()) {}

    int width() const { return width_; }
    int height() const { return height_; }
    Rect bounds() const { return {0, 0, width_, height_}; }

    Rgb* row(int y) {
        return (borrowed_ != nullptr ? borrowed_ : pixels_.data()) +
               static_cast<std::size_t>(y) * width_;
    }
    const Rgb* row(int y) const { return const_cast<Canvas*>(this)->row(y); }

    /// Nothing is drawn outside this area.
    Rect clip() const { return clip_; }
    void set_clip(Rect area) { clip_ = intersection(area, bounds()); }

    /// Asks for the ends of the rows of `area` to be brought into the cache.
    void prefetch(Rect area) const;

    void fill(Rect area, Ink ink);
    /// A border just inside `area`.
    void outline(Rect area, int thickness, Ink ink);
    /// Copies the `area` of another canvas, with its top left at `to`.
    void copy(const Canvas& source, Rect area, Point to);

    /// A line with round ends.
    void line(Spot from, Spot to, float thickness, Ink ink);
    void disc(Spot centre, float radius, Ink ink) { line(centre, centre, 2 * radius, ink); }
    void ring(Spot centre, float radius, float thickness, Ink ink);
    /// A convex polygon with its corners in clockwise order, and `margin` more on every side.
    void polygon(std::span<const Spot> corners, Ink ink, float margin = 0);

private:
    int width_ = 0;
    int height_ = 0;
    Rect clip_;
    std::vector<Rgb> pixels_;
    Rgb* borrowed_ = nullptr;
};

}  // namespace wayfare
