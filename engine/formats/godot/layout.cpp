#include "engine/formats/godot/layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <tuple>
#include <vector>

#include "engine/world/outlines.hpp"

namespace wayfare::godot {
namespace {

/// The move by whole tiles that is nearest to a layer's place.
Point nearest_shift(const Affine& place) {
    constexpr double hair = 1e-6;
    return {-floor_of(0.5 + hair - place.origin.x), -floor_of(0.5 + hair - place.origin.y)};
}

bool says_where_to_walk(const UsedTile& tile) {
    return !tile.collision.empty() || !tile.navigation.empty() ||
           std::ranges::any_of(tile.data, [](const auto& entry) {
               return blocks_by(entry.first, entry.second).value_or(false);
           });
}

/// The grid is that of the layer with the most walls. Failing that, a layer that lines up with the
/// scene's origin is likelier to be the game's grid than art that was nudged into place.
const Layer& layer_of_grid(const Level& level) {
    std::vector<bool> marks;
    marks.reserve(level.tiles.size());
    for (const UsedTile& tile : level.tiles) marks.push_back(says_where_to_walk(tile));
    const auto claim_of = [&](const Layer& layer) {
        const bool is_named = evidence_in_name(layer.path) == Evidence::plain;
        std::int64_t marked = 0;
        for (const auto& [tile, count] : layer.counts)
            marked += is_named || marks[tile] ? count : 0;
        const Location origin = layer.footing.inverse().origin;
        const bool lines_up =
            std::hypot(std::remainder(origin.x, 1), std::remainder(origin.y, 1)) < 1e-3;
        return std::tuple(layer.enabled, marked, lines_up, layer.cells.size());
    };
    return *std::ranges::max_element(level.layers, {}, claim_of);
}

/// The tiles whose centres lie in the box of a layer's cells.
Rect reach_of(const Layer& layer, const Affine& place) {
    const auto [left, right] =
        std::ranges::minmax(layer.cells, {}, [](const Cell& cell) { return cell.at.x; });
    const Point first{left.at.x, layer.cells.front().at.y};
    const Point size = Point{right.at.x + 1, layer.cells.back().at.y + 1} - first;
    if (is_only_moved(place)) {
        const Point corner = first + nearest_shift(place);
        return {corner.x, corner.y, size.x, size.y};
    }
    const Box box = Box::around(
        (place * Affine::shift(centre_of(first)) * Affine::scale(size.x, size.y)).corners());
    const Point low = nearest_shift(Affine::shift(box.low));
    const Point high = nearest_shift(Affine::shift(box.high));
    return {low.x, low.y, high.x - low.x, high.y - low.y};
}

}  // namespace

bool is_only_moved(const Affine& place) {
    return std::hypot(place.across.x - 1, place.across.y) < 1e-5 &&
           std::hypot(place.down.x, place.down.y - 1) < 1e-5;
}

Layout::Layout(const Source& source, const Level& level) : source_(source), level_(level) {
    const Layer& first = layer_of_grid(level);
    renumbers_cells_ = first.renumbered;
    const Affine to_cells = first.footing.inverse();
    for (const Layer& layer : level.layers) {
        if (!layer.enabled && first.enabled) continue;
        const Rect reach = reach_of(layer, to_cells * layer.footing);
        if (!reach.empty()) bounds_ = enclosing(bounds_, reach);
    }
    source.check_map_size(bounds_.width, bounds_.height);
    to_grid_ = Affine::shift(centre_of(Point{-bounds_.x, -bounds_.y})) * to_cells;
}

Point Layout::tile_at(Location pixel) const {
    const Location place = to_grid_(pixel);
    return {floor_of(place.x + 1e-6), floor_of(place.y + 1e-6)};
}

void Layout::for_each_cell(const Layer& layer,
                           const std::function<void(Point, std::uint32_t)>& visit) const {
    const Affine place = to_grid_ * layer.footing;
    spend(std::ssize(layer.cells));
    if (is_only_moved(place)) {
        const Point shift = nearest_shift(place);
        for (const auto& [at, used] : layer.cells) {
            if (grid().contains(at + shift)) visit(at + shift, used);
        }
        return;
    }
    const Outline square{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    for (const Cell& cell : layer.cells) {
        for_each_tile_of(tiles_of(square, place * Affine::shift(centre_of(cell.at)), grid()), {},
                         [&](Point tile) { visit(tile, cell.tile); });
    }
}

void Layout::for_each_tile_of(const Shape& shape, Point by,
                              const std::function<void(Point)>& visit) const {
    for (const Rect run : shape) {
        const Rect tiles =
            intersection({run.x + by.x, run.y + by.y, run.width, run.height}, grid());
        spend(1 + tiles.area());
        for_each_tile(tiles, visit);
    }
}

Shape Layout::tiles_of(const Outline& outline, const Affine& place, Rect clip) const {
    const Affine whole = place * outline.place;
    spend(work_for_outline(outline.points, whole, clip));
    if (outline.filled) return tiles_under(outline.points, whole, clip);
    // In Godot a line is a common way to fence a level in, right along the edges of its cells. It
    // is nudged, so that it takes the tiles on one side.
    const Affine nudged = Affine::shift({1e-3, 1e-3}) * whole;
    Shape shape;
    for (std::size_t i = 1; i < outline.points.size(); i += 2) {
        const Location from = nudged(outline.points[i - 1]);
        const Location to = nudged(outline.points[i]);
        // Its ends are drawn in, or the nudge would carry one of them into a further tile.
        const double length = std::hypot(to.x - from.x, to.y - from.y);
        const double inset = 3e-3 / std::max(length, 1e-2);
        const auto at = [&](double share) {
            return Location{from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
        };
        const Shape part = tiles_along(at(inset), at(1 - inset), clip);
        shape.insert(shape.end(), part.begin(), part.end());
    }
    return shape;
}

void Layout::spend(std::int64_t work) const {
    work_ += work;
    if (work_ <= 300'000'000) return;
    source_.fail(
        "its layers and shapes overlap past the limit of 300,000,000 tiles in all. Open a part of "
        "the scene");
}

}  // namespace wayfare::godot
