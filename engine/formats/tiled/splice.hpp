#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/formats/tiled/price_tiles.hpp"
#include "engine/world/artwork.hpp"

namespace wayfare::tiled {

/// What write_back() changes in a level's file, besides taking out any earlier layer of edits.
struct Splice {
    std::set<std::size_t> old_tilesets{};  ///< The places, among the map's, of those to take out.
    const PriceTiles* tileset = nullptr;   ///< To add after the others.

    bool has_layer = false;  ///< Whether to add a layer on top, with all that follows.
    std::vector<Property> properties{};
    Point size{};
    bool in_chunks = false;
    std::vector<PictureBlock> chunks{};  ///< Just one, unless `in_chunks`.

    static constexpr const char* layer_name = "Wayfare edits";
    static constexpr const char* opacity = "0.7";
};

/// These give the level's text with the splice made, and the rest as it was written.
std::string splice_xml(const Source& level, const Splice& splice);
std::string splice_json(const Source& level, const Splice& splice);

}  // namespace wayfare::tiled
