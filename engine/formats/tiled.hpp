#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "engine/formats/images/image.hpp"
#include "engine/formats/source.hpp"

// Maps of the Tiled editor. Its XML and its JSON are parsed into one TiledMap.
namespace wayfare {

/// A tile's properties as text, by their names in lower case.
using TiledProperties = std::map<std::string, std::string>;

struct TiledTileset {
    std::int64_t first_id = 1;  ///< The map's number for its tile 0.
    std::string name{};
    std::map<std::int64_t, TiledProperties> tiles{};
    // Where its pictures are, which give the terrains their colours.
    std::filesystem::path image{};
    int tile_width = 0;
    int tile_height = 0;
    int margin = 0;
    int spacing = 0;
};

/// A layer of tiles, or one chunk of a layer in an infinite map.
struct TiledChunk {
    std::string layer{};
    bool visible = true;
    Rect area{};
    std::string encoding{};  ///< "csv" or "base64", for `text`; otherwise `ids` are given.
    std::string compression{};
    std::string text{};
    std::vector<std::uint32_t> ids{};
};

struct TiledMap {
    std::string orientation;
    bool infinite = false;
    int width = 0;
    int height = 0;
    std::vector<TiledTileset> tilesets{};
    std::vector<TiledChunk> chunks{};  ///< From the bottom layer up.
};

TiledMap parse_tmx(const Source& source);
TiledMap parse_tmj(const Source& source);
TiledTileset parse_tsx(const Source& source);
TiledTileset parse_tsj(const Source& source);

/// Reads the tileset that `map` refers to as `name`, in either syntax.
TiledTileset open_tileset(const Source& map, const std::string& name);

/// The number of each tile of `chunk`, without the flags that flip it; 0 where there is none.
std::vector<std::uint32_t> tile_ids_of(const Source& source, const TiledChunk& chunk);

OpenedScene scene_from_tiled(const Source& source, const TiledMap& tiled,
                             const OpenOptions& options);

/// A world as one layer over one tileset, which has a tile for each terrain and each own cost.
struct TiledExport {
    static constexpr int tile_side = 16;
    static constexpr int columns = 16;

    struct Property {
        std::string name;
        std::string type;
        std::string value;
    };

    int width = 0;
    int height = 0;
    std::vector<std::vector<Property>> tiles{};
    std::string ids{};  ///< With commas between them, and a line for each row.
    std::string image_name{};
    Image image{};
};

TiledExport export_to_tiled(const World& world, std::string image_name);
std::string write_tmx(const TiledExport& tiled);
std::string write_tmj(const TiledExport& tiled);

}  // namespace wayfare
