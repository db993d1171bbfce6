#include <fmt/core.h>

#include <utility>

#include "engine/formats/json.hpp"
#include "engine/formats/tiled.hpp"

namespace wayfare {
namespace {

class TiledJson {
public:
    explicit TiledJson(const Source& source) : source_(source), root_(parse_json(source)) {}

    TiledMap map() const {
        if (!root_.contains("layers"))
            source_.fail("this is not a Tiled map: it has no \"layers\"");
        TiledMap map{.orientation = text(root_, "orientation", "orthogonal"),
                     .infinite = member(root_, "infinite") == true,
                     .width = number(root_, "width"),
                     .height = number(root_, "height")};
        for (const Json& node : list(root_, "tilesets")) {
            map.tilesets.push_back(node.contains("source")
                                       ? open_tileset(source_, text(node, "source"))
                                       : tileset(node));
            map.tilesets.back().first_id = number(node, "firstgid");
        }
        add_layers(root_, true, map.chunks);
        return map;
    }

    TiledTileset tileset() const { return tileset(root_); }

private:
    using Json = nlohmann::json;

    /// Null if it is missing.
    static const Json& member(const Json& node, const char* key) {
        static const Json missing;
        const auto found = node.find(key);
        return found == node.end() ? missing : *found;
    }

    const Json& list(const Json& node, const char* key) const {
        const Json& value = member(node, key);
        if (!value.is_null() && !value.is_array()) {
            source_.fail(fmt::format(
                "\"{}\" must be a list. If the file is from before Tiled 1.2, save it again", key));
        }
        return value;
    }

    static std::string text(const Json& node, const char* key, const char* otherwise = "") {
        const Json& value = member(node, key);
        if (value.is_null()) return otherwise;
        return value.is_string() ? value.get<std::string>() : value.dump();
    }

    template <typename Number>
    Number whole(const Json& value, const char* key) const {
        if (value.is_number_integer() && std::in_range<Number>(value.get<std::int64_t>())) {
            return value.get<Number>();
        }
        source_.fail(fmt::format("\"{}\" holds {}, which is {}", key, in_quotes(value.dump()),
                                 value.is_number_integer() ? "past the limit" : "no whole number"));
    }

    int number(const Json& node, const char* key) const {
        return node.contains(key) ? whole<int>(member(node, key), key) : 0;
    }

    TiledTileset tileset(const Json& node) const {
        TiledTileset set{.name = text(node, "name"),
                         .image = source_.file.parent_path() / text(node, "image"),
                         .tile_width = number(node, "tilewidth"),
                         .tile_height = number(node, "tileheight"),
                         .margin = number(node, "margin"),
                         .spacing = number(node, "spacing")};
        for (const Json& tile : list(node, "tiles")) {
            TiledProperties& properties = set.tiles[number(tile, "id")];
            for (const Json& property : list(tile, "properties")) {
                properties[lower_case(text(property, "name"))] = text(property, "value");
            }
        }
        return set;
    }

    void add_layers(const Json& group, bool shown, std::vector<TiledChunk>& chunks) const {
        for (const Json& layer : list(group, "layers")) {
            const bool visible = shown && member(layer, "visible") != false;
            add_layers(layer, visible, chunks);
            const auto add_chunk = [&](const Json& node) {
                TiledChunk chunk{.layer = text(layer, "name"),
                                 .visible = visible,
                                 .area = {number(node, "x"), number(node, "y"),
                                          number(node, "width"), number(node, "height")}};
                if (member(node, "data").is_string()) {
                    chunk.encoding = text(layer, "encoding", "base64");
                    chunk.compression = text(layer, "compression");
                    chunk.text = text(node, "data");
                } else {
                    for (const Json& id : list(node, "data")) {
                        chunk.ids.push_back(whole<std::uint32_t>(id, "data"));
                    }
                }
                chunks.push_back(std::move(chunk));
            };
            for (const Json& chunk : list(layer, "chunks")) add_chunk(chunk);
            if (layer.contains("data")) add_chunk(layer);
        }
    }

    const Source& source_;
    Json root_;
};

nlohmann::ordered_json tileset_as_json(const TiledExport& tiled) {
    using Json = nlohmann::ordered_json;
    Json tiles = Json::array();
    for (const auto& tile : tiled.tiles) {
        Json properties = Json::array();
        for (const auto& [name, type, value] : tile) {
            properties.push_back({{"name", name},
                                  {"type", type},
                                  {"value", type == "string" ? Json(value) : Json::parse(value)}});
        }
        tiles.push_back({{"id", tiles.size()}, {"properties", properties}});
    }
    return {{"firstgid", 1},
            {"name", "terrains"},
            {"tilewidth", TiledExport::tile_side},
            {"tileheight", TiledExport::tile_side},
            {"tilecount", tiled.tiles.size()},
            {"columns", TiledExport::columns},
            {"margin", 0},
            {"spacing", 0},
            {"image", tiled.image_name},
            {"imagewidth", tiled.image.width},
            {"imageheight", tiled.image.height},
            {"tiles", tiles}};
}

}  // namespace

TiledMap parse_tmj(const Source& source) {
    return TiledJson(source).map();
}

TiledTileset parse_tsj(const Source& source) {
    return TiledJson(source).tileset();
}

std::string write_tmj(const TiledExport& tiled) {
    // The tiles go in as ready text: as JSON values, a large map's would take a gigabyte.
    return fmt::format(
        R"({{"type": "map", "version": "1.8", "orientation": "orthogonal", "infinite": false,
"renderorder": "right-down", "width": {0}, "height": {1}, "tilewidth": {2}, "tileheight": {2},
"nextlayerid": 2, "nextobjectid": 1,
"tilesets": [{3}],
"layers": [{{"type": "tilelayer", "id": 1, "name": "terrain", "visible": true, "opacity": 1,
"x": 0, "y": 0, "width": {0}, "height": {1}, "data": [{4}]}}]}}
)",
        tiled.width, tiled.height, TiledExport::tile_side,
        trimmed(json_line(tileset_as_json(tiled))), tiled.ids);
}

}  // namespace wayfare
