#include "engine/formats/levels/wall_rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace wayfare {
namespace {

constexpr auto rule_kinds =
    std::to_array<std::string_view>({"layer", "property", "class", "shapes", "tile", "value"});

/// In lower case, with a space for each break between words.
std::string spaced(std::string_view name) {
    std::string words;
    bool after_lower = false;
    for (const char letter : name.substr(0, longest_name)) {
        const bool upper = letter >= 'A' && letter <= 'Z';
        if (upper && after_lower) words += ' ';
        after_lower = letter >= 'a' && letter <= 'z';
        words += upper || after_lower ? letter : ' ';
    }
    return lower_case(words);
}

bool mentions_collision(std::string_view name) {
    const std::string lower = lower_case(name);
    return std::ranges::any_of(
        std::array{"collis", "collid", "colisi", "colisa", "colisã", "kollis", "kolizj"},
        [&](const char* stem) { return lower.find(stem) != std::string::npos; });
}

bool is_denial(std::string_view name) {
    const std::string lower = lower_case(name);
    return has_word(name, {"no", "non", "not", "without", "off"}) || lower.starts_with("nocol") ||
           lower.starts_with("noncol") || lower.starts_with("uncol");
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
    for (const WallCandidate& one : candidates) {
        rules.push_back(in_quotes(one.rule.text(), longest_name));
    }
    return rules.empty() ? "\"none\"" : some_of(rules, most);
}

}  // namespace

WallRule WallRule::from_text(std::string_view text) {
    const std::string_view head = text.substr(0, text.find_first_of(":@"));
    const auto* const kind = std::ranges::find(rule_kinds, lower_case(head));
    WallRule rule{static_cast<Kind>(kind - rule_kinds.begin())};
    if (kind == rule_kinds.end() || (head == text && rule.kind != Kind::shapes)) {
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
    }
    return {};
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
    for (const WallCandidate& one : candidates) {
        level.wall_options.push_back({one.rule.text(), one.label});
    }
    std::vector<std::string> labels;
    for (const WallCandidate& one : choice.used) {
        const std::string rule = one.rule.text();
        auto option = std::ranges::find_if(
            level.wall_options, [&](const WallOption& each) { return same_name(each.rule, rule); });
        if (option == level.wall_options.end()) {
            option = level.wall_options.insert(option, {rule, one.label});
        }
        option->used = true;
        labels.push_back(one.label);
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

Evidence evidence_in_name(std::string_view name) {
    if (is_denial(name)) return Evidence::none;
    if (mentions_collision(name) || has_word(name, {"impassable", "unwalkable", "nowalk"})) {
        return Evidence::plain;
    }
    const bool hints = has_word(name, {"wall", "solid", "obstacle", "block", "blocked", "blocking",
                                       "blocker", "barrier", "obstruction"});
    return hints ? Evidence::hint : Evidence::none;
}

std::optional<bool> blocks_by(std::string_view property, std::string_view value) {
    std::string word = spaced(property);
    std::erase(word, ' ');
    for (const std::string_view prefix : {"is", "has", "can"}) {
        if (word.starts_with(prefix)) word.erase(0, prefix.size());
    }
    const std::optional<bool> truth = truth_of(value);
    if (has_word(word, {"collide", "collision", "collidable", "collideable", "collider", "solid",
                        "block", "blocked", "blocking", "blocksmovement", "obstacle", "wall",
                        "impassable", "unwalkable", "collisionlayer", "gecollide"})) {
        return truth;
    }
    const bool frees = has_word(word, {"walkable", "passable", "traversable", "walk"});
    return frees && truth ? std::optional(!*truth) : std::nullopt;
}

std::optional<bool> truth_of(std::string_view value) {
    const std::string word = lower_case(trimmed(value));
    if (word.empty() || word == "true" || word == "yes" || word == "1") return true;
    if (word == "false" || word == "no" || word == "0") return false;
    return std::nullopt;
}

bool has_word(std::string_view name, std::initializer_list<std::string_view> words) {
    const std::string all = spaced(name);
    return std::ranges::any_of(words_of(all), [&](std::string_view word) {
        const auto single = word.ends_with('s') ? word.substr(0, word.size() - 1) : word;
        return std::ranges::count(words, word) + std::ranges::count(words, single) > 0;
    });
}

bool same_name(std::string_view a, std::string_view b) {
    return a.size() == b.size() && lower_case(a) == lower_case(b);
}

}  // namespace wayfare
