#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <unordered_map>

#include "engine/formats/import.hpp"
#include "engine/formats/tiled.hpp"

namespace wayfare {

/// Builds the palette of a Tiled map, with a terrain for each tile that the map shows.
class TiledPalette {
public:
    TiledPalette(const Source& source, const std::vector<TiledTileset>& tilesets);

    /// Whether the tile has a `cost` or `wall` property.
    bool is_priced(std::uint32_t id) const { return priced_.contains(id); }

    /// What a tile of Tiled's becomes. 0 stands for a cell with no tile.
    Tile tile_for(std::uint32_t id);

    /// Gives up the palette, and adds notes on what was assumed.
    Palette finish(std::vector<std::string>& notes);

private:
    void read_properties(const TiledTileset& tileset, std::int64_t number,
                         const TiledProperties& properties);
    Tile add_named(const Terrain& terrain);
    Tile add(const Terrain& terrain);
    Tile add_shown(std::uint32_t id);
    Colour colour_in(const TiledTileset& tileset, std::int64_t number);

    const Source& source_;
    std::map<std::int64_t, const TiledTileset*> tilesets_;  // By their first ids.
    std::unordered_map<std::int64_t, Terrain> priced_;
    std::unordered_map<std::int64_t, Tile> tiles_;
    std::set<std::string> named_;
    std::map<std::filesystem::path, Image> images_;
    std::size_t image_bytes_ = 0;
    Palette palette_ = palette_on_ground(Cost{1});
    CostRounding rounding_;
    int unpriced_ = 0;
    int crowded_out_ = 0;
};

}  // namespace wayfare
