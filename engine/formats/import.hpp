#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/formats/source.hpp"
#include "engine/world/standard_terrain.hpp"

// What the readers of other programs' maps share. Every such map starts from the standard palette,
// so that a script can paint "road" or "wall" on any of them.
namespace wayfare {

/// The standard palette with grass at `ground`, and a road that is cheaper than that.
Palette palette_on_ground(Cost ground);

/// Adds a terrain to a palette that has room, numbering its name if that is taken.
TerrainId add_terrain(Palette& palette, Terrain terrain);

/// A colour that darkens as the cost rises.
Colour colour_for(Cost cost);

/// A tile that is known only by its cost.
inline Tile tile_costing(Cost cost) {
    return cost.is_wall() ? Tile{standard::wall} : Tile{standard::grass, cost};
}

/// A world from tiles made by tile_costing(). They become the terrain "land", which no standard
/// kind of agent prices, so that each costs its number to all. A map that only tells open tiles
/// from walls, as every open one costs 1, is grass.
World world_from_costs(TileMap map);

/// Turns a file's numbers into costs, and counts those that lose digits.
class CostRounding {
public:
    /// Fails at `place` if `value` is no cost. `what` is the number as the user knows it.
    Cost round(double value, const Source& place, std::string_view what = "the cost");
    /// Adds a note if anything was rounded.
    void report(std::vector<std::string>& notes) const;

private:
    std::int64_t count_ = 0;
    std::string first_;
};

}  // namespace wayfare
