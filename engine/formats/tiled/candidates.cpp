// What in a Tiled map could mean a wall, and how strongly it says so.

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "engine/formats/tiled/rules.hpp"
#include "engine/formats/tiled/walls.hpp"

namespace wayfare::tiled {
namespace {

using Kind = WallRule::Kind;

class Survey {
public:
    Survey(const Layout& layout, const Sheets& sheets) : layout_(layout), sheets_(sheets) {
        for (const Layer& layer : layout.map().layers) {
            if (marks_edits(layer.properties)) continue;
            if (layout.counts_in(layer).empty() && std::ranges::none_of(layer.objects, has_extent))
                continue;
            layers_.push_back(&layer);
        }
    }

    std::vector<WallCandidate> candidates() {
        const bool shows_solid_layer = std::ranges::any_of(layers_, [](const Layer* layer) {
            const auto verdict = verdict_of(layer->properties);
            return layer->visible && verdict && verdict->blocks;
        });
        for (const Layer* layer : layers_) consider_layer(*layer, shows_solid_layer);
        for (const Layer* layer : layers_) look_through(*layer);
        for (const auto& [text, mark] : marks_) consider_mark(mark);
        // A game that says which tiles are solid uses their shapes only to refine that.
        if (!shapes_.on.empty()) {
            shapes_.evidence = tiles_are_marked_ ? Evidence::none : Evidence::plain;
            consider_mark(shapes_);
        }
        consider_empty_cells();
        if (has_wall_tiles_) {
            for (WallCandidate& one : found_) {
                if (one.evidence == Evidence::hint) one.evidence = Evidence::none;
            }
        }
        return std::move(found_);
    }

private:
    /// A property, a class or shapes, and how many cells and objects bear it on each layer.
    struct Mark {
        WallRule rule;
        Evidence evidence = Evidence::none;
        std::map<const Layer*, std::int64_t> on{};
    };

    void add_candidate(WallCandidate candidate) {
        constexpr std::size_t most = 1000;
        if (found_.size() >= most && candidate.evidence == Evidence::none) return;
        const auto [entry, is_new] =
            places_.try_emplace(lower_case(candidate.rule.text()), found_.size());
        if (is_new) return found_.push_back(std::move(candidate));
        if (candidate.evidence > found_[entry->second].evidence) {
            found_[entry->second] = std::move(candidate);
        }
    }

    void consider_layer(const Layer& layer, bool shows_solid_layer) {
        WallCandidate candidate{
            {.layer = layer.name},
            std::max(evidence_in_name(layer.name), evidence_in_name(layer.class_name))};
        if (!layer.objects.empty()) candidate.label = "the objects of " + in_quotes(layer.name);
        candidate.hidden = !layer.visible;
        candidate.different_tiles = std::ssize(layout_.counts_in(layer));
        candidate.share_of_map = static_cast<double>(layout_.cells_filled_by(layer)) /
                                 static_cast<double>(layout_.grid().area());
        const auto verdict = verdict_of(layer.properties);
        if (verdict && !verdict->blocks) {
            candidate.evidence = Evidence::none;
        } else if (verdict && candidate.evidence != Evidence::plain) {
            // Hiding one of several solid layers is how a designer switches it off.
            const bool off = !layer.visible && shows_solid_layer && verdict->property == "solid";
            candidate.evidence = off ? Evidence::none : Evidence::plain;
            candidate.label += fmt::format(" (its property {})", in_quotes(verdict->property));
        }
        if (candidate.evidence == Evidence::plain) {
            whole_layers_.insert(&layer);
            tiles_are_marked_ |= layer.objects.empty();
        }
        add_candidate(std::move(candidate));
        if (const std::uint32_t marker = open_marker_in(layer, layout_, sheets_)) {
            const WallRule rule{Kind::tile, std::to_string(marker), layer.name};
            add_candidate({rule, Evidence::none, "the blank " + rule.label()});
        }
    }

    /// Some games let agents walk only where there is a tile.
    void consider_empty_cells() {
        const auto fills_map = [&](const Layer* layer) { return layout_.fills_map(*layer); };
        std::vector<bool> painted(layout_.grid().area(), std::ranges::any_of(layers_, fills_map));
        for (const Layer* layer : layers_) {
            if (fills_map(layer)) continue;
            layout_.for_each_cell(*layer, [&](Point cell, std::uint32_t /*used*/) {
                painted[layout_.cell_at(cell)] = true;
            });
            if (!is_floor(layer->name)) continue;
            add_candidate({.rule = {.kind = Kind::empty, .layer = layer->name}});
        }
        const auto empty = std::count(painted.begin(), painted.end(), false);
        if (empty > 0 && empty < std::ssize(painted)) add_candidate({{Kind::empty}});
    }

