#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <map>
#include <string>
#include <utility>

#include "engine/formats/tiled/classes.hpp"
#include "engine/formats/tiled/layer_data.hpp"
#include "engine/formats/tiled/map.hpp"
#include "engine/formats/tiled/xml.hpp"

namespace wayfare::tiled {
namespace {

/// Tiled writes some colours without their '#'.
std::optional<Colour> colour_in(Node value) {
    const std::string text = value.text();
    return parse_colour(text.starts_with('#') ? text : '#' + text);
}

ImageFile image_in(Node owner) {
    const std::string name = owner["image"].text();
    if (name.empty()) return {};
    return {NamedFiles::path_of(owner.source(), name),
            colour_in(owner["transparentcolor"]),
            {owner["imagewidth"].whole(), owner["imageheight"].whole()}};
}

/// The alpha of a colour written as "#aarrggbb", from 0 to 1.
double alpha_in(Node value) {
    const std::string text = value.text();
    const std::string digits = text.substr(text.starts_with('#') ? 1 : 0);
    const auto alpha = digits.size() == 8 ? parse_colour('#' + digits.substr(0, 6)) : std::nullopt;
    return alpha ? alpha->red / 255.0 : 1;
}

Blend blend_in(Node mode) {
    constexpr auto names = std::to_array<std::string_view>(
        {"normal", "add", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge",
         "color-burn", "hard-light", "soft-light", "difference", "exclusion"});
    const auto name = std::ranges::find(names, mode.text());
    return name == names.end() ? Blend::normal : static_cast<Blend>(name - names.begin());
}

void check_orientation(const Source& source, const std::string& orientation) {
    if (orientation == "orthogonal" || orientation == "isometric" || orientation == "oblique")
        return;
    source.fail(fmt::format(
        "the map is {}, so its tiles do not form a square grid. Only orthogonal, isometric and "
        "oblique maps can be read",
        in_quotes(orientation)));
}

class MapParser {
public:
    MapParser(const Source& source, const OpenOptions& options)
        : source_(source), options_(options), classes_(source, options, map_.files, map_.notes) {}

    Map parse(Node root) {
        const std::string order = root["renderorder"].text();
        map_.isometric = root["orientation"].text() == "isometric";
        map_.infinite = root["infinite"].flag(false);
        map_.size = {root["width"].whole(), root["height"].whole()};
        map_.tile_size = {std::max(root["tilewidth"].whole(), 1),
                          std::max(root["tileheight"].whole(), 1)};
        if (root["orientation"].text() == "oblique") {
            map_.skew = {root["skewx"].number(), root["skewy"].number()};
        }
        if (!map_.isometric) {
            map_.order = {order.starts_with("left") ? -1 : 1, order.ends_with("up") ? -1 : 1};
        }
        map_.background = colour_in(root["backgroundcolor"]);
        if (!map_.infinite) source_.check_map_size(map_.size.x, map_.size.y);
        for (const Node tileset : root["tilesets"].list()) add_tileset(tileset);
        add_layers(root, {}, 0, 1);
        return std::move(map_);
    }

private:
    void add_tileset(Node node) {
        const std::string name = node["source"].text();
        map_.tilesets.push_back(name.empty() ? read_tileset(node) : read_tileset_file(name));
        map_.tilesets.back().first_id = node["firstgid"].whole(1);
        tileset_from_[map_.tilesets.back().first_id] = map_.tilesets.size() - 1;
    }

    Tileset read_tileset_file(const std::string& name) {
        // Tiled's own tileset, for the rules of automapping, is inside the editor.
        if (name.starts_with(":/") || name.starts_with("qrc:")) return {.name = "automapping"};
        Source file;
        try {
            file = map_.files.read(source_, "tileset", name);
        } catch (const FileError& error) {
            std::error_code ignored;
            if (exists(NamedFiles::path_of(source_, name), ignored)) throw;
            return {.name = name, .missing = error.what()};
        }
        const nlohmann::json json = parse_either_syntax(file);
        const Node root(file, json);
        if (root["type"].text("tileset") != "tileset") file.fail("this is not a Tiled tileset");
        Tileset set = read_tileset(root);
        set.file = file.file.lexically_normal();
        return set;
    }

    /// Null if the tile has none.
    const TileDetails* details_of(std::uint32_t id) const {
        id &= ~flip_bits;
        const auto after = tileset_from_.upper_bound(id);
        if (id == 0 || after == tileset_from_.begin()) return nullptr;
        const Tileset& set = map_.tilesets[std::prev(after)->second];
        const auto found = set.tiles.find(id - set.first_id);
        return found == set.tiles.end() ? nullptr : &found->second;
    }

