#include "engine/formats/tiled/xml.hpp"

#include <fmt/format.h>

#include <new>

#include "engine/formats/levels/node.hpp"
#include "engine/formats/tiled/map.hpp"

namespace wayfare::tiled {
namespace {

using nlohmann::json;

void check_nesting(const Source& source, pugi::xml_node node, int depth) {
    if (depth > max_nesting && node.type() == pugi::node_element) {
        source.at_offset(node.offset_debug()).fail_nesting();
    }
    for (const pugi::xml_node child : node) check_nesting(source, child, depth + 1);
}

json attributes_of(pugi::xml_node element) {
    json object{{Node::offset_key, static_cast<std::size_t>(element.offset_debug())}};
    for (const pugi::xml_attribute one : element.attributes()) object[one.name()] = one.value();
    return object;
}

json& list_in(json& object, const char* key) {
    if (!object[key].is_array()) object[key] = json::array();
    return object[key];
}

/// From "0,0 16,0 16,8".
json points_in(std::string_view text) {
    json points = json::array();
    while (!(text = trimmed(text)).empty()) {
        const std::string_view pair = text.substr(0, text.find_first_of(" \t\r\n"));
        text.remove_prefix(pair.size());
        const std::size_t comma = std::min(pair.find(','), pair.size() - 1);
        points.push_back({{"x", pair.substr(0, comma)}, {"y", pair.substr(comma + 1)}});
    }
    return points;
}

json tiles_in(pugi::xml_node holder, bool encoded) {
    if (encoded) return holder.child_value();
    json ids = json::array();
    for (const pugi::xml_node tile : holder.children("tile")) {
        const char* const id = tile.attribute("gid").as_string("0");
        const auto number = parse_whole_number(id);
        ids.push_back(number ? json(*number) : json(id));
    }
    return ids;
}

void add_data(json& layer, pugi::xml_node data) {
    const bool encoded = !data.attribute("encoding").empty();
    layer["encoding"] = data.attribute("encoding").value();
    layer["compression"] = data.attribute("compression").value();
    for (const pugi::xml_node chunk : data.children("chunk")) {
        list_in(layer, "chunks").emplace_back(attributes_of(chunk))["data"] =
            tiles_in(chunk, encoded);
    }
    const bool infinite = data.root().first_element_by_path("map").attribute("infinite").as_bool();
    if (!infinite && !data.child("chunk")) layer["data"] = tiles_in(data, encoded);
}

json as_json(pugi::xml_node element) {
    json object = attributes_of(element);
    const std::string_view own = element.name();
    if (own == "property" && !object.contains("value")) object["value"] = element.child_value();
    for (const pugi::xml_node child : element) {
        const std::string name = child.name();
        const auto append = [&](const char* key) {
            list_in(object, key).push_back(as_json(child));
        };
        if (name == "properties") {
            for (const pugi::xml_node property : child.children("property")) {
                list_in(object, "properties").push_back(as_json(property));
            }
        } else if (name == "property") {
            append("properties");
        } else if (own == "template" || (own == "tile" && name == "objectgroup") ||
                   name == "tileoffset" || name == "grid") {
            object[name] = as_json(child);
        } else if (name == "layer" || name == "objectgroup" || name == "imagelayer" ||
                   name == "group") {
            append("layers");
        } else if (name == "tileset" || name == "tile" || name == "object" ||
                   name == "objecttype") {
            append((name + 's').c_str());
        } else if (name == "image") {
            object["image"] = child.attribute("source").value();
            object["imagewidth"] = child.attribute("width").as_int();
            object["imageheight"] = child.attribute("height").as_int();
            object["transparentcolor"] = child.attribute("trans").value();
        } else if (name == "data") {
            add_data(object, child);
        } else if (name == "polygon" || name == "polyline") {
            object[name] = points_in(child.attribute("points").value());
        } else if (name == "ellipse" || name == "capsule" || name == "point" || name == "text") {
            object[name] = true;
        }
    }
    return object;
}

}  // namespace

bool is_xml(const Source& source) {
    const std::string_view text = trimmed(without_byte_order_mark(source.bytes));
    return !text.starts_with('{') && !text.starts_with('[');
}

pugi::xml_encoding load_xml(pugi::xml_document& document, const Source& source, unsigned options) {
    const auto parsed = document.load_buffer(source.bytes.data(), source.bytes.size(), options);
    if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (parsed.status == pugi::status_no_document_element) {
        source.fail("this is not a file of Tiled's: it is neither XML nor JSON");
    }
    if (!parsed) {
        source.at_offset(parsed.offset)
            .fail(fmt::format("this is not valid XML ({})", parsed.description()));
    }
    check_nesting(source, document, 0);
    return parsed.encoding;
}

json parse_either_syntax(const Source& source) {
    if (!is_xml(source)) return parse_json(source);
    pugi::xml_document document;
    load_xml(document, source);
    json root = as_json(document.document_element());
    root["type"] = document.document_element().name();
    return root;
}

}  // namespace wayfare::tiled
