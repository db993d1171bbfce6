#pragma once

#include <cstdint>
#include <set>
#include <unordered_map>

#include "engine/formats/import.hpp"
#include "engine/formats/tiled/layout.hpp"

namespace wayfare::tiled {

/// Builds the palette of a Tiled map. While there is room, each tile that decides a cell gets a
/// terrain, so that a script can price it by name.
class Terrains {
public:
    Terrains(const Layout& layout, const Sheets& sheets);

    const Palette& palette() const { return palette_; }

    /// What one of Layout::tiles() becomes.
    Tile tile_for(std::uint32_t used);
    Tile wall();
    Tile outside();

    /// Takes in the terrains that were saved with the edits, over any of the same names.
    void read_edits();

    void report(std::vector<std::string>& notes) const;

private:
    void read_tilesets(bool of_edits);
    void read_properties(const UsedTile& tile);
    Tile add_named(const Terrain& terrain);
    Tile add(const Terrain& terrain);
    Tile add_shown(const UsedTile& tile);
    Colour colour_of(const UsedTile& tile) const;

    const Layout& layout_;
    const Sheets& sheets_;
    std::unordered_map<std::uint32_t, Terrain> priced_;  // By Tiled's ids.
    std::unordered_map<std::uint32_t, Tile> tiles_;
    std::set<std::string> named_;
    Palette palette_ = palette_on_ground(Cost{1});
    CostRounding rounding_;
    int crowded_out_ = 0;
};

}  // namespace wayfare::tiled
