#include "engine/formats/tiled/outlines.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "engine/formats/tiled/rules.hpp"
#include "engine/world/outlines.hpp"

namespace wayfare::tiled {
namespace {

/// A box of `size` whose corners are quarters of an ellipse with `radii`.
std::vector<Location> rounded_box(Location size, Location radii) {
    constexpr int sides_per_corner = 30;
    std::vector<Location> corners;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Location centre{quarter == 0 || quarter == 3 ? size.x - radii.x : radii.x,
                              quarter < 2 ? size.y - radii.y : radii.y};
        const Affine place = Affine::shift(centre) * Affine::scale(radii.x, radii.y);
        for (int i = 0; i <= sides_per_corner; ++i) {
            corners.push_back(
                place(Affine::turn(90.0 * quarter + 90.0 * i / sides_per_corner).across));
        }
    }
    return corners;
}

/// Empty for a form that encloses nothing.
std::vector<Location> outline_of(const Object& object) {
    const auto [width, height] = object.size;
    const double radius = std::min(std::abs(width), std::abs(height)) / 2;
    switch (object.form) {
        case Object::Form::rectangle:
            return {{0, 0}, {width, 0}, {width, height}, {0, height}};
        case Object::Form::ellipse:
            return rounded_box(object.size, {width / 2, height / 2});
        case Object::Form::capsule:
            return rounded_box(object.size,
                               {std::copysign(radius, width), std::copysign(radius, height)});
        case Object::Form::polygon:
            return object.points;
        default:
            return {};
    }
}

}  // namespace

Shape Outlines::cells_under(const Object& object, const Layer& layer) {
    const Affine to_grid = Affine::shift(layout_.offset_of(layer));
    if (object.tile == 0)
        return cells_of(object, to_grid * layout_.place_of(object), layout_.grid());
    return cells_of({.size = {1, 1}}, to_grid * layout_.place_of_picture(object), layout_.grid());
}

Shape Outlines::cells_blocked_by(const Object& object, const Layer& layer) {
    const UsedTile& tile = layout_.tiles()[object.tile];
    if (object.tile == 0 || tile.details->shapes.empty()) return cells_under(object, layer);
    const Affine picture =
        Affine::shift(layout_.offset_of(layer)) * layout_.place_of_picture(object);
    return cells_blocked_by(tile, picture, layout_.grid());
}

Shape Outlines::cells_blocked_by(const UsedTile& tile, const Affine& picture, Rect clip) {
    Shape all;
    for (const Object& shape : tile.details->shapes) {
        spend(100);
        if (lets_pass(shape)) continue;
        const Shape part = cells_of(shape, picture * layout_.place_of_shape(shape, tile), clip);
        all.insert(all.end(), part.begin(), part.end());
    }
    return all;
}

Shape Outlines::cells_of(const Object& object, const Affine& place, Rect clip) {
    if (const std::vector<Location> outline = outline_of(object); !outline.empty()) {
        spend(work_for_outline(outline, place, clip));
        return tiles_under(outline, place, clip);
    }
    Shape shape;
    bool left_out = false;
    for (std::size_t i = 1; i < object.points.size(); ++i) {
        spend(work_for_outline(std::span(object.points).subspan(i - 1, 2), place, clip));
        const Shape part = tiles_along(place(object.points[i - 1]), place(object.points[i]), clip);
        left_out |= part.empty() && object.points[i - 1] != object.points[i];
        shape.insert(shape.end(), part.begin(), part.end());
    }
    lines_between_cells_ += left_out;
    return shape;
}

void Outlines::spend(std::int64_t work) {
    constexpr std::int64_t most = 300'000'000;
    work_ += work;
    if (work_ <= most) return;
    layout_.source().fail(
        "its walls or its areas with a cost overlap past the limit of 300,000,000 tiles in all. "
        "Merge some, or choose fewer with --walls or --cost-property");
}

}  // namespace wayfare::tiled
