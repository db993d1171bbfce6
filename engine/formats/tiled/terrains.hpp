#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/formats/import.hpp"
#include "engine/formats/tiled/layout.hpp"
#include "engine/formats/tiled/prices.hpp"

namespace wayfare::tiled {

/// Builds the palette of a Tiled map. While there is room, each tile that decides a cell gets a
/// terrain, so that a script can price it by name.
class Terrains {
public:
    Terrains(const Layout& layout, const Sheets& sheets, const Prices& prices);

    const Palette& palette() const { return palette_; }

    /// What a number in Stack::deciding becomes.
    Tile tile_for(std::uint32_t used);
    Tile wall();
    Tile outside();

    /// Takes in the terrains that were saved with the edits, over any of the same names.
    void read_edits();

    void report(std::vector<std::string>& notes) const;

private:
    void read_tilesets(bool of_edits);
    void add_zones();
    Terrain terrain_of(const UsedTile& tile) const;
    Tile add_named(const Terrain& terrain);
    Tile add(const Terrain& terrain);
    Tile add_shown(const UsedTile& tile);
    Colour colour_of(const UsedTile& tile) const;

    const Layout& layout_;
    const Sheets& sheets_;
    const Prices& prices_;
    std::unordered_map<std::uint32_t, Tile> tiles_;  // By Tiled's ids.
    std::vector<Tile> zones_;
    std::set<std::string> named_;
    Palette palette_ = palette_on_ground(Cost{1});
    int crowded_out_ = 0;
};

}  // namespace wayfare::tiled
