// Makes a CollisionSplice in the text of a level, in either syntax.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/formats/tiled/json_text.hpp"
#include "engine/formats/tiled/layer_text.hpp"
#include "engine/formats/tiled/splice.hpp"
#include "engine/formats/tiled/xml_text.hpp"

namespace wayfare::tiled {
namespace {

constexpr std::int64_t highest_object_id = 1 << 30;

template <typename Part>
Part part_at(const std::vector<Part>& parts, std::size_t place, const Source& level) {
    if (place < parts.size()) return parts[place];
    level.fail("its layers are not written as Tiled writes them. Save it in Tiled first");
}

/// Tiled 1.9 alone calls an object's class "class", and every other version "type".
const char* class_key(std::string_view version) {
    return version == "1.9" ? "class" : "type";
}

std::vector<pugi::xml_node> children_called(pugi::xml_node parent, const char* name) {
    return {parent.children(name).begin(), parent.children(name).end()};
}

/// In the order of Map::layers, which has no groups but empty ones.
void list_layers(pugi::xml_node group, std::vector<pugi::xml_node>& layers) {
    for (const pugi::xml_node child : group) {
        const std::string_view name = child.name();
        if (name != "layer" && name != "objectgroup" && name != "imagelayer" && name != "group")
            continue;
        const std::size_t before = layers.size();
        list_layers(child, layers);
        if (layers.size() == before) layers.push_back(child);
    }
}

void list_layers(std::string_view group, std::vector<std::string_view>& layers) {
    for (const std::string_view child : parts_of(member_of(group, "layers"))) {
        if (member_of(child, "layers").starts_with('[')) {
            list_layers(child, layers);
        } else {
            layers.push_back(child);
        }
    }
}

void change_xml_tiles(XmlText& xml, pugi::xml_node data, const CollisionSplice& splice,
                      const Source& level) {
    const std::string_view encoding = data.attribute("encoding").value();
    const std::string_view compression = data.attribute("compression").value();
    const auto holders = data.child("chunk") ? children_called(data, "chunk") : std::vector{data};
    for (const auto& [place, ids] : splice.changed_chunks) {
        const pugi::xml_node holder = part_at(holders, place, level);
        const pugi::xml_node text = holder.find_child([](pugi::xml_node child) {
            return child.type() != pugi::node_comment && !trimmed(child.value()).empty();
        });
        if (encoding == "csv") {
            patch_listed_ids(xml.patch(), xml.text_in(text), ids);
        } else if (encoding == "base64") {
            xml.patch().replace(trimmed(xml.text_in(text)), ids_as_base64(ids, compression));
        } else {
            auto id = ids.begin();
            for (const pugi::xml_node tile : holder.children("tile")) {
                if (id == ids.end()) break;
                if (tile.attribute("gid").as_uint() != *id)
                    xml.replace(tile,
                                *id == 0 ? "<tile/>" : fmt::format("<tile gid=\"{}\"/>", *id));
                ++id;
            }
        }
    }
    for (const auto& [area, ids] : splice.new_chunks) {
        pugi::xml_document fresh;
        const pugi::xml_node chunk = add_chunk(fresh, area);
        if (encoding.empty()) {
            for (const std::uint32_t id : ids)
                add_element(chunk, "tile", {{"gid", std::to_string(id)}});
        } else {
            set_text(chunk, encoding == "csv" ? rows_of(ids, area.width)
                                              : ids_as_base64(ids, compression));
        }
        xml.append(data, chunk);
    }
}

void change_xml_objects(XmlText& xml, const std::vector<pugi::xml_node>& layers,
                        const CollisionSplice& splice, const Source& level) {
    const pugi::xml_node layer = layers[splice.layer];
    const std::vector<pugi::xml_node> objects = children_called(layer, "object");
    for (const std::size_t place : splice.old_objects) xml.remove(part_at(objects, place, level));
    if (splice.new_objects.empty()) return;

    std::int64_t next_id = std::max(xml.map().attribute("nextobjectid").as_int(), 1);
    for (const pugi::xml_node any : layers) {
        for (const pugi::xml_node object : any.children("object"))
            next_id = std::max(next_id, object.attribute("id").as_int() + std::int64_t{1});
    }
    for (const Object& wall : splice.new_objects) {
        pugi::xml_document fresh;
        const auto object = add_element(fresh, "object", {{"id", std::to_string(next_id++)}});
        if (!wall.class_name.empty()) {
            add_attributes(object,
                           {{class_key(xml.map().attribute("version").value()), wall.class_name}});
        }
        add_attributes(object, {{"x", fmt::to_string(wall.at.x)},
                                {"y", fmt::to_string(wall.at.y)},
                                {"width", fmt::to_string(wall.size.x)},
                                {"height", fmt::to_string(wall.size.y)}});
        xml.append(layer, object);
    }
    xml.set_attribute(xml.map(), "nextobjectid", std::to_string(next_id));
}

std::string_view without_ends(std::string_view text) {
    return text.size() < 2 ? "" : text.substr(1, text.size() - 2);
}

/// Some engines size an infinite map's layer by the box that it gives, and not by its chunks.
void grow_json_layer(TextPatch& patch, std::string_view layer,
                     const std::vector<PictureBlock>& chunks) {
    const auto sides = {"startx", "starty", "width", "height"};
    std::vector<int> numbers;
    for (const char* side : sides) {
        const auto number = parse_whole_number(member_of(layer, side));
        if (!number || *number < -(1 << 28) || *number > 1 << 28) return;
        numbers.push_back(static_cast<int>(*number));
    }
    Rect box{numbers[0], numbers[1], numbers[2], numbers[3]};
    for (const PictureBlock& chunk : chunks) box = enclosing(box, chunk.area);
    numbers = {box.x, box.y, box.width, box.height};
    for (auto number = numbers.begin(); const char* side : sides)
        patch.replace(member_of(layer, side), std::to_string(*number++));
}

void change_json_tiles(TextPatch& patch, std::string_view layer, const CollisionSplice& splice,
                       const Source& level) {
    const std::string_view chunks = member_of(layer, "chunks");
    const auto holders = chunks.starts_with('[') ? parts_of(chunks) : std::vector{layer};
    const bool is_listed = member_of(part_at(holders, 0, level), "data").starts_with('[') ||
                           member_of(layer, "encoding") == "\"csv\"";
    const auto in_base64 = [&](const std::vector<std::uint32_t>& ids) {
        return '"' + ids_as_base64(ids, without_ends(member_of(layer, "compression"))) + '"';
    };
    for (const auto& [place, ids] : splice.changed_chunks) {
        const std::string_view data = member_of(part_at(holders, place, level), "data");
        if (data.empty()) level.fail("its layers are not written as Tiled writes them");
        if (is_listed) {
            patch_listed_ids(patch, without_ends(data), ids);
        } else {
            patch.replace(data, in_base64(ids));
        }
    }
    if (splice.new_chunks.empty() || !chunks.starts_with('[')) return;
    std::vector<std::string> added;
    added.reserve(splice.new_chunks.size());
    for (const auto& [area, ids] : splice.new_chunks) {
        added.push_back(
            json_chunk(area, is_listed ? '[' + rows_of(ids, area.width) + ']' : in_base64(ids)));
    }
    change_list(patch, chunks, std::vector<bool>(holders.size()),
                fmt::to_string(fmt::join(added, ",\n")));
    grow_json_layer(patch, layer, splice.new_chunks);
}

void change_json_objects(TextPatch& patch, std::string_view root,
                         const std::vector<std::string_view>& layers,
                         const CollisionSplice& splice) {
    const std::string_view next = member_of(root, "nextobjectid");
    const auto id_in = [](std::string_view text) {
        return std::clamp<std::int64_t>(parse_whole_number(text).value_or(0), 0, highest_object_id);
    };
    std::int64_t next_id = std::max<std::int64_t>(id_in(next), 1);
    for (const std::string_view any : layers) {
        for (const std::string_view object : parts_of(member_of(any, "objects")))
            next_id = std::max(next_id, id_in(member_of(object, "id")) + 1);
    }
    std::vector<std::string> added;
    added.reserve(splice.new_objects.size());
    for (const Object& wall : splice.new_objects) {
        added.push_back(fmt::format(
            R"({{"id": {}, "name": "", "{}": {}, "x": {}, "y": {}, "width": {}, "height": {}, )"
            R"("rotation": 0, "visible": true}})",
            next_id++, class_key(without_ends(member_of(root, "version"))),
            trimmed(json_line(wall.class_name)), wall.at.x, wall.at.y, wall.size.x, wall.size.y));
    }
    const std::string_view objects = member_of(layers[splice.layer], "objects");
    std::vector<bool> dropped(parts_of(objects).size());
    for (const std::size_t place : splice.old_objects) dropped.at(place) = true;
    change_list(patch, objects, dropped, fmt::to_string(fmt::join(added, ",\n")));
    if (!next.empty() && !added.empty()) patch.replace(next, std::to_string(next_id));
}

}  // namespace

std::string splice_xml(const Source& level, const CollisionSplice& splice) {
    XmlText xml(level);
    std::vector<pugi::xml_node> layers;
    list_layers(xml.map(), layers);
    change_xml_tiles(xml, part_at(layers, splice.layer, level).child("data"), splice, level);
    change_xml_objects(xml, layers, splice, level);
    return xml.patched();
}

std::string splice_json(const Source& level, const CollisionSplice& splice) {
    const std::string_view root = json_root_of(level);
    TextPatch patch(level.bytes);
    std::vector<std::string_view> layers;
    list_layers(root, layers);
    const std::string_view layer = part_at(layers, splice.layer, level);
    if (member_of(layer, "objects").starts_with('[')) {
        change_json_objects(patch, root, layers, splice);
    } else {
        change_json_tiles(patch, layer, splice, level);
    }
    return patch.patched();
}

}  // namespace wayfare::tiled
