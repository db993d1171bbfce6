#include <fmt/core.h>

#include <new>
#include <pugixml.hpp>
#include <sstream>
#include <utility>

#include "engine/formats/tiled.hpp"

namespace wayfare {
namespace {

class TiledXml {
public:
    TiledXml(const Source& source, const char* root_name) : source_(source) {
        const auto parsed = document_.load_buffer(source.bytes.data(), source.bytes.size());
        if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
        if (!parsed) {
            source.at_offset(parsed.offset)
                .fail(fmt::format("this is not valid XML ({})", parsed.description()));
        }
        check_nesting(document_, 0);
        root_ = document_.child(root_name);
        if (!root_) source.fail(fmt::format("this is not a Tiled {0}: it has no <{0}>", root_name));
    }

    TiledMap map() const {
        TiledMap map{.orientation = root_.attribute("orientation").as_string("orthogonal"),
                     .infinite = root_.attribute("infinite").as_bool(),
                     .width = number(root_, "width"),
                     .height = number(root_, "height")};
        for (const pugi::xml_node node : root_.children("tileset")) {
            const auto file = node.attribute("source");
            map.tilesets.push_back(file ? open_tileset(source_, file.value()) : tileset(node));
            map.tilesets.back().first_id = number(node, "firstgid");
        }
        add_layers(root_, true, map.chunks);
        return map;
    }

    TiledTileset tileset() const { return tileset(root_); }

private:
    Source place_of(pugi::xml_node node) const { return source_.at_offset(node.offset_debug()); }

    void check_nesting(pugi::xml_node node, int depth) const {
        if (depth > max_nesting && node.type() == pugi::node_element) place_of(node).fail_nesting();
        for (const pugi::xml_node child : node) check_nesting(child, depth + 1);
    }

    /// An attribute that is 0 if it is missing.
    template <typename Number = int>
    Number number(pugi::xml_node node, const char* name) const {
        const std::string_view text = node.attribute(name).as_string("0");
        const auto value = parse_whole_number(trimmed(text));
        if (value && std::in_range<Number>(*value)) return static_cast<Number>(*value);
        place_of(node).fail(fmt::format("the {} of <{}> is {}, which is {}", name, node.name(),
                                        in_quotes(text),
                                        value ? "past the limit" : "no whole number"));
    }

    TiledTileset tileset(pugi::xml_node node) const {
        TiledTileset set{
            .name = node.attribute("name").value(),
            .image = source_.file.parent_path() / node.child("image").attribute("source").value(),
            .tile_width = number(node, "tilewidth"),
            .tile_height = number(node, "tileheight"),
            .margin = number(node, "margin"),
            .spacing = number(node, "spacing")};
        for (const pugi::xml_node tile : node.children("tile")) {
            TiledProperties& properties = set.tiles[number(tile, "id")];
            for (const pugi::xml_node property : tile.child("properties").children("property")) {
                properties[lower_case(property.attribute("name").value())] =
                    property.attribute("value").as_string(property.child_value());
            }
        }
        return set;
    }

    void add_layers(pugi::xml_node group, bool shown, std::vector<TiledChunk>& chunks) const {
        for (const pugi::xml_node node : group) {
            const bool visible = shown && node.attribute("visible").as_bool(true);
            const std::string_view kind = node.name();
            if (kind == "group") add_layers(node, visible, chunks);
            if (kind != "layer") continue;

            const pugi::xml_node data = node.child("data");
            const auto add_chunk = [&](pugi::xml_node sized, pugi::xml_node content) {
                chunks.push_back({.layer = node.attribute("name").value(),
                                  .visible = visible,
                                  .area = {number(content, "x"), number(content, "y"),
                                           number(sized, "width"), number(sized, "height")},
                                  .encoding = data.attribute("encoding").value(),
                                  .compression = data.attribute("compression").value(),
                                  .text = content.child_value()});
                for (const pugi::xml_node tile : content.children("tile")) {
                    chunks.back().ids.push_back(number<std::uint32_t>(tile, "gid"));
                }
            };
            for (const pugi::xml_node chunk : data.children("chunk")) add_chunk(chunk, chunk);
            if (!root_.attribute("infinite").as_bool()) add_chunk(node, data);
        }
    }

    const Source& source_;
    pugi::xml_document document_;
    pugi::xml_node root_;
};

using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

pugi::xml_node add_element(pugi::xml_node parent, const char* name, Attributes attributes = {}) {
    pugi::xml_node element = parent.append_child(name);
    for (const auto& [key, value] : attributes) element.append_attribute(key) = value.c_str();
    return element;
}

}  // namespace

TiledMap parse_tmx(const Source& source) {
    return TiledXml(source, "map").map();
}

TiledTileset parse_tsx(const Source& source) {
    return TiledXml(source, "tileset").tileset();
}

std::string write_tmx(const TiledExport& tiled) {
    using std::to_string;
    const std::string side = to_string(TiledExport::tile_side);
    pugi::xml_document document;
    const auto map = add_element(document, "map",
                                 {{"version", "1.8"},
                                  {"orientation", "orthogonal"},
                                  {"renderorder", "right-down"},
                                  {"width", to_string(tiled.width)},
                                  {"height", to_string(tiled.height)},
                                  {"tilewidth", side},
                                  {"tileheight", side},
                                  {"infinite", "0"},
                                  {"nextlayerid", "2"},
                                  {"nextobjectid", "1"}});
    const auto tileset = add_element(map, "tileset",
                                     {{"firstgid", "1"},
                                      {"name", "terrains"},
                                      {"tilewidth", side},
                                      {"tileheight", side},
                                      {"tilecount", to_string(tiled.tiles.size())},
                                      {"columns", to_string(TiledExport::columns)}});
    add_element(tileset, "image",
                {{"source", tiled.image_name},
                 {"width", to_string(tiled.image.width)},
                 {"height", to_string(tiled.image.height)}});
    for (int id = 0; const auto& tile : tiled.tiles) {
        const auto properties =
            add_element(add_element(tileset, "tile", {{"id", to_string(id++)}}), "properties");
        for (const auto& [name, type, value] : tile) {
            add_element(properties, "property", {{"name", name}, {"type", type}, {"value", value}});
        }
    }
    const auto layer = add_element(map, "layer",
                                   {{"id", "1"},
                                    {"name", "terrain"},
                                    {"width", to_string(tiled.width)},
                                    {"height", to_string(tiled.height)}});
    if (!add_element(layer, "data", {{"encoding", "csv"}}).text().set(tiled.ids.c_str())) {
        throw std::bad_alloc();
    }
    std::ostringstream text;
    text.exceptions(std::ios::badbit);
    document.save(text, " ");
    return std::move(text).str();
}

}  // namespace wayfare
