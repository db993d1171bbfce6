#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/formats/levels/marks.hpp"
#include "engine/formats/named_files.hpp"
#include "engine/world/artwork.hpp"

// A map of the Tiled editor as its files have it, with templates, groups and classes worked in.
// Lengths are in its pixels.
namespace wayfare::tiled {

/// The bits of a tile's id that flip it.
inline constexpr std::uint32_t flip_bits = 0xF000'0000;

struct Object {
    enum class Form { rectangle, ellipse, capsule, polygon, line, point, text };

    std::string name{};
    std::string class_name{};  ///< Its own, or else its template's, or else its tile's.
    /// Its own, then those of its template, its tile and its class, as Tiled ranks them.
    Properties properties{};
    Form form = Form::rectangle;
    Location at{};
    Location size{};
    double rotation = 0;
    std::vector<Location> points{};
    std::uint32_t tile = 0;  ///< The id of its picture, if it has one.
    bool visible = true;
    double opacity = 1;
};

struct ImageFile {
    std::filesystem::path file{};
    std::optional<Colour> clear{};  ///< The colour that stands for transparent.
    Point size{};                   ///< As Tiled last saw it; 0,0 if it does not say.
};

struct TileDetails {
    std::string class_name{};
    Properties listed{};      ///< As Classes::listed_in() gives them.
    Properties properties{};  ///< With the defaults of its class.
    std::vector<Object> shapes{};
    ImageFile image{};  ///< In a tileset that has an image for each tile.
    Rect area{};        ///< The part of that image; empty for all of it.
};

struct Tileset {
    std::int64_t first_id = 1;  ///< The map's id for its tile 0.
    std::filesystem::path file{};
    std::string name{};
    Properties properties{};
    std::map<std::int64_t, TileDetails> tiles{};
    ImageFile image{};
    Point tile_size{};
    int tile_count = 0;
    int margin = 0;
    int spacing = 0;
    Location offset{};
    std::string alignment{};    ///< Which point of a tile an object's place is.
    bool fits_grid = false;     ///< Whether tiles are drawn at the map's size, not their own.
    double isometric_grid = 0;  ///< If shapes are drawn on an isometric grid, its height.
    /// Why the tileset's file could not be found, if so. The map must then use none of its tiles.
    std::string missing{};
};

struct Layer {
    std::string name{};  ///< After those of its groups, as "Town/Houses".
    std::string class_name{};
    Properties properties{};
    bool visible = true;
    double opacity = 1;
    Colour tint{255, 255, 255};
    Blend blend = Blend::normal;
    Location offset{};
    std::vector<PictureBlock> chunks{};  ///< Of tiles' ids.
    std::vector<Object> objects{};
    bool objects_in_order = false;  ///< Otherwise they are drawn from the top down.
    ImageFile image{};
};

struct Map {
    bool isometric = false;
    bool infinite = false;
    Point size{};
    Point tile_size{1, 1};
    Location skew{};  ///< How far an oblique map shifts each row across, and each column down.
    Point order{1, 1};
    std::optional<Colour> background{};
    std::vector<Tileset> tilesets{};
    std::vector<Layer> layers{};  ///< From the bottom up.
    NamedFiles files{};
    std::vector<std::string> notes{};
};

/// Reads a map in either syntax, with all that it names but its images. Throws FileError.
Map parse_map(const Source& source, const OpenOptions& options);

/// Whether a file of Tiled's is XML, and not JSON, whatever it is called.
bool is_xml(const Source& source);

/// The layer and the tileset that hold Wayfare's edits have this property.
inline constexpr const char* edits_key = "wayfare";
inline constexpr const char* edits_value = "edits";
/// That layer keeps in this property the wall rules that were chosen by hand, one a line.
inline constexpr const char* rules_key = "walls";
/// And in this one, the cost property that was chosen by hand.
inline constexpr const char* costs_key = "costs";

inline bool marks_edits(const Properties& properties) {
    const auto found = properties.find(edits_key);
    return found != properties.end() && found->second == edits_value;
}

}  // namespace wayfare::tiled