    Tileset read_tileset(Node node) {
        const bool isometric = node["grid"]["orientation"].text() == "isometric";
        Tileset set{.name = node["name"].text(),
                    .properties = classes_.resolved(classes_.listed_in(node), ""),
                    .image = image_in(node),
                    .tile_size = {node["tilewidth"].whole(), node["tileheight"].whole()},
                    .tile_count = node["tilecount"].whole(),
                    .margin = node["margin"].whole(),
                    .spacing = node["spacing"].whole(),
                    .offset = {node["tileoffset"]["x"].number(), node["tileoffset"]["y"].number()},
                    .alignment = node["objectalignment"].text(),
                    .fits_grid = node["tilerendersize"].text() == "grid",
                    .isometric_grid = isometric ? node["grid"]["height"].number() : 0};
        // Before Tiled 1.2, JSON had objects with the tiles' numbers as their keys.
        const auto each_numbered = [&](Node tiles, auto read) {
            if (!tiles.json().is_object()) return;
            for (const auto& item : tiles.json().items()) {
                const nlohmann::json number = item.key();
                read(set.tiles[Node(node.source(), number).whole()], item.value());
            }
        };
        each_numbered(node["tileproperties"], [&](TileDetails& tile, const nlohmann::json& listed) {
            tile.listed = classes_.listed_in({node.source(), {{"properties", listed}}});
            tile.properties = classes_.resolved(tile.listed, "");
        });
        each_numbered(node["tiles"], [&](TileDetails& tile, const nlohmann::json& details) {
            read_tile({node.source(), details}, tile);
        });
        if (!node["tiles"].json().is_object()) {
            for (const Node tile : node["tiles"].list())
                read_tile(tile, set.tiles[tile["id"].whole()]);
        }
        return set;
    }

    void read_tile(Node node, TileDetails& tile) {
        tile.class_name = class_of(node);
        tile.listed.merge(classes_.listed_in(node));
        // In Tiled's collision editor, a property with no shape selected goes on the group.
        tile.listed.merge(classes_.listed_in(node["objectgroup"]));
        tile.properties = classes_.resolved(tile.listed, tile.class_name);
        count_parts(std::max(tile.listed.size(), tile.properties.size()));
        tile.image = image_in(node);
        tile.area = {node["x"].whole(), node["y"].whole(), node["width"].whole(),
                     node["height"].whole()};
        for (const Node shape : node["objectgroup"]["objects"].list()) {
            tile.shapes.push_back(read_object(shape));
        }
    }

    Object read_object(Node node) {
        const std::string name = node["template"].text();
        Object object = name.empty() ? Object{} : template_of(node.source(), name);
        overlay(object, node);
        if (const TileDetails* const tile = details_of(object.tile)) {
            if (object.class_name.empty()) object.class_name = tile->class_name;
            object.properties.insert(tile->listed.begin(), tile->listed.end());
        }
        const std::size_t listed = object.properties.size();
        object.properties = classes_.resolved(std::move(object.properties), object.class_name);
        count_parts(object.points.size() + std::max(listed, object.properties.size()));
        return object;
    }

    /// Changes what `node` mentions, and leaves the rest as a template had it.
    void overlay(Object& object, Node node) const {
        object.name = node["name"].text(object.name);
        if (const std::string name = class_of(node); !name.empty()) object.class_name = name;
        Properties own = classes_.listed_in(node);
        own.merge(object.properties);
        object.properties = std::move(own);
        object.at = {node["x"].number(), node["y"].number()};
        object.size = {node["width"].number(object.size.x), node["height"].number(object.size.y)};
        object.rotation = node["rotation"].number(object.rotation);
        object.tile = node["gid"].whole(object.tile);
        object.visible = node["visible"].flag(object.visible);
        object.opacity = std::clamp(node["opacity"].number(object.opacity), 0.0, 1.0);
        if (node["capsule"].flag(false)) object.form = Object::Form::capsule;
        if (node["ellipse"].flag(false)) object.form = Object::Form::ellipse;
        if (node["point"].flag(false)) object.form = Object::Form::point;
        if (node["text"]) object.form = Object::Form::text;
        if (const Node points = node["polygon"] ? node["polygon"] : node["polyline"]) {
            object.form = node["polygon"] ? Object::Form::polygon : Object::Form::line;
            object.points.clear();
            for (const Node point : points.list()) {
                object.points.push_back({point["x"].number(), point["y"].number()});
            }
        }
    }

    /// A template that names another is not followed, as in Tiled.
    const Object& template_of(const Source& from, const std::string& name) {
        const auto [entry, is_new] = templates_.try_emplace({from.file.native(), name});
        Object& object = entry->second;
        if (!is_new) return object;
        try {
            const Source file = map_.files.read(from, "template", name);
            const nlohmann::json json = parse_either_syntax(file);
            const Node root(file, json);
            if (!root["object"]) file.fail("this is not a Tiled template");
            overlay(object, root["object"]);
            if (object.tile != 0) object.tile = id_in_map(object.tile, root["tileset"]);
        } catch (const FileError& error) {
            if (std::exchange(lacks_template_, true)) return object;
            map_.notes.push_back(
                fmt::format("Some objects may lack their walls: {}.", error.what()));
        }
        return object;
    }

