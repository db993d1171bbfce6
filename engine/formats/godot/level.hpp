#pragma once

#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/formats/levels/marks.hpp"
#include "engine/world/affine.hpp"
#include "engine/world/artwork.hpp"
#include "engine/world/geometry.hpp"

// What a scene's nodes add up to. Places are in the scene's pixels, unless they are said to be in
// cells. Cells are counted so that neighbours differ by one in x or in y, whichever of the
// isometric layouts a tile set has, and cell 0,0 reaches from 0,0 to 1,1.
namespace wayfare::godot {

/// A colour that pictures are multiplied by, with parts from 0 to 1.
struct Tint {
    double red = 1;
    double green = 1;
    double blue = 1;
    double alpha = 1;

    Colour colour() const {
        const auto part = [](double share) {
            return static_cast<std::uint8_t>(std::lround(share * 255));
        };
        return {part(red), part(green), part(blue)};
    }

    friend bool operator==(Tint, Tint) = default;
    friend Tint operator*(Tint a, Tint b) {
        return {a.red * b.red, a.green * b.green, a.blue * b.blue, a.alpha * b.alpha};
    }
};

/// A shape that collides, or a polygon that can be walked on.
struct Outline {
    std::vector<Location> points{};
    Affine place{};
    bool filled = true;  ///< Otherwise each two points are a line.
    /// A bit for each of the project's 32 collision layers, or navigation layers, that it is on.
    std::uint32_t layers = 0;
    bool one_way = false;  ///< Whether it stops only what moves down its own y axis.
};

/// A tile as a layer uses it, flipped or not. Its picture and outlines are placed in cells, from
/// the corner of its own.
struct UsedTile {
    std::string name{};  ///< Its source's name and its place in the atlas, as "cave 3:0".
    int source = 0;
    Point in_atlas{};
    std::uint32_t look = 0;  ///< The same for all flips and alternatives of a tile.

    bool has_texture = false;  ///< Even if its image cannot be had.
    Picture picture{};
    Tint tint{};
    int z_index = 0;
    int y_sort_origin = 0;

    std::vector<Outline> collision{};
    std::vector<Outline> navigation{};
    /// Its custom data with Godot's defaults, and "terrain" if it is part of one.
    Properties data{};
    std::string terrain{};
};

struct Cell {
    Point at;
    std::uint32_t tile = 0;  ///< Its index in Level::tiles.
};

/// How a node's pictures are laid over those below.
struct Style {
    Tint tint{};
    Blend blend = Blend::normal;
    int z_index = 0;
};

/// What a wall rule can know of a node.
struct Named {
    std::string path{};  ///< From the scene's root, as "Town/Walls".
    std::vector<std::string> groups{};
    Properties metadata{};
};

/// A TileMapLayer, or one layer of a TileMap.
struct Layer : Named {
    Affine own_pixels{};  ///< From the node's pixels.
    Affine place{};       ///< From its cells.
    /// The same, but without an offset that only makes an isometric layer look higher.
    Affine footing{};
    Style style{};
    bool renumbered = false;  ///< Whether its cells are counted otherwise than in Godot.
    bool enabled = true;
    bool visible = true;
    bool collides = true;
    bool navigates = true;
    std::vector<Cell> cells{};                       ///< Row by row.
    std::map<std::uint32_t, std::int64_t> counts{};  ///< How many cells each tile fills.
};

/// A StaticBody2D, an AnimatableBody2D or an Area2D.
struct Body : Named {
    std::string type{};
    std::vector<Outline> outlines{};
};

/// A NavigationRegion2D.
struct Region : Named {
    std::vector<Outline> outlines{};
    bool has_holes = false;  ///< Whether an outline within another is a hole in it.
    double travel_cost = 1;
};

/// A CharacterBody2D.
struct Character {
    Location at;
    std::uint32_t collision_mask = 1;
    bool is_player = false;
};

/// A marker, a character, or a node that is named as a door, a spawner or an exit is.
struct Object {
    std::string name;
    std::string sort;
    std::vector<Location> corners;  ///< Those of its collision shapes, or else its own place.
};

struct Sprite {
    Picture picture;
    Style style;
};

/// A sprite, or one cell of a layer.
struct Drawn {
    static constexpr std::uint32_t no_layer = UINT32_MAX;

    std::uint32_t layer = no_layer;
    std::uint32_t index = 0;  ///< In the layer's cells, or else in Level::sprites.
    float y = 0;              ///< What a node with Y Sort orders it by.
    int z_index = 0;
};

struct Level {
    std::vector<UsedTile> tiles{UsedTile{}};  ///< The first stands for no tile.
    std::vector<Layer> layers{};              ///< In the scene's order.
    std::vector<Body> bodies{};
    std::vector<Region> regions{};
    std::vector<Character> characters{};
    std::vector<Object> objects{};
    std::vector<Sprite> sprites{};
    std::vector<Drawn> drawn{};  ///< All that shows, from the bottom up.

    /// The project's name for each collision layer, or an empty one. Godot counts them from 1.
    std::vector<std::string> collision_layer_names{};
    std::optional<Colour> background{};
};

}  // namespace wayfare::godot
