#include "engine/formats/levels/marks.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "engine/formats/source.hpp"

namespace wayfare {
namespace {

/// In lower case, with a space for each break between words.
std::string spaced(std::string_view name) {
    std::string words;
    bool after_lower = false;
    for (const char letter : name.substr(0, longest_name)) {
        const bool upper = letter >= 'A' && letter <= 'Z';
        if (upper && after_lower) words += ' ';
        after_lower = letter >= 'a' && letter <= 'z';
        words += upper || after_lower || (letter & 0x80) != 0 ? letter : ' ';
    }
    return lower_case(words);
}

bool is_negation(std::string_view word) {
    return word == "no" || word == "non" || word == "not" || word == "without";
}

Evidence evidence_in_word(std::string_view word) {
    const bool of_collision = std::ranges::any_of(
        std::array{"collis", "collid", "colisi", "colisa", "colisã", "kollis", "kolizj"},
        [&](const char* stem) { return word.find(stem) != std::string_view::npos; });
    if (of_collision || has_word(word, {"impassable", "impassible", "unpassable", "nonpassable",
                                        "unwalkable", "nonwalkable", "notwalkable", "nowalk"})) {
        return Evidence::plain;
    }
    const bool hints = has_word(word, {"wall", "solid", "obstacle", "block", "blocked", "blocking",
                                       "blocker", "barrier", "obstruction"});
    return hints ? Evidence::hint : Evidence::none;
}

/// The word of a name that speaks most clearly of collision, and whether the name denies it.
struct NameMeaning {
    Evidence evidence = Evidence::none;
    bool denied = false;
};

NameMeaning meaning_of_name(std::string_view name) {
    const std::string text = spaced(name);
    const std::vector<std::string_view> words = words_of(text);
    NameMeaning meaning;
    bool negating = false;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string_view word = words[i];
        const bool follows_negation = i > 0 && is_negation(words[i - 1]);
        if (follows_negation && has_word(word, {"walk", "walkable", "passable", "traversable"})) {
            return {Evidence::plain};
        }
        // In "NoDraw collision", the negation is used up by the word after it.
        if (follows_negation && has_word(word, {"draw", "drawn", "render", "rendered", "visible",
                                                "show", "shown", "edit", "touch", "delete"})) {
            negating = false;
        }
        negating |= is_negation(word);
        const Evidence evidence = evidence_in_word(word);
        if (evidence == Evidence::none || evidence < meaning.evidence) continue;
        meaning = {evidence, negating || word.starts_with("nocol") || word.starts_with("noncol") ||
                                 word.starts_with("uncol")};
    }
    if (meaning.evidence != Evidence::none) {
        meaning.denied |= is_negation(words.back()) || has_word(words.back(), {"off", "disabled"});
    }
    return meaning;
}

}  // namespace

Evidence evidence_in_name(std::string_view name) {
    const NameMeaning meaning = meaning_of_name(name);
    return meaning.denied ? Evidence::none : meaning.evidence;
}

bool denies_collision(std::string_view name) {
    return meaning_of_name(name).denied;
}

bool is_scenery(std::string_view layer) {
    return has_word(layer, {"above", "over", "overhead", "overlay", "background", "foreground"});
}

bool is_floor(std::string_view layer) {
    return evidence_in_name(layer) == Evidence::none &&
           has_word(layer, {"floor", "ground", "walk", "walkable", "passable", "traversable", "nav",
                            "navigation", "navmesh"});
}

bool is_trigger(std::string_view class_name) {
    return has_word(class_name, {"event", "trigger", "sensor", "spawn", "warp", "portal"});
}

std::optional<bool> blocks_by(std::string_view property, std::string_view value) {
    std::string word = letters_of(property);
    for (const std::string_view prefix : {"is", "has", "can", "cell", "tile"}) {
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

bool has_property(const Properties& properties, std::string_view name,
                  const std::optional<std::string>& value) {
    const auto found = properties.find(lower_case(name));
    if (found == properties.end()) return false;
    if (!value) return truth_of(found->second).value_or(true);
    const std::optional<bool> wanted = truth_of(*value);
    return wanted ? truth_of(found->second) == wanted : same_name(found->second, *value);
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

std::string letters_of(std::string_view name) {
    std::string letters = spaced(name);
    std::erase(letters, ' ');
    return letters;
}

bool same_name(std::string_view a, std::string_view b) {
    return a.size() == b.size() && lower_case(a) == lower_case(b);
}

}  // namespace wayfare
