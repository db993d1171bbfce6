#include <fmt/format.h>

#include <algorithm>

#include "engine/formats/disk.hpp"
#include "engine/formats/images/image.hpp"
#include "engine/formats/tiled/price_tiles.hpp"
#include "engine/formats/tiled/tiled.hpp"

namespace wayfare::tiled {
namespace {

constexpr int exported_side = 16;

class Export {
public:
    Export(const World& world, const std::filesystem::path& file)
        : width_(world.map.width()),
          height_(world.map.height()),
          tiles_(world.palette, {exported_side, exported_side}) {
        tiles_.image_name = tileset_image_of(file).filename().string();
        // The palette comes first and whole, so that reading the file gives it back in order.
        for (std::size_t id = 0; id < world.palette.size(); ++id) {
            tiles_.id_of({static_cast<TerrainId>(id)});
        }
        std::vector<std::uint32_t> ids;
        for_each_tile(world.map.bounds(),
                      [&](Point tile) { ids.push_back(tiles_.id_of(world.map.at(tile))); });
        rows_ = rows_of(ids, width_);
    }

    Image image() const { return tiles_.image(); }
    std::string text(Syntax syntax) const { return syntax == Syntax::xml ? xml() : json(); }

private:
    std::string xml() const {
        const std::string side = std::to_string(exported_side);
        const std::string width = std::to_string(width_);
        const std::string height = std::to_string(height_);
        pugi::xml_document document;
        const auto map = add_element(document, "map",
                                     {{"version", "1.8"},
                                      {"orientation", "orthogonal"},
                                      {"renderorder", "right-down"},
                                      {"width", width},
                                      {"height", height},
                                      {"tilewidth", side},
                                      {"tileheight", side},
                                      {"infinite", "0"},
                                      {"nextlayerid", "2"},
                                      {"nextobjectid", "1"}});
        tiles_.fill_in(add_element(map, "tileset"));
        const auto layer = add_element(
            map, "layer", {{"id", "1"}, {"name", "terrain"}, {"width", width}, {"height", height}});
        set_text(add_element(layer, "data", {{"encoding", "csv"}}), rows_);
        return text_of(document, pugi::format_default);
    }

    std::string json() const {
        // The tiles go in as ready text: as JSON values, a large map's would take a gigabyte.
        return fmt::format(
            R"({{"type": "map", "version": "1.8", "orientation": "orthogonal", "infinite": false,
"renderorder": "right-down", "width": {0}, "height": {1}, "tilewidth": {2}, "tileheight": {2},
"nextlayerid": 2, "nextobjectid": 1,
"tilesets": [{3}],
"layers": [{{"type": "tilelayer", "id": 1, "name": "terrain", "visible": true, "opacity": 1,
"x": 0, "y": 0, "width": {0}, "height": {1}, "data": [{4}]}}]}}
)",
            width_, height_, exported_side, trimmed(json_line(tiles_.as_json())), rows_);
    }

    int width_;
    int height_;
    PriceTiles tiles_;
    std::string rows_;
};

}  // namespace

std::filesystem::path tileset_image_of(const std::filesystem::path& map) {
    return std::filesystem::path(map).replace_extension(".tiles.png");
}

bool is_exported_tileset(const Source& image) {
    const Image read = read_png(image);
    bool flat =
        read.width == PriceTiles::columns * exported_side && read.height % exported_side == 0;
    for_each_tile({0, 0, flat ? read.width : 0, read.height}, [&](Point pixel) {
        const std::uint8_t* corner =
            read.pixel(pixel.x - pixel.x % exported_side, pixel.y - pixel.y % exported_side);
        flat = flat && std::equal(corner, corner + 4, read.pixel(pixel.x, pixel.y));
    });
    return flat && write_png(read) == image.bytes;
}

std::string write_map(const World& world, const std::filesystem::path& file, Syntax syntax) {
    return Export(world, file).text(syntax);
}

void export_map(const World& world, const std::filesystem::path& file, Syntax syntax) {
    const Export exported(world, file);
    save_png(tileset_image_of(file), exported.image());
    save_file(file, exported.text(syntax));
}

}  // namespace wayfare::tiled
