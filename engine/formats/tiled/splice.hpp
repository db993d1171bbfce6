#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "engine/formats/tiled/map.hpp"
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

/// What changes in the game's own collision layer, which has either tiles or objects.
struct CollisionSplice {
    std::size_t layer = 0;  ///< Its place in Map::layers.
    /// The ids of each chunk that changes, by its place. A finite map's layer is one chunk.
    std::map<std::size_t, std::vector<std::uint32_t>> changed_chunks{};
    std::vector<PictureBlock> new_chunks{};
    std::set<std::size_t> old_objects{};  ///< The places of those to take out.
    std::vector<Object> new_objects{};    ///< Rectangles.
};

/// Throws FileError unless the world that a level gives has the size of the one to be written.
void check_same_size(const Source& level, const World& unedited, const World& world);

/// These give the level's text with the splice made, and the rest as it was written.
std::string splice_xml(const Source& level, const Splice& splice);
std::string splice_json(const Source& level, const Splice& splice);
std::string splice_xml(const Source& level, const CollisionSplice& splice);
std::string splice_json(const Source& level, const CollisionSplice& splice);

/// A chunk of an infinite map's layer: in XML without its tiles, and in JSON with `data` for them.
pugi::xml_node add_chunk(pugi::xml_node parent, Rect area);
std::string json_chunk(Rect area, std::string_view data);

}  // namespace wayfare::tiled
