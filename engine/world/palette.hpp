#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/world/geometry.hpp"

namespace wayfare {

struct Colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;

    friend bool operator==(Colour, Colour) = default;
};

/// How a terrain is drawn close up. The level below shows through `air`.
enum class Pattern { plain, grass, road, trees, reeds, rocks, waves, bricks, roofs, air };

struct Terrain {
    std::string name;  ///< Unique in its palette.
    Colour colour;
    Cost cost{1};  ///< Never a wall: it is kept while `wall` is set.
    bool wall = false;
    Pattern pattern = Pattern::plain;
    /// Without it, walls do, except water and air.
    std::optional<bool> blocks_sight{};

    bool is_opaque() const {
        return blocks_sight.value_or(wall && pattern != Pattern::waves && pattern != Pattern::air);
    }

    friend bool operator==(const Terrain&, const Terrain&) = default;
};

/// A terrain's place in its palette.
using TerrainId = std::uint8_t;

/// From 1 to max_terrains terrains. The first is the ground that the eraser paints.
using Palette = std::vector<Terrain>;

inline constexpr std::size_t max_terrains = 256;

/// grass 2.5, road 1, forest 5, swamp 9, hills 7, then water, wall and house as walls.
Palette standard_palette();

/// The wall that a new level is made of, if the palette has it yet.
std::optional<TerrainId> find_air(const Palette& palette);

/// What the eraser leaves on a level: the first terrain, or upstairs the air.
inline TerrainId ground_of(const Palette& palette, int level) {
    return level > 0 ? find_air(palette).value_or(0) : 0;
}

/// What a wall becomes when it is broken, or is given a cost: the first terrain that is no wall.
std::optional<TerrainId> find_open_ground(const Palette& palette);

std::optional<TerrainId> find_terrain(const Palette& palette, std::string_view name);

}  // namespace wayfare
