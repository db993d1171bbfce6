#include "engine/formats/tiled/rules.hpp"

#include <algorithm>

namespace wayfare::tiled {
namespace {

using Kind = WallRule::Kind;

std::optional<Verdict> first_verdict(const Properties& properties, bool of_tile) {
    std::optional<Verdict> verdict;
    for (const auto& [name, value] : properties) {
        const std::optional<bool> blocks = blocks_by(name, value);
        if (!blocks || (of_tile && name == "wall" && !*blocks)) continue;
        if (!verdict || (*blocks && !verdict->blocks)) verdict = {name, *blocks};
    }
    return verdict;
}

bool stops_nobody(const std::string& class_name, const Properties& properties, bool of_tile) {
    if (const auto verdict = first_verdict(properties, of_tile)) return !verdict->blocks;
    const auto entry = properties.find("enter_from");
    return is_trigger(class_name) || has_property(properties, "sensor") ||
           has_property(properties, "issensor") ||
           (entry != properties.end() && !entry->second.empty());
}

bool has_solid_shape(const TileDetails& tile) {
    return std::ranges::any_of(
        tile.shapes, [](const Object& shape) { return has_extent(shape) && !lets_pass(shape); });
}

/// Whether a rule goes by a mark of collision, and not by something that the user has picked.
bool is_collision_mark(const WallRule& rule) {
    return rule.kind == Kind::shapes ||
           (rule.kind == Kind::property && blocks_by(rule.name, rule.value.value_or("")) == true) ||
           (rule.kind == Kind::of_class && evidence_in_name(rule.name) != Evidence::none);
}

/// A rule that names the layer counts there whatever the layer says.
bool is_turned_off(const WallRule& rule, const Layer& layer) {
    return rule.layer.empty() && is_collision_mark(rule) && turns_collision_off(layer);
}

}  // namespace

std::optional<Verdict> verdict_of(const Properties& properties) {
    return first_verdict(properties, false);
}

std::optional<Verdict> verdict_of_tile(const Properties& properties) {
    return first_verdict(properties, true);
}

bool has_extent(const Object& object) {
    if (object.form == Object::Form::point || object.form == Object::Form::text) return false;
    return object.tile != 0 || object.points.size() > 1 || object.size != Location{};
}

bool lets_pass(const Object& object) {
    return stops_nobody(object.class_name, object.properties, object.tile != 0);
}

bool turns_collision_off(const Layer& layer) {
    const std::optional<Verdict> verdict = verdict_of_tile(layer.properties);
    if (!verdict) return denies_collision(layer.name);
    // `walkable` true says only that the layer as a whole is no wall.
    return !verdict->blocks && blocks_by(verdict->property, "true") == true;
}

bool is_for(const WallRule& rule, const Layer& layer) {
    if (marks_edits(layer.properties)) return false;
    if (rule.layer.empty()) return rule.kind != Kind::layer || layer.name.empty();
    return lower_case(layer.name + '/').starts_with(lower_case(rule.layer + '/'));
}

bool takes(const WallRule& rule, const UsedTile& tile) {
    const TileDetails& details = *tile.details;
    const auto passes = [&] { return stops_nobody(details.class_name, details.properties, true); };
    switch (rule.kind) {
        case Kind::layer:
            return true;
        case Kind::property:
            return has_property(details.properties, rule.name, rule.value);
        case Kind::of_class:
            return same_name(rule.name, details.class_name) &&
                   !(is_collision_mark(rule) && passes());
        case Kind::tile:
            return parse_whole_number(rule.name) == tile.unflipped();
        case Kind::shapes:
            return has_solid_shape(details) && !passes();
        default:
            return false;
    }
}

bool takes(const WallRule& rule, const Object& object, const Layout& layout) {
    if (!has_extent(object)) return false;
    const UsedTile& tile = layout.tiles()[object.tile];
    switch (rule.kind) {
        case Kind::layer:
            return !lets_pass(object);
        case Kind::property:
            return has_property(object.properties, rule.name, rule.value);
        case Kind::of_class:
            // Naming the class is a way to have even triggers taken.
            return (same_name(rule.name, object.class_name) || same_name(rule.name, object.name)) &&
                   !(is_collision_mark(rule) && lets_pass(object));
        case Kind::tile:
            return object.tile != 0 && takes(rule, tile) && !lets_pass(object);
        case Kind::shapes:
            return object.tile != 0 && has_solid_shape(*tile.details) && !lets_pass(object);
        default:
            return false;
    }
}

bool takes_on(const Layer& layer, const WallRule& rule, const UsedTile& tile) {
    return takes(rule, tile) && !is_turned_off(rule, layer);
}

bool takes_on(const Layer& layer, const WallRule& rule, const Object& object,
              const Layout& layout) {
    if (!takes(rule, object, layout)) return false;
    // A mark on the object itself counts for more than one on its layer.
    const bool is_tiles_mark = object.tile != 0 && takes(rule, layout.tiles()[object.tile]);
    return !is_tiles_mark || !is_turned_off(rule, layer);
}

bool applies(const WallRule& rule, const Layout& layout) {
    return std::ranges::any_of(layout.map().layers, [&](const Layer& layer) {
        const auto has_tile = [&](const auto& entry) {
            return takes(rule, layout.tiles()[entry.first]);
        };
        const auto has_object = [&](const Object& object) { return takes(rule, object, layout); };
        return is_for(rule, layer) && (rule.kind == Kind::layer || rule.kind == Kind::empty ||
                                       std::ranges::any_of(layout.counts_in(layer), has_tile) ||
                                       std::ranges::any_of(layer.objects, has_object));
    });
}

}  // namespace wayfare::tiled
