#include "engine/formats/godot/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <iterator>
#include <string_view>

#include "engine/formats/source.hpp"

namespace wayfare::godot {
namespace {

using Kind = WallRule::Kind;

/// Whether a collision layer's name says that it is for something other than walls.
bool is_for_sensing(std::string_view name) {
    return evidence_in_name(name) == Evidence::none &&
           has_word(name,
                    {"sight",   "vision",    "occluder",   "light",       "hitbox", "hitboxes",
                     "hurtbox", "hurtboxes", "hurt",       "damage",      "hazard", "trigger",
                     "sensor",  "detector",  "interact",   "interaction", "ladder", "pickup",
                     "coin",    "hookable",  "projectile", "bullet",      "camera"});
}

/// The player's mask says which collision layers are walls. Where the scene has no player, or a
/// script sets that mask, the layers' names have to say.
std::uint32_t solid_layers_of(const Level& level) {
    std::uint32_t of_tiles = 0;
    std::uint32_t of_bodies = 0;
    std::uint32_t mask = 0;
    for (const UsedTile& tile : level.tiles) {
        for (const Outline& outline : tile.collision) of_tiles |= outline.layers;
    }
    for (const Body& body : level.bodies) {
        if (body.type == static_body) of_bodies |= body.outlines[0].layers;
    }
    for (const Character& one : level.characters) mask |= one.is_player ? one.collision_mask : 0;
    if ((mask & (of_tiles != 0 ? of_tiles : of_bodies)) != 0) return mask;
    mask = 0;
    for (int bit = 0; bit < std::ssize(level.collision_layer_names); ++bit) {
        if (!is_for_sensing(level.collision_layer_names[bit])) mask |= 1U << bit;
    }
    return mask;
}

/// Godot's agents start on the first navigation layer. Others are for those that fly or swim.
std::uint32_t walked_layer_of(const Level& level) {
    std::uint32_t all = 0;
    for (const UsedTile& tile : level.tiles) {
        for (const Outline& polygon : tile.navigation) all |= polygon.layers;
    }
    for (const Region& region : level.regions) all |= region.outlines[0].layers;
    return all == 0 ? 0 : 1U << std::countr_zero(all);
}

bool is_in_group(const Named& node, std::string_view name) {
    return std::ranges::any_of(node.groups,
                               [&](const std::string& group) { return same_name(group, name); });
}

}  // namespace

Rules::Rules(const Level& level)
    : level_(level), solid_layers_(solid_layers_of(level)), walked_layer_(walked_layer_of(level)) {}

template <typename Node>
std::vector<const Node*> Rules::at_path(const std::vector<Node>& nodes,
                                        const WallRule& rule) const {
    const std::string wanted = lower_case('/' + rule.layer + '/');
    const auto place_in = [&](const Named& node) {
        return lower_case('/' + node.path + '/').find(wanted);
    };
    const auto starts_so = [&](const Named& node) { return place_in(node) == 0; };
    const bool for_all = rule.layer.empty() && rule.kind != Kind::layer;
    const bool from_root = !for_all && (std::ranges::any_of(level_.layers, starts_so) ||
                                        std::ranges::any_of(nodes, starts_so));
    std::vector<const Node*> found;
    for (const Node& node : nodes) {
        if (for_all || (from_root ? starts_so(node) : place_in(node) != std::string::npos)) {
            found.push_back(&node);
        }
    }
    return found;
}

std::vector<const Layer*> Rules::layers_for(const WallRule& rule) const {
    std::vector<const Layer*> layers = at_path(level_.layers, rule);
    // A disabled layer counts only if it is named.
    if (rule.layer.empty()) std::erase_if(layers, [](const Layer* one) { return !one->enabled; });
    std::ranges::stable_sort(layers, {}, [](const Layer* one) { return one->style.z_index; });
    return layers;
}

std::vector<const Body*> Rules::bodies_for(const WallRule& rule) const {
    std::vector<const Body*> bodies = at_path(level_.bodies, rule);
    std::erase_if(bodies, [&](const Body* body) { return !takes(rule, *body); });
    return bodies;
}

std::vector<const Region*> Rules::regions_for(const WallRule& rule) const {
    std::vector<const Region*> regions = at_path(level_.regions, rule);
    std::erase_if(regions, [&](const Region* one) { return !walks_on(rule, one->outlines[0]); });
    return regions;
}

bool Rules::takes(const WallRule& rule, const UsedTile& tile, const Layer& layer) const {
    switch (rule.kind) {
        case Kind::layer:
            return true;
        case Kind::property:
            return has_property(tile.data, rule.name, rule.value) ||
                   has_property(layer.metadata, rule.name, rule.value);
        case Kind::of_class:
            return is_in_group(layer, rule.name);
        case Kind::tile:
            return rule.name == std::to_string(tile.source) ||
                   rule.name ==
                       fmt::format("{}:{}:{}", tile.source, tile.in_atlas.x, tile.in_atlas.y);
        case Kind::shapes:
            return (layer.collides || !rule.layer.empty()) &&
                   std::ranges::any_of(tile.collision, [&](const Outline& outline) {
                       return effect_of(rule, outline) != Effect::none;
                   });
        case Kind::empty:
            return rule.name.empty() || (same_name(rule.name, navigation_name) && layer.navigates &&
                                         !tile.navigation.empty());
        default:
            return false;
    }
}

bool Rules::takes(const WallRule& rule, const Body& body) const {
    const bool is_static = body.type == static_body;
    const std::string_view name = std::string_view(body.path).substr(body.path.rfind('/') + 1);
    const bool named =
        (rule.kind == Kind::layer && is_static) ||
        (rule.kind == Kind::shapes && is_static && !rule.name.empty()) ||
        (rule.kind == Kind::property && has_property(body.metadata, rule.name, rule.value)) ||
        (rule.kind == Kind::of_class &&
         (same_name(rule.name, body.type) || same_name(rule.name, name) ||
          is_in_group(body, rule.name)));
    return named && std::ranges::any_of(body.outlines, [&](const Outline& outline) {
               return effect_of(rule, outline) != Effect::none;
           });
}

Effect Rules::effect_of(const WallRule& rule, const Outline& outline) const {
    const Effect usual = outline.one_way ? Effect::arrow : Effect::wall;
    if (rule.kind == Kind::shapes && same_name(rule.name, one_way_name)) {
        return outline.one_way ? Effect::wall : Effect::none;
    }
    if (rule.kind == Kind::shapes && !rule.name.empty()) {
        return (outline.layers & collision_layers_named(rule.name)) != 0 ? usual : Effect::none;
    }
    const bool is_general = rule.kind == Kind::shapes ||
                            (rule.kind == Kind::of_class && same_name(rule.name, static_body));
    return is_general && (outline.layers & solid_layers_) == 0 ? Effect::none : usual;
}

bool Rules::walks_on(const WallRule& rule, const Outline& polygon) const {
    return !rule.layer.empty() || (polygon.layers & walked_layer_) != 0;
}

bool Rules::applies(const WallRule& rule) const {
    const auto has_tile = [&](const Layer* layer) {
        return std::ranges::any_of(layer->counts, [&](const auto& entry) {
            return takes(rule, level_.tiles[entry.first], *layer);
        });
    };
    const bool by_navigation = rule.kind == Kind::empty && same_name(rule.name, navigation_name);
    return std::ranges::any_of(layers_for(rule), has_tile) || !bodies_for(rule).empty() ||
           (by_navigation && !regions_for(rule).empty());
}

std::uint32_t Rules::collision_layers_named(const std::string& name) const {
    const auto number = parse_whole_number(name);
    std::uint32_t bits = 0;
    for (int bit = 0; bit < std::ssize(level_.collision_layer_names); ++bit) {
        if (number == bit + 1 || same_name(name, level_.collision_layer_names[bit]))
            bits |= 1U << bit;
    }
    return bits;
}

std::string Rules::name_of_collision_layer(int bit) const {
    const std::string& name = level_.collision_layer_names[bit];
    const bool fits_a_rule = !name.empty() && name.find('@') == std::string::npos;
    return fits_a_rule ? name : std::to_string(bit + 1);
}

std::string Rules::label_of(const WallRule& rule) const {
    const std::string where = rule.layer.empty() ? "" : " on " + in_quotes(rule.layer);
    if (rule.kind == Kind::empty && !rule.name.empty()) {
        return "the cells with no navigation polygon" + where;
    }
    if (rule.kind == Kind::shapes && !rule.name.empty()) {
        return (same_name(rule.name, one_way_name)
                    ? "shapes with one-way collision"
                    : "the collision layer " + in_quotes(rule.name)) +
               where;
    }
    if (rule.kind == Kind::of_class) {
        if (same_name(rule.name, static_body)) return "static bodies" + where;
        return fmt::format("the {} nodes{}", in_quotes(rule.name), where);
    }
    if (rule.kind == Kind::tile && rule.name.find(':') == std::string::npos) {
        return fmt::format("the tiles of source {}{}", rule.name, where);
    }
    return rule.label();
}

}  // namespace wayfare::godot
