#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "engine/world/geometry.hpp"

namespace wayfare {

/// Moves, scales, turns or mirrors the plane. `a * b` does `b` first.
struct Affine {
    Location across{1, 0};  ///< What a step to the right becomes.
    Location down{0, 1};
    Location origin{};

    static Affine shift(Location by) { return {.origin = by}; }
    static Affine scale(double x, double y) { return {{x, 0}, {0, y}}; }
    /// Clockwise, as the screen shows it.
    static Affine turn(double degrees) {
        const double angle = degrees * std::numbers::pi / 180;
        return {{std::cos(angle), std::sin(angle)}, {-std::sin(angle), std::cos(angle)}};
    }

    Location step(Location by) const {
        return {across.x * by.x + down.x * by.y, across.y * by.x + down.y * by.y};
    }
    Location operator()(Location place) const {
        const Location moved = step(place);
        return {origin.x + moved.x, origin.y + moved.y};
    }
    friend Affine operator*(const Affine& a, const Affine& b) {
        return {a.step(b.across), a.step(b.down), a(b.origin)};
    }

    /// What it multiplies areas by; negative if it mirrors.
    double determinant() const { return across.x * down.y - across.y * down.x; }
    /// The determinant must not be 0.
    Affine inverse() const {
        const double by = 1 / determinant();
        const Affine back{{down.y * by, -across.y * by}, {-down.x * by, across.x * by}};
        return back * shift({-origin.x, -origin.y});
    }

    /// Where the corners of the square from 0,0 to 1,1 go, in order round it.
    std::array<Location, 4> corners() const {
        return {origin, (*this)({1, 0}), (*this)({1, 1}), (*this)({0, 1})};
    }
};

/// A rectangle that need not lie on the grid.
struct Box {
    Location low;
    Location high;

    /// The smallest that holds some points, of which there must be one.
    static Box around(const auto& points) {
        const auto [left, right] = std::ranges::minmax(points, {}, &Location::x);
        const auto [top, bottom] = std::ranges::minmax(points, {}, &Location::y);
        return {{left.x, top.y}, {right.x, bottom.y}};
    }

    double width() const { return high.x - low.x; }
    double height() const { return high.y - low.y; }
};

/// Rounds down, to no further from 0 than leaves room for sums.
inline int floor_of(double value) {
    constexpr double farthest = 1 << 28;
    return static_cast<int>(std::floor(std::clamp(value, -farthest, farthest)));
}

}  // namespace wayfare
