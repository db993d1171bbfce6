#pragma once

#include <algorithm>
#include <cmath>

#include "pathing/grid/point.hpp"

namespace wayfare::pathing::detail {

/// A position, a direction or a velocity, in tiles. Tile centres are on whole numbers.
struct Vec {
    double x = 0;
    double y = 0;

    friend bool operator==(Vec, Vec) = default;
    friend Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
    friend Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
    friend Vec operator-(Vec a) { return {-a.x, -a.y}; }
    friend Vec operator*(Vec a, double factor) { return {a.x * factor, a.y * factor}; }
    Vec& operator+=(Vec other) { return *this = *this + other; }
    Vec& operator-=(Vec other) { return *this = *this - other; }
};

inline double dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y;
}
/// Positive if `b` points to the right of `a`, as y points down.
inline double cross(Vec a, Vec b) {
    return a.x * b.y - a.y * b.x;
}
inline double squared(Vec a) {
    return dot(a, a);
}
inline double length(Vec a) {
    return std::sqrt(squared(a));
}
inline Vec right_of(Vec a) {
    return {-a.y, a.x};
}
/// Zero stays zero.
inline Vec unit(Vec a) {
    const double size = length(a);
    return size > 1e-9 ? a * (1 / size) : Vec{};
}
inline Vec capped(Vec a, double most) {
    return squared(a) > most * most ? a * (most / length(a)) : a;
}

inline Vec vec_of(Point tile) {
    return {static_cast<double>(tile.x), static_cast<double>(tile.y)};
}
/// For a position that is at most a few dozen tiles off the map.
inline Point tile_under(Vec position) {
    constexpr int margin = 1024;
    return {static_cast<int>(position.x + (margin + 0.5)) - margin,
            static_cast<int>(position.y + (margin + 0.5)) - margin};
}

}  // namespace wayfare::pathing::detail
