#include "engine/formats/tiled/walls.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/world/outlines.hpp"

namespace wayfare::tiled {
namespace {

std::vector<Location> outline_of(const Object& object) {
    const Affine box = Affine::scale(object.size.x, object.size.y);
    std::vector<Location> corners;
    if (object.form == Object::Form::rectangle) {
        for (const Location corner : box.corners()) corners.push_back(corner);
    } else if (object.form == Object::Form::ellipse) {
        constexpr int sides = 120;
        for (int i = 0; i < sides; ++i) {
            const Affine spoke = Affine::shift({0.5, 0.5}) * Affine::turn(360.0 * i / sides);
            corners.push_back(box(spoke({0.5, 0})));
        }
    } else if (object.form == Object::Form::polygon) {
        corners = object.points;
    }
    return corners;
}

}  // namespace

Walls::Walls(const Layout& layout, const Sheets& sheets, const WallChoice& choice,
             const std::vector<std::uint32_t>& priced_on)
    : layout_(layout), sheets_(sheets), priced_on_(priced_on), cells_(layout.grid().area()) {
    const std::vector<Layer>& layers = layout.map().layers;
    for (const Layer& layer : layers) {
        std::int64_t filled = 0;
        for (const auto& entry : layout.counts_in(layer)) filled += entry.second;
        is_ground_.push_back(filled >= layout.grid().area());
    }
    for (const WallCandidate& chosen : choice.used) {
        for (const Layer& layer : layers) {
            spend(100);
            if (!is_for(chosen.rule, layer)) continue;
            add_tiles(chosen.rule, layer);
            const Affine to_grid = Affine::shift(layout.offset_of(layer));
            for (const Object& object : layer.objects) add_object(chosen.rule, object, to_grid);
        }
    }
}

void Walls::add_tiles(const WallRule& rule, const Layer& layer) {
    constexpr int farthest_shape = 256;
    const bool by_shapes = rule.kind == WallRule::Kind::shapes;
    const std::uint32_t marker =
        rule.kind == WallRule::Kind::layer ? open_marker_in(layer, layout_, sheets_) : 0;
    const Location offset = layout_.offset_of(layer);
    const Point shift = layout_.shift_of(layer);
    const Affine left_over = layout_.map().isometric
                                 ? Affine{}
                                 : Affine::shift({offset.x - shift.x, offset.y - shift.y});

    // What each tile blocks, from its own cell.
    std::vector<Shape> footprints;
    for (const auto& [used, count] : layout_.counts_in(layer)) {
        const UsedTile& tile = layout_.tiles()[used];
        spend(100);
        if (tile.priced || tile.unflipped() == marker || !takes(rule, tile)) continue;
        footprints.resize(layout_.tiles().size());
        footprints[used] = by_shapes
                               ? tiles_of_shapes(tile, left_over * layout_.picture_of(tile).place,
                                                 Rect{}.grown(farthest_shape))
                               : Shape{{0, 0, 1, 1}};
        for (const Rect run : footprints[used]) spend(count * run.area());
    }
    if (footprints.empty()) return;
    spend(std::ssize(footprints));
    for (const PictureBlock& chunk : layer.chunks) spend(chunk.area.area() / 4);
    layout_.for_each_cell(layer, [&](Point cell, std::uint32_t used) {
        for (const Rect run : footprints[used]) {
            const Rect placed{cell.x + run.x, cell.y + run.y, run.width, run.height};
            for_each_tile(intersection(placed, layout_.grid()), [&](Point tile) {
                if (!is_bridged(tile, layer)) cells_[layout_.cell_at(tile)] = 1;
            });
        }
    });
}

/// A priced tile on a higher layer decides its cell, unless that layer is the ground everywhere.
bool Walls::is_bridged(Point tile, const Layer& layer) const {
    const std::int64_t priced = std::int64_t{priced_on_[layout_.cell_at(tile)]} - 1;
    return priced > &layer - layout_.map().layers.data() && !is_ground_[priced];
}

void Walls::add_object(const WallRule& rule, const Object& object, const Affine& to_grid) {
    spend(100);
    if (!takes(rule, object, layout_)) return;
    const Rect grid = layout_.grid();
    Shape shape;
    if (object.tile == 0) {
        shape = tiles_of(object, to_grid * layout_.place_of(object), grid);
    } else {
        const UsedTile& tile = layout_.tiles()[object.tile];
        const Affine picture = to_grid * layout_.place_of_picture(object);
        shape = tile.details->shapes.empty() ? tiles_of({.size = {1, 1}}, picture, grid)
                                             : tiles_of_shapes(tile, picture, grid);
    }
    for (const Rect run : shape) {
        spend(run.width / 16);
        std::fill_n(&cells_[layout_.cell_at({run.x, run.y})], run.width, 1);
    }
}

Shape Walls::tiles_of(const Object& object, const Affine& place, Rect clip) {
    const auto spend_on = [&](const auto& points) {
        const Box own = Box::around(points);
        const Box box = Box::around(
            (place * Affine::shift(own.low) * Affine::scale(own.width(), own.height())).corners());
        spend((1 + std::min(floor_of(box.height()), clip.height)) * (4 + std::ssize(points)));
    };
    if (const std::vector<Location> outline = outline_of(object); !outline.empty()) {
        spend_on(outline);
        return tiles_under(outline, place, clip);
    }
    Shape shape;
    bool left_out = false;
    for (std::size_t i = 1; i < object.points.size(); ++i) {
        spend_on(std::span(object.points).subspan(i - 1, 2));
        const Shape part = tiles_along(place(object.points[i - 1]), place(object.points[i]), clip);
        left_out |= part.empty() && object.points[i - 1] != object.points[i];
        shape.insert(shape.end(), part.begin(), part.end());
    }
    lines_between_tiles_ += left_out;
    return shape;
}

Shape Walls::tiles_of_shapes(const UsedTile& tile, const Affine& picture, Rect clip) {
    Shape all;
    for (const Object& shape : tile.details->shapes) {
        spend(100);
        if (lets_pass(shape)) continue;
        const Shape part = tiles_of(shape, picture * layout_.place_of_shape(shape, tile), clip);
        all.insert(all.end(), part.begin(), part.end());
    }
    return all;
}

/// A few bytes can describe a shape as large as the map, so the work is limited as sizes are.
void Walls::spend(std::int64_t work) {
    constexpr std::int64_t most = 300'000'000;
    work_ += work;
    if (work_ <= most) return;
    layout_.source().fail(
        "its walls overlap past the limit of 300,000,000 tiles in all. Merge some, or choose "
        "fewer with --walls");
}

void Walls::report(std::vector<std::string>& notes) const {
    if (lines_between_tiles_ == 0) return;
    notes.push_back(fmt::format(
        "A wall is a whole tile, so nothing blocks where a collision line runs between tiles: {}.",
        counted(lines_between_tiles_, "line")));
}

}  // namespace wayfare::tiled
