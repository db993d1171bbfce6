#include "engine/world/outlines.hpp"

#include <utility>
#include <vector>

namespace wayfare {
namespace {

/// Far less than a pixel, and far more than a turn's rounding error.
constexpr double hair = 1e-4;

void add_run(Shape& shape, int y, int first, int last, Rect clip) {
    const Rect run = intersection({first, y, last - first + 1, 1}, clip);
    if (!run.empty()) shape.push_back(run);
}

Shape centres_within(const std::vector<Location>& corners, Rect clip) {
    const Box box = Box::around(corners);
    const int last_row = std::min(floor_of(box.high.y), clip.bottom() - 1);
    Shape shape;
    std::vector<double> crossings;
    for (int y = std::max(floor_of(box.low.y), clip.y); y <= last_row; ++y) {
        const double level = y + 0.5 + hair;
        crossings.clear();
        for (Location from = corners.back(); const Location to : corners) {
            if ((from.y < level) != (to.y < level)) {
                crossings.push_back(from.x + (to.x - from.x) * (level - from.y) / (to.y - from.y));
            }
            from = to;
        }
        std::ranges::sort(crossings);
        for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
            add_run(shape, y, floor_of(crossings[i] + 0.5 - hair),
                    floor_of(crossings[i + 1] - 0.5 - hair), clip);
        }
    }
    return shape;
}

/// `box` takes the square from 0,0 to 1,1 to a shape's own bounding box.
Shape middle_if_thin(Affine box, Rect clip) {
    constexpr double shortest = 0.75;
    const auto length_of = [](Location side) { return std::hypot(side.x, side.y); };
    if (length_of(box.across) < length_of(box.down)) std::swap(box.across, box.down);
    const double length = length_of(box.across);
    if (length_of(box.down) >= 1 - hair || length < shortest) return {};
    const double inset = std::min(0.5 / length, 0.5);
    box = Affine::shift({2 * hair, 2 * hair}) * box;
    return tiles_along(box({inset, 0.5}), box({1 - inset, 0.5}), clip);
}

}  // namespace

Shape tiles_under(std::span<const Location> polygon, const Affine& place, Rect clip) {
    if (polygon.empty()) return {};
    std::vector<Location> corners(polygon.size());
    std::ranges::transform(polygon, corners.begin(), place);
    Shape shape = centres_within(corners, clip);
    const Box own = Box::around(polygon);
    const Shape middle = middle_if_thin(
        place * Affine::shift(own.low) * Affine::scale(own.width(), own.height()), clip);
    shape.insert(shape.end(), middle.begin(), middle.end());
    return shape;
}

std::int64_t work_for_outline(std::span<const Location> points, const Affine& place, Rect clip) {
    const Box own = Box::around(points);
    const Box box = Box::around(
        (place * Affine::shift(own.low) * Affine::scale(own.width(), own.height())).corners());
    return (1 + std::min(floor_of(box.height()), clip.height)) * (4 + std::ssize(points));
}

Shape tiles_along(Location from, Location to, Rect clip) {
    if (from.y > to.y) std::swap(from, to);
    const double rise = to.y - from.y;
    const auto x_at = [&](int y, double otherwise) {
        if (rise < hair) return otherwise;
        return from.x + (to.x - from.x) * std::clamp((y - from.y) / rise, 0.0, 1.0);
    };
    Shape shape;
    const int last_row = std::min(floor_of(to.y - hair), clip.bottom() - 1);
    for (int y = std::max(floor_of(from.y + hair), clip.y); y <= last_row; ++y) {
        const auto [left, right] = std::minmax({x_at(y, from.x), x_at(y + 1, to.x)});
        add_run(shape, y, floor_of(left + hair), floor_of(right - hair), clip);
    }
    return shape;
}

}  // namespace wayfare
