#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/formats/levels/game_level.hpp"
#include "engine/formats/levels/marks.hpp"
#include "engine/formats/source.hpp"

// No editor has one way to mark walls, so each game has its own. A reader lists the ways that a
// level could be using, each with the evidence for it, and choose_walls() decides among them.
namespace wayfare {

/// As a user writes it: KIND:NAME=VALUE@LAYER, of which each kind needs only some.
struct WallRule {
    /// `empty` takes the cells that have no tile: on its layer, or else on any.
    enum class Kind { layer, property, of_class, shapes, tile, value, empty };

    Kind kind = Kind::layer;
    std::string name{};
    std::string layer{};  ///< Without it, the rule is for every layer.
    std::optional<std::string> value{};

    /// Text that starts with no kind is a layer's name.
    static WallRule from_text(std::string_view text);
    std::string text() const;
    std::string label() const;
};

struct WallCandidate {
    WallRule rule;
    Evidence evidence = Evidence::none;
    std::string label = rule.label();

    // What a reader knows of a layer, if anything. It helps to offer the likely rules first.
    bool hidden = false;
    std::int64_t different_tiles = 0;
    double share_of_map = 0;  ///< Of the cells that the layer fills.
};

/// The rules that could take the owner of some properties.
std::vector<WallCandidate> candidates_among(const Properties& properties);

struct WallChoice {
    std::vector<WallCandidate> used;
    bool by_hand = false;
};

/// The rules that were `asked` for or, if none were, those that the level's marks speak for.
/// Throws UnknownChoice if the level has nothing that an asked rule `applies` to.
WallChoice choose_walls(const Source& source, std::span<const WallCandidate> candidates,
                        std::span<const std::string> asked,
                        const std::function<bool(const WallRule&)>& applies);

/// Fills in what `level` says of its walls, with the likeliest candidates first. `priced` is
/// whether any tile's own "wall", or a cost of 0 or less, says which tiles are walls.
void describe_walls(GameLevel& level, std::span<const WallCandidate> candidates,
                    const WallChoice& choice, std::int64_t walls, bool priced);

}  // namespace wayfare
