#include "engine/formats/godot/walls.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <utility>

namespace wayfare::godot {
namespace {

/// The tiles that one of a tile's outlines takes, wherever the tile lies on a layer.
class Footprints {
public:
    Footprints(const Layout& layout, const Affine& layer_place)
        : layout_(layout),
          place_(layout.to_grid() * layer_place),
          shift_{floor_of(place_.origin.x + 0.5), floor_of(place_.origin.y + 0.5)} {}

    /// The tiles, and how far they still have to be moved.
    std::pair<const Shape&, Point> of(const Outline& outline, Point cell) {
        constexpr int farthest = 256;
        if (!is_only_moved(place_)) {
            last_ =
                layout_.tiles_of(outline, place_ * Affine::shift(centre_of(cell)), layout_.grid());
            return {last_, {}};
        }
        const auto [entry, is_new] = known_.try_emplace(&outline);
        if (is_new) {
            const Affine left_over =
                Affine::shift({place_.origin.x - shift_.x, place_.origin.y - shift_.y});
            entry->second = layout_.tiles_of(outline, left_over, Rect{}.grown(farthest));
            if (touches_centre(outline, left_over)) entry->second.push_back({0, 0, 1, 1});
        }
        return {entry->second, cell + shift_};
    }

private:
    /// A slope's edge runs through the centre of its cell, which it takes whichever way it faces.
    bool touches_centre(const Outline& outline, const Affine& place) const {
        constexpr double hair = 0.002;
        for (const Location nudge : {Location{hair, 0}, {-hair, 0}, {0, hair}, {0, -hair}}) {
            const Affine nudged = Affine::shift(nudge) * place;
            if (!layout_.tiles_of(outline, nudged, {0, 0, 1, 1}).empty()) return true;
        }
        return false;
    }

