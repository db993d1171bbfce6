// What in a Tiled map could mean a wall, and how strongly it says so.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/formats/tiled/walls.hpp"

namespace wayfare::tiled {
namespace {

using Kind = WallRule::Kind;

/// The first property that says whether its owner blocks the way, unless a later one says it does.
std::optional<std::pair<std::string, bool>> verdict_of(const Properties& properties) {
    std::optional<std::pair<std::string, bool>> verdict;
    for (const auto& [name, value] : properties) {
        const std::optional<bool> blocks = blocks_by(name, value);
        if (blocks && (!verdict || (*blocks && !verdict->second))) verdict = {name, *blocks};
    }
    return verdict;
}

bool has_extent(const Object& object) {
    if (object.form == Object::Form::point || object.form == Object::Form::text) return false;
    return object.tile != 0 || object.points.size() > 1 || object.size != Location{};
}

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
            return layer->visible && verdict && verdict->second;
        });
        for (const Layer* layer : layers_) consider_layer(*layer, shows_solid_layer);
        for (const Layer* layer : layers_) look_through(*layer);
        for (const auto& [text, mark] : marks_) consider_mark(mark);
        // A game that says which tiles are solid uses their shapes only to refine that.
        if (!shapes_.on.empty()) {
            shapes_.evidence = tiles_are_marked_ ? Evidence::none : Evidence::plain;
            consider_mark(shapes_);
        }
        if (priced_) {
            for (WallCandidate& one : found_) {
                if (one.evidence == Evidence::hint) one.evidence = Evidence::none;
            }
        }
        std::ranges::stable_sort(found_, std::greater{}, &WallCandidate::evidence);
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
        const auto verdict = verdict_of(layer.properties);
        if (verdict && !verdict->second) {
            candidate.evidence = Evidence::none;
        } else if (verdict && candidate.evidence != Evidence::plain) {
            // Hiding one of several solid layers is how a designer switches it off.
            const bool off = !layer.visible && shows_solid_layer && verdict->first == "solid";
            candidate.evidence = off ? Evidence::none : Evidence::plain;
            candidate.label += fmt::format(" (its property {})", in_quotes(verdict->first));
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

    void look_through(const Layer& layer) {
        for (const auto& [used, count] : layout_.counts_in(layer)) {
            note_tile(layout_.tiles()[used], layer, count);
        }
        for (const Object& object : layer.objects) {
            if (!has_extent(object)) continue;
            if (object.tile != 0) note_tile(layout_.tiles()[object.tile], layer, 1);
            note_marks(object.class_name, object.properties, layer, 1);
            if (const Evidence evidence = evidence_in_name(object.name);
                evidence > Evidence::none) {
                note({Kind::of_class, object.name}, evidence, layer, 1);
            }
        }
    }

    void note_tile(const UsedTile& tile, const Layer& layer, std::int64_t count) {
        priced_ |= tile.priced && layer.objects.empty();
        if (tile.priced && layer.objects.empty()) return;
        const bool marked =
            note_marks(tile.details->class_name, tile.details->properties, layer, count);
        tiles_are_marked_ |= marked && layer.objects.empty();
        if (takes(shapes_.rule, tile)) shapes_.on[&layer] += count;
    }

    /// Returns whether a property says that their owner blocks.
    bool note_marks(const std::string& class_name, const Properties& properties, const Layer& layer,
                    std::int64_t count) {
        if (!class_name.empty()) {
            note({Kind::of_class, class_name}, evidence_in_name(class_name), layer, count);
        }
        bool marked = false;
        for (const auto& [name, value] : properties) {
            const bool blocks = blocks_by(name, value).value_or(false);
            const std::optional<bool> truth = truth_of(value);
            if (!blocks && truth != true) continue;
            WallRule rule{Kind::property, name};
            if (truth == false) rule.value = "false";
            note(rule, blocks ? Evidence::plain : Evidence::none, layer, count);
            marked |= blocks;
        }
        return marked;
    }

    void note(const WallRule& rule, Evidence evidence, const Layer& layer, std::int64_t count) {
        Mark& mark = marks_.try_emplace(rule.text(), Mark{rule, evidence}).first->second;
        mark.on[&layer] += count;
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
    bool priced_ = false;
    std::vector<WallCandidate> found_;
    std::map<std::string, std::size_t> places_;
};

}  // namespace

bool lets_pass(const Object& object) {
    if (const auto verdict = verdict_of(object.properties)) return !verdict->second;
    const auto has = [&](const char* name) { return has_property(object.properties, name); };
    const auto entry = object.properties.find("enter_from");
    return has_word(object.class_name, {"event", "trigger", "sensor", "spawn", "warp", "portal"}) ||
           has("sensor") || has("issensor") ||
           (entry != object.properties.end() && !entry->second.empty());
}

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

bool is_for(const WallRule& rule, const Layer& layer) {
    if (marks_edits(layer.properties)) return false;
    if (rule.layer.empty()) return rule.kind != Kind::layer || layer.name.empty();
    return lower_case(layer.name + '/').starts_with(lower_case(rule.layer + '/'));
}

bool takes(const WallRule& rule, const UsedTile& tile) {
    const TileDetails& details = *tile.details;
    switch (rule.kind) {
        case Kind::layer:
            return true;
        case Kind::property:
            return has_property(details.properties, rule.name, rule.value);
        case Kind::of_class:
            return same_name(rule.name, details.class_name);
        case Kind::tile:
            return parse_whole_number(rule.name) == tile.unflipped();
        case Kind::value:
        case Kind::empty:
            return false;
        case Kind::shapes: {
            const auto verdict = verdict_of(details.properties);
            return (!verdict || verdict->second) &&
                   std::ranges::any_of(details.shapes, [](const Object& shape) {
                       return has_extent(shape) && !lets_pass(shape);
                   });
        }
    }
    return false;
}

bool takes(const WallRule& rule, const Object& object, const Layout& layout) {
    if (!has_extent(object)) return false;
    if (rule.kind == Kind::property && object.properties.contains(lower_case(rule.name))) {
        return has_property(object.properties, rule.name, rule.value);
    }
    const bool by_class = rule.kind == Kind::of_class && (same_name(rule.name, object.class_name) ||
                                                          same_name(rule.name, object.name));
    // Naming the class is a way to have even triggers taken.
    if (by_class && evidence_in_name(rule.name) == Evidence::none) return true;
    if (lets_pass(object)) return false;
    return by_class || rule.kind == Kind::layer ||
           (object.tile != 0 && takes(rule, layout.tiles()[object.tile]));
}

bool applies(const WallRule& rule, const Layout& layout) {
    return std::ranges::any_of(layout.map().layers, [&](const Layer& layer) {
        const auto has_tile = [&](const auto& entry) {
            return takes(rule, layout.tiles()[entry.first]);
        };
        const auto has_object = [&](const Object& object) { return takes(rule, object, layout); };
        return is_for(rule, layer) && (rule.kind == Kind::layer ||
                                       std::ranges::any_of(layout.counts_in(layer), has_tile) ||
                                       std::ranges::any_of(layer.objects, has_object));
    });
}

}  // namespace wayfare::tiled