    /// A template numbers its tile by its own list of tilesets.
    std::uint32_t id_in_map(std::uint32_t id, Node tileset) const {
        std::error_code ignored;
        const auto file = NamedFiles::path_of(tileset.source(), tileset["source"].text());
        for (const Tileset& set : map_.tilesets) {
            if (!equivalent(set.file, file, ignored)) continue;
            return static_cast<std::uint32_t>(id + set.first_id - tileset["firstgid"].whole(1));
        }
        return 0;
    }

    /// `from` and `to` are the shares of the reading that come before and after this group.
    void add_layers(Node group, const Layer& outer, double from, double to) {
        const double share = (to - from) / std::max<double>(group["layers"].json().size(), 1);
        for (const Node node : group["layers"].list()) {
            if (options_.progress) options_.progress(from);
            Layer layer = inherit(node, outer);
            add_layers(node, layer, from, from + share);
            from += share;
            for (const Node chunk : node["chunks"].list()) add_chunk(node, chunk, layer);
            if (node["data"]) add_chunk(node, node, layer);
            for (const Node object : node["objects"].list()) {
                layer.objects.push_back(read_object(object));
            }
            if (!node["layers"]) map_.layers.push_back(std::move(layer));
        }
    }

    Layer inherit(Node node, const Layer& outer) {
        const Colour tint = colour_in(node["tintcolor"]).value_or(Layer{}.tint);
        const auto tinted = [&](std::uint8_t Colour::*part) {
            return static_cast<std::uint8_t>(outer.tint.*part * tint.*part / 255);
        };
        Layer layer{.name = (outer.name.empty() ? "" : outer.name + '/') + node["name"].text(),
                    .class_name = node["class"].text(outer.class_name),
                    .properties = classes_.resolved(classes_.listed_in(node), node["class"].text()),
                    .visible = outer.visible && node["visible"].flag(true),
                    .opacity = outer.opacity * std::clamp(node["opacity"].number(1), 0.0, 1.0) *
                               alpha_in(node["tintcolor"]),
                    .tint = {tinted(&Colour::red), tinted(&Colour::green), tinted(&Colour::blue)},
                    .blend = blend_in(node["mode"]),
                    .offset = {outer.offset.x + node["offsetx"].number(),
                               outer.offset.y + node["offsety"].number()},
                    .objects_in_order = node["draworder"].text() == "index",
                    .image = image_in(node)};
        layer.properties.insert(outer.properties.begin(), outer.properties.end());
        count_parts(layer.properties.size() + layer.name.size());
        return layer;
    }

    void add_chunk(Node layer_node, Node chunk, Layer& layer) {
        constexpr std::int64_t side = pathing::Grid::max_side;
        constexpr int farthest = 1 << 27;
        const Rect area{chunk["x"].whole(), chunk["y"].whole(), chunk["width"].whole(map_.size.x),
                        chunk["height"].whole(map_.size.y)};
        source_.check_map_size(area.width, area.height);
        if (!Rect{}.grown(farthest).contains({area.x, area.y})) {
            source_.fail("a chunk lies past the limit of 8192 x 8192 tiles");
        }
        cells_ += area.area();
        if (cells_ > 16 * side * side) {
            source_.fail("the layers are past the limit of 16 of the largest map's. Merge some");
        }
        layer.chunks.push_back({area, ids_in(layer_node, chunk["data"], area)});
    }

    /// Templates and classes let a small file stand for any number of these.
    void count_parts(std::size_t count) {
        constexpr std::size_t most = 5'000'000;
        parts_ += count;
        if (parts_ <= most) return;
        source_.fail("the map is past the limit of 5,000,000 properties and corners");
    }

    const Source& source_;
    const OpenOptions& options_;
    Map map_;
    Classes classes_;
    std::map<std::pair<std::filesystem::path, std::string>, Object> templates_;
    std::map<std::int64_t, std::size_t> tileset_from_;  // Their places, by their first ids.
    bool lacks_template_ = false;
    std::int64_t cells_ = 0;
    std::size_t parts_ = 0;
};

}  // namespace

Map parse_map(const Source& source, const OpenOptions& options) {
    const nlohmann::json json = parse_either_syntax(source);
    const Node root(source, json);
    if (is_xml(source) ? root["type"].text() != "map" : !root["layers"]) {
        source.fail(fmt::format("this is not a Tiled map: it has no {}",
                                is_xml(source) ? "<map>" : "\"layers\""));
    }
    check_orientation(source, root["orientation"].text("orthogonal"));
    return MapParser(source, options).parse(root);
}

}  // namespace wayfare::tiled
