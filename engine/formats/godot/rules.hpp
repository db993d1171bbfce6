#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/formats/godot/level.hpp"
#include "engine/formats/levels/wall_rules.hpp"

namespace wayfare::godot {

/// The NAME in `empty:NAME` for the cells that have no navigation polygon.
inline constexpr const char* navigation_name = "navigation";
/// The NAME in `shapes:NAME` for the shapes with one-way collision.
inline constexpr const char* one_way_name = "one-way";
inline constexpr const char* static_body = "StaticBody2D";

/// What a collision shape does to its tiles.
enum class Effect { none, arrow, wall };

/// What the wall rules take, of a level's layers, tiles and bodies.
class Rules {
public:
    /// The level must outlive it.
    explicit Rules(const Level& level);

    /// The layers that a rule is for: those at its path or under it or, if there is nothing there,
    /// those with such a part anywhere in their path. They are listed from the bottom up.
    std::vector<const Layer*> layers_for(const WallRule& rule) const;
    /// The bodies that a rule takes.
    std::vector<const Body*> bodies_for(const WallRule& rule) const;
    std::vector<const Region*> regions_for(const WallRule& rule) const;

    /// Whether a rule takes a tile that lies on one of its layers.
    bool takes(const WallRule& rule, const UsedTile& tile, const Layer& layer) const;
    /// What a rule makes of a shape of a tile or a body that it takes.
    Effect effect_of(const WallRule& rule, const Outline& outline) const;
    /// Whether a rule counts a navigation polygon of one of its layers or regions.
    bool walks_on(const WallRule& rule, const Outline& polygon) const;
    /// Whether the level has anything that a rule could take.
    bool applies(const WallRule& rule) const;

    /// The project's name for a collision layer, or else its number. `bit` counts from 0.
    std::string name_of_collision_layer(int bit) const;
    /// A rule in Godot's words.
    std::string label_of(const WallRule& rule) const;

private:
    template <typename Node>
    std::vector<const Node*> at_path(const std::vector<Node>& nodes, const WallRule& rule) const;
    bool takes(const WallRule& rule, const Body& body) const;
    std::uint32_t collision_layers_named(const std::string& name) const;

    const Level& level_;
    std::uint32_t solid_layers_;  // The collision layers that stop somebody who walks.
    std::uint32_t walked_layer_;  // The navigation layer for the same.
};

}  // namespace wayfare::godot
