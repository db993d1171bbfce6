#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/formats/levels/game_level.hpp"
#include "engine/formats/source.hpp"

// No editor has one way to mark walls, so each game has its own. A reader lists the ways that a
// level could be using, each with the evidence for it, and choose_walls() decides among them.
namespace wayfare {

/// As a user writes it: KIND:NAME=VALUE@LAYER, of which each kind needs only some.
struct WallRule {
    enum class Kind { layer, property, of_class, shapes, tile, value };

    Kind kind = Kind::layer;
    std::string name{};
    std::string layer{};  ///< Without it, the rule is for every layer.
    std::optional<std::string> value{};

    /// Text that starts with no kind is a layer's name.
    static WallRule from_text(std::string_view text);
    std::string text() const;
    std::string label() const;
};

/// What speaks for a rule.
enum class Evidence {
    none,
    hint,   ///< A name such as "walls", which may be only art. It counts if nothing else does.
    plain,  ///< A mark that can only mean collision.
};

struct WallCandidate {
    WallRule rule;
    Evidence evidence = Evidence::none;
    std::string label = rule.label();
};

struct WallChoice {
    std::vector<WallCandidate> used;
    bool by_hand = false;
};

/// The rules that were `asked` for or, if none were, those that the level's marks speak for.
/// Throws UnknownChoice if the level has nothing that an asked rule `applies` to.
WallChoice choose_walls(const Source& source, std::span<const WallCandidate> candidates,
                        std::span<const std::string> asked,
                        const std::function<bool(const WallRule&)>& applies);

/// Fills in what `level` says of its walls. `priced` is whether it has costs of our own.
void describe_walls(GameLevel& level, std::span<const WallCandidate> candidates,
                    const WallChoice& choice, std::int64_t walls, bool priced);

/// What a name of a layer, a class or a value says: "Collisions" is plain and "Walls" a hint.
Evidence evidence_in_name(std::string_view name);

/// Whether a property says that a thing blocks the way, as `collides` true and `walkable` false
/// do, or that it does not. Nothing, if it is about something else.
std::optional<bool> blocks_by(std::string_view property, std::string_view value);

/// Nothing, unless it is "true", "no", "1" or the like. A property with no value is true.
std::optional<bool> truth_of(std::string_view value);

/// Whether one of the words in a name such as "AbovePlayer_2" is among `words`, or is its plural.
bool has_word(std::string_view name, std::initializer_list<std::string_view> words);

bool same_name(std::string_view a, std::string_view b);

}  // namespace wayfare
