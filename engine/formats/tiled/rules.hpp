#pragma once

#include <optional>
#include <string>

#include "engine/formats/levels/wall_rules.hpp"
#include "engine/formats/tiled/layout.hpp"

// Which of a Tiled map's layers, tiles and objects a wall rule takes.
namespace wayfare::tiled {

/// A property that says whether its owner blocks the way.
struct Verdict {
    std::string property;
    bool blocks = false;

    friend bool operator==(const Verdict&, const Verdict&) = default;
};

/// The first such property, unless a later one says that the owner blocks.
std::optional<Verdict> verdict_of(const Properties& properties);
/// The same, but on a tile `wall` false is only part of its price, and cancels no other mark.
std::optional<Verdict> verdict_of_tile(const Properties& properties);

/// Whether an object covers any ground, as a point or a text does not.
bool has_extent(const Object& object);

/// Whether an object is one that games keep among their walls though it stops nobody.
bool lets_pass(const Object& object);

/// Whether a layer says that its tiles do not collide, as a roof made of wall tiles may.
bool turns_collision_off(const Layer& layer);

/// Whether a rule is for this layer, by its whole name or by its group's.
bool is_for(const WallRule& rule, const Layer& layer);

/// Whether a tile or an object bears the mark that a rule asks for, wherever it lies.
bool takes(const WallRule& rule, const UsedTile& tile);
bool takes(const WallRule& rule, const Object& object, const Layout& layout);

/// The same, but not if it lies on a layer that turns that mark off.
bool takes_on(const Layer& layer, const WallRule& rule, const UsedTile& tile);
bool takes_on(const Layer& layer, const WallRule& rule, const Object& object, const Layout& layout);

/// Whether the map has anything that a rule could take.
bool applies(const WallRule& rule, const Layout& layout);

}  // namespace wayfare::tiled