    void look_through(const Layer& layer) {
        for (const auto& [used, count] : layout_.counts_in(layer)) {
            const UsedTile& tile = layout_.tiles()[used];
            for (const Mark& mark : marks_in(tile.details->class_name, tile.details->properties)) {
                if (!takes_on(layer, mark.rule, tile)) continue;
                const bool is_property = mark.rule.kind == Kind::property;
                // Our own `wall` is part of a tile's price, which needs no rule.
                if (is_property && mark.rule.name == "wall" && mark.evidence == Evidence::plain) {
                    has_wall_tiles_ = true;
                    continue;
                }
                tiles_are_marked_ |= is_property && mark.evidence == Evidence::plain;
                note(mark, layer, count);
            }
            if (takes_on(layer, shapes_.rule, tile)) shapes_.on[&layer] += count;
        }
        for (const Object& object : layer.objects) {
            std::vector<Mark> marks = marks_in(object.class_name, object.properties);
            if (const Evidence evidence = evidence_in_name(object.name);
                evidence > Evidence::none) {
                marks.push_back({{Kind::of_class, object.name}, evidence});
            }
            for (const Mark& mark : marks) {
                if (takes_on(layer, mark.rule, object, layout_)) note(mark, layer, 1);
            }
            if (takes_on(layer, shapes_.rule, object, layout_)) ++shapes_.on[&layer];
        }
    }

    static std::vector<Mark> marks_in(const std::string& class_name, const Properties& properties) {
        std::vector<Mark> marks;
        if (!class_name.empty()) {
            marks.push_back({{Kind::of_class, class_name}, evidence_in_name(class_name)});
        }
        for (const WallCandidate& one : candidates_among(properties)) {
            marks.push_back({one.rule, one.evidence});
        }
        return marks;
    }

    void note(const Mark& mark, const Layer& layer, std::int64_t count) {
        marks_.try_emplace(mark.rule.text(), mark).first->second.on[&layer] += count;
    }

    /// Offers a mark on all layers. If a few stray ones lie on scenery, the rest are taken alone.
    void consider_mark(const Mark& mark) {
        std::int64_t all = 0;
        std::int64_t strays = 0;
        bool adds_walls = false;
        for (const auto& [layer, count] : mark.on) {
            all += count;
            if (is_scenery(layer->name) && layer->objects.empty()) strays += count;
            adds_walls |= !whole_layers_.contains(layer);
        }
        const Evidence evidence = adds_walls ? mark.evidence : Evidence::none;
        const bool by_layer = strays > 0 && strays * 5 < all;
        add_candidate({mark.rule, by_layer ? Evidence::none : evidence});
        if (evidence == Evidence::none || mark.on.size() < 2) return;
        for (const auto& [layer, count] : mark.on) {
            WallRule rule = mark.rule;
            rule.layer = layer->name;
            const bool counts = by_layer && !(is_scenery(layer->name) && layer->objects.empty());
            add_candidate({rule, counts ? evidence : Evidence::none});
        }
    }

    const Layout& layout_;
    const Sheets& sheets_;
    std::vector<const Layer*> layers_;
    std::set<const Layer*> whole_layers_;
    std::map<std::string, Mark> marks_;
    Mark shapes_{{Kind::shapes}};
    bool tiles_are_marked_ = false;
    bool has_wall_tiles_ = false;  // Whether any tile has our own property `wall`.
    std::vector<WallCandidate> found_;
    std::map<std::string, std::size_t> places_;
};

}  // namespace

std::vector<WallCandidate> wall_candidates(const Layout& layout, const Sheets& sheets) {
    return Survey(layout, sheets).candidates();
}

std::uint32_t open_marker_in(const Layer& layer, const Layout& layout, const Sheets& sheets) {
    if (evidence_in_name(layer.name) != Evidence::plain) return 0;
    const auto& counts = layout.counts_in(layer);
    for (const auto& entry : counts) {
        const UsedTile& tile = layout.tiles()[entry.first];
        if (tile.number != 0 || counts.size() < 2) continue;
        const Picture picture = layout.picture_of(tile);
        const bool blank = picture.area.empty()
                               ? evidence_in_name(tile.tileset->name) == Evidence::plain
                               : !sheets.mean_colour(picture);
        if (blank) return tile.unflipped();
    }
    return 0;
}

}  // namespace wayfare::tiled
