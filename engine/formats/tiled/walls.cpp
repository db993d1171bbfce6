#include "engine/formats/tiled/walls.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>

namespace wayfare::tiled {
namespace {

bool says_it_blocks(const Layer& layer) {
    const std::optional<Verdict> verdict = verdict_of(layer.properties);
    return verdict && verdict->blocks;
}

}  // namespace

Walls::Walls(const Layout& layout, const Sheets& sheets, const WallChoice& choice,
             const std::vector<std::uint32_t>& bridged_on)
    : layout_(layout),
      sheets_(sheets),
      bridged_on_(bridged_on),
      outlines_(layout),
      cells_(layout.grid().area()) {
    for (const WallCandidate& chosen : choice.used) {
        if (chosen.rule.kind == WallRule::Kind::empty) {
            add_empty_cells(chosen.rule);
        } else {
            add_marked_cells(chosen.rule);
        }
    }
}

void Walls::add_marked_cells(const WallRule& rule) {
    // Layers can share a name. If only some of them are marked by a property, it means those.
    std::set<std::string> marked_names;
    for (const Layer& layer : layout_.map().layers) {
        if (rule.kind != WallRule::Kind::layer || !is_for(rule, layer)) continue;
        if (says_it_blocks(layer) && evidence_in_name(layer.name) != Evidence::plain) {
            marked_names.insert(layer.name);
        }
    }
    for (const Layer& layer : layout_.map().layers) {
        outlines_.spend(100);
        if (!is_for(rule, layer)) continue;
        if (marked_names.contains(layer.name) && !says_it_blocks(layer)) continue;
        add_tiles(rule, layer);
        for (const Object& object : layer.objects) {
            outlines_.spend(100);
            if (!takes_on(layer, rule, object, layout_)) continue;
            fill(outlines_.cells_blocked_by(object, layer), cells_);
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
        outlines_.spend(100);
        if (tile.unflipped() == marker || !takes_on(layer, rule, tile)) continue;
        footprints.resize(layout_.tiles().size());
        footprints[used] =
            by_shapes ? outlines_.cells_blocked_by(tile, left_over * layout_.picture_of(tile).place,
                                                   Rect{}.grown(farthest_shape))
                      : Shape{{0, 0, 1, 1}};
        for (const Rect run : footprints[used]) outlines_.spend(count * run.area());
    }
    if (footprints.empty()) return;
    outlines_.spend(std::ssize(footprints));
    for (const PictureBlock& chunk : layer.chunks) outlines_.spend(chunk.area.area() / 4);
    const std::int64_t number = 1 + (&layer - layout_.map().layers.data());
    layout_.for_each_cell(layer, [&](Point cell, std::uint32_t used) {
        for (const Rect run : footprints[used]) {
            const Rect placed{cell.x + run.x, cell.y + run.y, run.width, run.height};
            for_each_tile(intersection(placed, layout_.grid()), [&](Point tile) {
                const std::size_t at = layout_.cell_at(tile);
                if (bridged_on_[at] <= number) cells_[at] = 1;
            });
        }
    });
}

/// Objects count only on a layer that the rule names: some games draw their floor with those.
void Walls::add_empty_cells(const WallRule& rule) {
    outlines_.spend(std::ssize(cells_) / 16);
    std::vector<std::uint8_t> covered(cells_.size());
    for (const Layer& layer : layout_.map().layers) {
        outlines_.spend(100);
        if (!is_for(rule, layer)) continue;
        for (const PictureBlock& chunk : layer.chunks) outlines_.spend(chunk.area.area() / 4);
        layout_.for_each_cell(
            layer, [&](Point cell, std::uint32_t /*used*/) { covered[layout_.cell_at(cell)] = 1; });
        for (const Object& object : layer.objects) {
            if (rule.layer.empty() || !has_extent(object)) continue;
            fill(outlines_.cells_under(object, layer), covered);
        }
    }
    for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
        if (covered[cell] == 0) cells_[cell] = 1;
    }
}

void Walls::fill(const Shape& shape, std::vector<std::uint8_t>& cells) {
    for (const Rect run : shape) {
        outlines_.spend(run.width / 16);
        std::fill_n(&cells[layout_.cell_at({run.x, run.y})], run.width, 1);
    }
}

void Walls::report(std::vector<std::string>& notes) const {
    if (outlines_.lines_between_cells() == 0) return;
    notes.push_back(fmt::format(
        "A wall is a whole tile, so nothing blocks where a collision line runs between tiles: {}.",
        counted(outlines_.lines_between_cells(), "line")));
}

}  // namespace wayfare::tiled