    const Layout& layout_;
    Affine place_;
    Point shift_;
    std::map<const Outline*, Shape> known_;
    Shape last_;
};

OneWay arrow_along(Location step) {
    if (std::abs(step.x) > std::abs(step.y) * 1.001)
        return step.x > 0 ? OneWay::east : OneWay::west;
    return step.y > 0 ? OneWay::south : OneWay::north;
}

}  // namespace

Walls::Walls(const Layout& layout, const Rules& rules)
    : layout_(layout), rules_(rules), walls_(layout.grid().area()) {}

void Walls::add(const WallRule& rule) {
    const Level& level = layout_.level();
    layout_.spend(100 * (std::ssize(level.layers) + std::ssize(level.bodies)));
    if (rule.kind == WallRule::Kind::empty) return add_empty_cells(rule);
    if (rule.kind == WallRule::Kind::shapes) {
        for (const Layer* layer : rules_.layers_for(rule)) add_shapes(rule, *layer);
    } else {
        add_marked_cells(rule);
    }
    for (const Body* body : rules_.bodies_for(rule)) {
        for (const Outline& outline : body->outlines) {
            block(layout_.tiles_of(outline, layout_.to_grid(), layout_.grid()), {},
                  rules_.effect_of(rule, outline), outline.place);
        }
    }
}

/// Where the rule is such as `walkable=false`, a walkable tile on a higher layer is a bridge. The
/// same does not hold for `solid`, which is false on every flower that nobody thought about.
void Walls::add_marked_cells(const WallRule& rule) {
    const bool has_bridges = rule.value && truth_of(*rule.value) == false;
    const std::vector<UsedTile>& tiles = layout_.level().tiles;
    std::vector<bool> bridged(has_bridges ? walls_.size() : 0);
    layout_.spend(std::ssize(bridged) / 64);
    std::vector<const Layer*> from_top = rules_.layers_for(rule);
    std::ranges::reverse(from_top);
    for (const Layer* layer : from_top) {
        std::map<std::uint32_t, bool> blocks;
        for (const auto& entry : layer->counts) {
            layout_.spend(20);
            const UsedTile& tile = tiles[entry.first];
            if (rules_.takes(rule, tile, *layer)) {
                blocks[entry.first] = true;
            } else if (has_bridges && has_property(tile.data, rule.name)) {
                blocks[entry.first] = false;
            }
        }
        if (blocks.empty()) continue;
        layout_.for_each_cell(*layer, [&](Point tile, std::uint32_t used) {
            const auto found = blocks.find(used);
            const std::size_t index = layout_.index_of(tile);
            if (found == blocks.end() || (has_bridges && bridged[index])) return;
            (found->second ? walls_ : bridged)[index] = true;
        });
    }
}

void Walls::add_empty_cells(const WallRule& rule) {
    layout_.spend(std::ssize(walls_) / 16);
    std::vector<bool> covered(walls_.size());
    const auto cover = [&](Point tile) { covered[layout_.index_of(tile)] = true; };
    for (const Layer* layer : rules_.layers_for(rule)) {
        if (rule.name.empty()) {
            layout_.for_each_cell(*layer, [&](Point tile, std::uint32_t /*used*/) { cover(tile); });
        } else if (layer->navigates) {
            Footprints footprints(layout_, layer->footing);
            for (const Cell& cell : layer->cells) {
                for (const Outline& outline : layout_.level().tiles[cell.tile].navigation) {
                    layout_.spend(4);
                    if (!rules_.walks_on(rule, outline)) continue;
                    const auto [shape, by] = footprints.of(outline, cell.at);
                    layout_.for_each_tile_of(shape, by, cover);
                }
            }
        }
    }
    if (!rule.name.empty()) {
        for (const Region* region : rules_.regions_for(rule)) {
            for_each_tile_in(*region, layout_, cover);
        }
    }
    for (std::size_t index = 0; index < walls_.size(); ++index) {
        if (!covered[index]) walls_[index] = true;
    }
}

void Walls::add_shapes(const WallRule& rule, const Layer& layer) {
    if (!layer.collides && rule.layer.empty()) return;
    Footprints footprints(layout_, layer.place);
    for (const Cell& cell : layer.cells) {
        for (const Outline& outline : layout_.level().tiles[cell.tile].collision) {
            layout_.spend(4);
            const Effect effect = rules_.effect_of(rule, outline);
            if (effect == Effect::none) continue;
            const auto [shape, by] = footprints.of(outline, cell.at);
            block(shape, by, effect, layer.own_pixels);
        }
    }
}

/// `place` takes the pixels of the shape's node to the scene's.
void Walls::block(const Shape& shape, Point by, Effect effect, const Affine& place) {
    if (effect == Effect::wall) {
        layout_.for_each_tile_of(shape, by,
                                 [&](Point tile) { walls_[layout_.index_of(tile)] = true; });
    } else if (effect == Effect::arrow) {
        const OneWay arrow = arrow_along((layout_.to_grid() * place).step({0, -1}));
        arrows_.resize(walls_.size());
        layout_.for_each_tile_of(shape, by,
                                 [&](Point tile) { arrows_[layout_.index_of(tile)] = arrow; });
    }
}

void for_each_tile_in(const Region& region, const Layout& layout,
                      const std::function<void(Point)>& visit) {
    const auto visit_under = [&](const Outline& outline) {
        layout.for_each_tile_of(layout.tiles_of(outline, layout.to_grid(), layout.grid()), {},
                                visit);
    };
    if (!region.has_holes) {
        for (const Outline& outline : region.outlines) visit_under(outline);
        return;
    }
    // Joined by lines that are walked both ways, the outlines are one polygon with holes.
    Outline joined{.place = region.outlines[0].place};
    for (const Outline& outline : region.outlines) {
        joined.points.insert(joined.points.end(), outline.points.begin(), outline.points.end());
        joined.points.insert(joined.points.end(),
                             {outline.points[0], region.outlines[0].points[0]});
    }
    visit_under(joined);
}

}  // namespace wayfare::godot
