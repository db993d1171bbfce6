#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <vector>

#include "engine/gfx/canvas.hpp"

namespace wayfare {

/// Draws shapes about a middle, in a unit of its own, and turned to point its x axis along `ahead`.
struct Sketch {
    Canvas& canvas;
    Spot middle;
    float unit;
    Spot ahead{1, 0};

    Spot place(Spot at) const {
        return middle +
               Spot{at.x * ahead.x - at.y * ahead.y, at.x * ahead.y + at.y * ahead.x} * unit;
    }
    void stroke(Spot from, Spot to, float thickness, Ink ink) const {
        canvas.line(place(from), place(to), thickness * unit, ink);
    }
    void blob(Spot centre, float radius, Ink ink) const { stroke(centre, centre, 2 * radius, ink); }
    /// A convex polygon with its corners in clockwise order.
    void polygon(std::initializer_list<Spot> corners, Ink ink, float margin = 0) const;
    void box(Spot low, Spot high, Ink ink, float margin = 0) const {
        polygon({low, {high.x, low.y}, high, {low.x, high.y}}, ink, margin);
    }
};

/// A small picture with an opacity at each pixel, drawn once and stamped many times.
class Sprite {
public:
    /// Keeps what `draw` sketches within `reach` units of the middle.
    Sprite(float unit, float reach, const std::function<void(const Sketch&)>& draw);

    void stamp(Canvas& canvas, Point middle) const;
    std::size_t pixels() const { return runs_.size() * run_length; }

private:
    static constexpr int run_length = 4;

    /// Pixels side by side that are not all clear. A fixed number is blended without a branch.
    struct Run {
        Point start;  ///< From the middle.
        /// The colour on black, and above it how much shows through.
        std::array<std::uint32_t, run_length> pixels;
    };

    std::vector<Run> runs_;
    Rect bounds_;  // Of the runs.
};

}  // namespace wayfare
