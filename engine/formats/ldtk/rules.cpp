#include "engine/formats/ldtk/rules.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <utility>

namespace wayfare::ldtk {
namespace {

using Kind = WallRule::Kind;

/// Whether a value's name, or its group's, says that it is open even on a layer of walls.
bool names_open_ground(std::string_view name) {
    return denies_collision(name) ||
           has_word(name,
                    {"ladder", "floor", "door", "spawn", "trigger", "empty", "background", "bg"}) ||
           (has_word(name, {"walkable", "passable"}) && evidence_in_name(name) != Evidence::plain);
}

/// An IntGrid is never art, so here even a name such as "walls" can only mean collision.
Evidence evidence_for(const IntGrid& grid, int number) {
    const Value& value = grid.values.at(number);
    // The value knows best, then its group, then its layer.
    for (const std::string& name : {value.name, value.group}) {
        if (names_open_ground(name)) return Evidence::none;
        if (evidence_in_name(name) > Evidence::none) return Evidence::plain;
    }
    if (evidence_in_name(grid.name) > Evidence::none) return Evidence::plain;
    const bool is_default =
        !value.named && number == 1 && lower_case(grid.name).starts_with("intgrid");
    return is_default ? Evidence::hint : Evidence::none;
}

/// A tag "Solid" can only be about collision, but a tag "Wall" may be about the art.
Evidence evidence_in_tag(const std::string& tag) {
    if (blocks_by(tag, "true") == true && !has_word(tag, {"wall", "block"})) return Evidence::plain;
    return names_open_ground(tag) ? Evidence::none : evidence_in_name(tag);
}

/// Whether an entity is a trigger or the like, or has a field that says that it does not block.
bool lets_pass(const Piece& piece) {
    bool says_so = false;
    for (const auto& [name, value] : piece.properties) {
        if (blocks_by(name, value) == true) return false;
        says_so |= blocks_by(name, value) == false;
    }
    return !piece.tile && (says_so || std::ranges::any_of(piece.names, is_trigger));
}

std::vector<WallCandidate> marks_of(const Piece& piece) {
    std::vector<WallCandidate> marks = candidates_among(piece.properties);
    for (const std::string& name : piece.names) {
        if (name.empty()) continue;
        const bool is_own_name = !piece.tile && &name == piece.names.data();
        marks.push_back({{piece.tile ? Kind::value : Kind::of_class, name},
                         is_own_name ? evidence_in_name(name) : evidence_in_tag(name)});
    }
    return marks;
}

void add_grid_candidates(const IntGrid& grid, std::vector<WallCandidate>& candidates) {
    std::set<std::string> groups;
    for (const auto& [number, value] : grid.values) {
        candidates.push_back({{Kind::value, value.name, grid.name}, evidence_for(grid, number)});
        if (value.group.empty() || evidence_in_name(value.group) > Evidence::none) continue;
        if (!groups.insert(value.group).second) continue;
        candidates.push_back(
            {{Kind::value, value.group, grid.name},
             Evidence::none,
             "the group " + in_quotes(value.group) + " on " + in_quotes(grid.name)});
    }
    if (is_floor(grid.name) && !grid.values.empty()) {
        candidates.push_back({.rule = {.kind = Kind::empty, .layer = grid.name}});
    }
}

/// The marks on a layer's tiles and entities, and then the layer as a whole.
std::vector<WallCandidate> candidates_on(const PieceLayer& layer) {
    constexpr std::size_t most = 200;
    std::map<std::string, WallCandidate> by_rule;
    for (const Piece& piece : layer.pieces) {
        for (WallCandidate& mark : marks_of(piece)) {
            if (by_rule.size() >= most && mark.evidence == Evidence::none) continue;
            mark.rule.layer = layer.name;
            if (!takes(mark.rule, layer, piece)) continue;
            const char* const noun = piece.tile ? "tiles tagged " : "the entity ";
            mark.label = mark.rule.kind == Kind::property
                             ? mark.rule.label()
                             : noun + in_quotes(mark.rule.name) + " on " + in_quotes(layer.name);
            if (denies_collision(layer.name)) mark.evidence = Evidence::none;
            by_rule.try_emplace(lower_case(mark.rule.text()), mark);
        }
    }
    std::vector<WallCandidate> candidates;
    candidates.reserve(by_rule.size());
    for (auto& entry : by_rule) candidates.push_back(std::move(entry.second));
    if (layer.type == "IntGrid") return candidates;
    // An auto-layer is the art of some IntGrid, whatever it is called.
    WallCandidate whole{{.layer = layer.name},
                        layer.type == "AutoLayer" ? Evidence::none : evidence_in_name(layer.name)};
    whole.hidden = layer.hidden;
    whole.different_tiles = layer.pieces[0].tile ? std::ssize(layer.pieces) : 0;
    candidates.push_back(whole);
    if (is_floor(layer.name))
        candidates.push_back({.rule = {.kind = Kind::empty, .layer = layer.name}});
    return candidates;
}

}  // namespace

std::vector<WallCandidate> wall_candidates(const Content& content) {
    std::vector<WallCandidate> candidates;
    for (const IntGrid& grid : content.grids) add_grid_candidates(grid, candidates);
    const bool grids_have_walls = std::ranges::any_of(
        candidates, [](const WallCandidate& one) { return one.evidence > Evidence::none; });
    const bool all_is_scenery = std::ranges::all_of(content.layers, is_scenery, &PieceLayer::name);
    for (const PieceLayer& layer : content.layers) {
        for (WallCandidate& one : candidates_on(layer)) {
            // Wall tiles also decorate a level's background, where the game does not test them.
            const bool decorates = one.rule.kind != Kind::layer && is_scenery(layer.name) &&
                                   (grids_have_walls || !all_is_scenery);
            if (decorates || (grids_have_walls && one.evidence == Evidence::hint)) {
                one.evidence = Evidence::none;
            }
            candidates.push_back(std::move(one));
        }
    }
    return candidates;
}

bool is_for(const WallRule& rule, const std::string& layer) {
    return rule.layer.empty() || same_name(rule.layer, layer);
}

bool takes(const WallRule& rule, const IntGrid& grid, int number) {
    if (!is_for(rule, grid.name)) return false;
    const Value& value = grid.values.at(number);
    return rule.kind == Kind::layer ||
           (rule.kind == Kind::value &&
            (same_name(rule.name, value.name) || parse_whole_number(rule.name) == number ||
             (!value.group.empty() && same_name(rule.name, value.group))));
}

bool takes(const WallRule& rule, const PieceLayer& layer, const Piece& piece) {
    if (!is_for(rule, layer.name)) return false;
    const auto is_named = [&] {
        return std::ranges::any_of(
            piece.names, [&](const std::string& name) { return same_name(name, rule.name); });
    };
    switch (rule.kind) {
        case Kind::layer:
            // The tiles of an IntGrid are the art of its values, and may reach beyond them.
            return layer.type != "IntGrid" && !lets_pass(piece);
        case Kind::value:
            return piece.tile && is_named();
        case Kind::of_class:
            return is_named() &&
                   (evidence_in_name(rule.name) == Evidence::none || !lets_pass(piece));
        case Kind::property:
            return has_property(piece.properties, rule.name, rule.value);
        case Kind::tile:
            return piece.tile && parse_whole_number(rule.name) == piece.tile;
        default:
            return false;
    }
}

bool applies(const WallRule& rule, const Content& content) {
    const bool needs_only_layer = rule.kind == Kind::layer || rule.kind == Kind::empty;
    const auto in_grid = [&](const IntGrid& grid) {
        if (needs_only_layer) return is_for(rule, grid.name);
        return std::ranges::any_of(
            grid.values, [&](const auto& value) { return takes(rule, grid, value.first); });
    };
    const auto in_layer = [&](const PieceLayer& layer) {
        if (needs_only_layer) return is_for(rule, layer.name);
        return std::ranges::any_of(layer.pieces,
                                   [&](const Piece& piece) { return takes(rule, layer, piece); });
    };
    return std::ranges::any_of(content.grids, in_grid) ||
           std::ranges::any_of(content.layers, in_layer);
}

}  // namespace wayfare::ldtk
