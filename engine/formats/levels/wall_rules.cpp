#include "engine/formats/levels/wall_rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <map>
#include <utility>

namespace wayfare {
namespace {

constexpr auto rule_kinds = std::to_array<std::string_view>(
    {"layer", "property", "class", "shapes", "tile", "value", "empty"});

/// How likely a rule is to be the game's, by what games usually do. Only the order matters.
int likelihood_of(const WallCandidate& candidate) {
    const WallRule& rule = candidate.rule;
    if (rule.kind == WallRule::Kind::shapes) return 4;
    if (rule.kind == WallRule::Kind::tile) return -1;
    const std::string& name = rule.name.empty() ? rule.layer : rule.name;
    const bool is_for_logic =
        has_word(name, {"walk", "walkable", "passable", "nav", "navigation", "navmesh", "meta",
                        "mask", "logic", "physics", "hitbox", "bound", "boundary", "boundaries",
                        "static", "col", "coll"});
    if (rule.kind == WallRule::Kind::empty) return is_for_logic ? 3 : 0;
    if (rule.kind == WallRule::Kind::property) {
        if (blocks_by(name, rule.value.value_or("")) == false) return -4;
        if (evidence_in_name(rule.value.value_or("")) != Evidence::none) return 5;
    }
    if (denies_collision(name)) return -4;

    int points = 0;
    if (is_for_logic || evidence_in_name(name) != Evidence::none) {
        points = 5;
    } else if (is_scenery(name) || is_floor(name) ||
               has_word(name,
                        {"grass",  "road",     "path",   "decor", "decoration", "detail",  "shadow",
                         "light",  "sky",      "bg",     "fg",    "spawn",      "trigger", "event",
                         "entity", "entities", "player", "enemy", "enemies",    "item"})) {
        points = -2;
    } else if (has_word(name, {"water", "lava", "tree", "rock", "stone", "cliff", "mountain",
                               "fence", "building", "house", "furniture", "platform", "border"})) {
        points = 2;
    }
    // A layer that is only for collision is often hidden, and drawn with one or two markers.
    if (candidate.hidden) points += 3;
    if (candidate.different_tiles == 1 || candidate.different_tiles == 2) points += 1;
    if (candidate.share_of_map > 0.95) points -= 8;
    return points;
}

std::vector<WallCandidate> likeliest_first(std::span<const WallCandidate> candidates) {
    std::multimap<std::pair<Evidence, int>, const WallCandidate*, std::greater<>> by_rank;
    for (const WallCandidate& one : candidates) {
        by_rank.emplace(std::pair(one.evidence, likelihood_of(one)), &one);
    }
    std::vector<WallCandidate> ranked;
    ranked.reserve(by_rank.size());
    for (const auto& entry : by_rank) ranked.push_back(*entry.second);
    return ranked;
}

/// The first few of `items`, with commas between them.
std::string some_of(const std::vector<std::string>& items, std::size_t most) {
    const std::size_t shown = std::min(items.size(), most);
    return fmt::format(
        "{}{}", fmt::join(std::span(items).first(shown), ", "),
        shown < items.size() ? fmt::format(" and {} more", items.size() - shown) : "");
}

std::string rules_in(std::span<const WallCandidate> candidates, std::size_t most) {
    std::vector<std::string> rules;
    for (const WallCandidate& one : likeliest_first(candidates)) {
        rules.push_back(in_quotes(one.rule.text(), longest_name));
    }
    return rules.empty() ? "\"none\"" : some_of(rules, most);
}

}  // namespace

WallRule WallRule::from_text(std::string_view text) {
    const std::string_view head = text.substr(0, text.find_first_of(":@"));
    const auto kind = std::ranges::find(rule_kinds, lower_case(head));
    WallRule rule{static_cast<Kind>(kind - rule_kinds.begin())};
    const bool needs_name = rule.kind != Kind::shapes && rule.kind != Kind::empty;
    if (kind == rule_kinds.end() || (head == text && needs_name)) {
        return {.layer = std::string(text)};
    }
    text.remove_prefix(head.size());
    if (text.starts_with(':')) text.remove_prefix(1);
    if (rule.kind == Kind::layer) return {.layer = std::string(text)};
    if (const auto at = text.find('@'); at != std::string_view::npos) {
        rule.layer = text.substr(at + 1);
        text = text.substr(0, at);
    }
    const auto equals = rule.kind == Kind::property ? text.find('=') : std::string_view::npos;
    if (equals != std::string_view::npos) rule.value = text.substr(equals + 1);
    rule.name = text.substr(0, equals);
    return rule;
}

std::string WallRule::text() const {
    if (kind == Kind::layer) return "layer:" + layer;
    return fmt::format("{}{}{}{}", rule_kinds[static_cast<std::size_t>(kind)],
                       name.empty() ? "" : ":" + name, value ? "=" + *value : "",
                       layer.empty() ? "" : "@" + layer);
}

std::string WallRule::label() const {
    const std::string where = layer.empty() ? "" : " on " + in_quotes(layer);
    switch (kind) {
        case Kind::layer:
            return "the layer " + in_quotes(layer, longest_name);
        case Kind::property:
            return "the property " + in_quotes(value ? name + "=" + *value : name) + where;
        case Kind::of_class:
            return "the class " + in_quotes(name) + where;
        case Kind::shapes:
            return "tiles' collision shapes" + where;
        case Kind::tile:
            return "tile " + name + where;
        case Kind::value:
            return "the value " + in_quotes(name) + where;
        case Kind::empty:
            return "the cells with no tile" + where;
    }
    return {};
}

std::vector<WallCandidate> candidates_among(const Properties& properties) {
    constexpr std::size_t longest_value = 40;
    std::vector<WallCandidate> candidates;
    for (const auto& [name, value] : properties) {
        const std::optional<bool> truth = truth_of(value);
        WallRule rule{WallRule::Kind::property, name};
        if (blocks_by(name, value) == true) {
            if (truth == false) rule.value = "false";
            candidates.push_back({rule, Evidence::plain});
        } else if (truth == true) {
            candidates.push_back({rule});
        } else if (!truth && value.size() <= longest_value &&
                   std::max(evidence_in_name(name), evidence_in_name(value)) > Evidence::none) {
            // Such as `type` "wall", or `collision` "full".
            rule.value = value;
            candidates.push_back({rule});
        }
    }
    return candidates;
}

WallChoice choose_walls(const Source& source, std::span<const WallCandidate> candidates,
                        std::span<const std::string> asked,
                        const std::function<bool(const WallRule&)>& applies) {
    WallChoice choice;
    const auto take = [&](Evidence evidence) {
        for (const WallCandidate& one : candidates) {
            if (one.evidence == evidence) choice.used.push_back(one);
        }
    };
    if (asked.empty() || std::ranges::count(asked, "auto", lower_case) > 0) {
        take(Evidence::plain);
        if (choice.used.empty()) take(Evidence::hint);
    }
    for (const std::string& text : asked) {
        if (same_name(text, "auto")) continue;
        choice.by_hand = true;
        if (same_name(text, "none")) continue;
        const WallRule rule = WallRule::from_text(text);
        if (!applies(rule)) {
            throw UnknownChoice(source.message(
                fmt::format("the walls cannot be {}, as the level has no such thing. Try {}",
                            rule.label(), rules_in(candidates, 20))));
        }
        choice.used.push_back({rule});
    }
    return choice;
}

void describe_walls(GameLevel& level, std::span<const WallCandidate> candidates,
                    const WallChoice& choice, std::int64_t walls, bool priced) {
    for (const WallCandidate& one : likeliest_first(candidates)) {
        level.wall_options.push_back({one.rule.text(), one.label});
    }
    std::vector<std::string> labels;
    const WallRule* last = nullptr;
    for (const WallCandidate& one : choice.used) {
        const std::string rule = one.rule.text();
        auto option = std::ranges::find_if(
            level.wall_options, [&](const WallOption& each) { return same_name(each.rule, rule); });
        if (option == level.wall_options.end()) {
            option = level.wall_options.insert(option, {rule, one.label});
        }
        option->used = true;
        // One mark on several layers is named once.
        const bool repeats = last != nullptr && one.rule.kind != WallRule::Kind::layer &&
                             one.rule.kind == last->kind && one.rule.name == last->name &&
                             one.rule.value == last->value && !one.rule.layer.empty() &&
                             !last->layer.empty();
        labels.push_back(repeats ? "on " + in_quotes(one.rule.layer) : one.label);
        last = &one.rule;
        if (choice.by_hand) level.chosen_rules.push_back(rule);
    }
    if (choice.by_hand && choice.used.empty()) level.chosen_rules = {"none"};
    if (priced) labels.emplace_back("tiles' own \"cost\" and \"wall\"");

    level.lacks_walls = walls == 0 && !priced && !choice.by_hand;
    if (level.lacks_walls) {
        level.summary =
            "No walls were found: nothing in the level is marked for collision, so every tile is "
            "open.";
        if (candidates.empty()) return;
        level.summary += " Choose them with --walls, such as " + rules_in(candidates, 4) + ".";
    } else if (labels.empty()) {
        level.summary = "No walls, as chosen.";
    } else {
        level.summary = fmt::format("{}, from {}.", counted(walls, "wall"), some_of(labels, 5));
    }
}

}  // namespace wayfare
