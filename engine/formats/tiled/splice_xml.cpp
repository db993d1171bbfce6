#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "engine/formats/tiled/map.hpp"
#include "engine/formats/tiled/splice.hpp"
#include "engine/formats/tiled/xml_text.hpp"

namespace wayfare::tiled {
namespace {

struct LayerIds {
    std::int64_t highest = 0;
    std::int64_t of_edits = 0;
};

void remove_edits(XmlText& xml, pugi::xml_node group, LayerIds& ids) {
    for (const pugi::xml_node child : group) {
        if (std::string_view(child.name()) == "group") remove_edits(xml, child, ids);
        ids.highest = std::max<std::int64_t>(ids.highest, child.attribute("id").as_int());
        const auto mark = child.child("properties").find_child_by_attribute("name", edits_key);
        if (std::string_view(child.name()) == "layer" &&
            std::string_view(mark.attribute("value").value()) == edits_value) {
            ids.of_edits = child.attribute("id").as_int();
            xml.remove(child);
        }
    }
}

void fill_in_layer(pugi::xml_node layer, const Splice& splice, std::int64_t id) {
    using std::to_string;
    add_attributes(layer, {{"id", to_string(id)},
                           {"name", Splice::layer_name},
                           {"width", to_string(splice.size.x)},
                           {"height", to_string(splice.size.y)},
                           {"opacity", Splice::opacity}});
    add_properties(layer, splice.properties);
    const pugi::xml_node data = add_element(layer, "data", {{"encoding", "csv"}});
    for (const auto& [area, cells] : splice.chunks) {
        set_text(splice.in_chunks ? add_chunk(data, area) : data, rows_of(cells, area.width));
    }
}

}  // namespace

pugi::xml_node add_chunk(pugi::xml_node parent, Rect area) {
    using std::to_string;
    return add_element(parent, "chunk",
                       {{"x", to_string(area.x)},
                        {"y", to_string(area.y)},
                        {"width", to_string(area.width)},
                        {"height", to_string(area.height)}});
}

std::string splice_xml(const Source& level, const Splice& splice) {
    XmlText xml(level);
    const pugi::xml_node map = xml.map();
    LayerIds ids;
    remove_edits(xml, map, ids);
    pugi::xml_node last_tileset = map.child("properties");
    for (std::size_t place = 0; const pugi::xml_node tileset : map.children("tileset")) {
        if (splice.old_tilesets.contains(place++)) {
            xml.remove(tileset);
        } else {
            last_tileset = tileset;
        }
    }
    pugi::xml_document fresh;
    if (splice.tileset != nullptr) {
        const pugi::xml_node tileset = add_element(fresh, "tileset");
        splice.tileset->fill_in(tileset);
        xml.insert(map, last_tileset, tileset);
    }
    if (splice.has_layer) {
        const std::int64_t unused =
            std::max<std::int64_t>(ids.highest + 1, map.attribute("nextlayerid").as_int());
        if (ids.of_edits == 0) xml.set_attribute(map, "nextlayerid", std::to_string(unused + 1));
        const pugi::xml_node layer = add_element(fresh, "layer");
        fill_in_layer(layer, splice, ids.of_edits != 0 ? ids.of_edits : unused);
        xml.append(map, layer);
    }
    return xml.patched();
}

}  // namespace wayfare::tiled
