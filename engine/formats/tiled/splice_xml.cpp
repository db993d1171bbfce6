#include <algorithm>

#include "engine/formats/tiled/map.hpp"
#include "engine/formats/tiled/splice.hpp"
#include "engine/formats/tiled/xml.hpp"

namespace wayfare::tiled {
namespace {

bool is_space(pugi::xml_node node) {
    return node.type() == pugi::node_pcdata && trimmed(node.value()).empty();
}

void remove_element(pugi::xml_node element) {
    if (is_space(element.previous_sibling()))
        element.parent().remove_child(element.previous_sibling());
    element.parent().remove_child(element);
}

struct LayerIds {
    std::int64_t highest = 0;
    std::int64_t of_edits = 0;
};

void remove_edits(pugi::xml_node group, LayerIds& ids) {
    std::vector<pugi::xml_node> old;
    for (const pugi::xml_node child : group) {
        if (std::string_view(child.name()) == "group") remove_edits(child, ids);
        ids.highest = std::max<std::int64_t>(ids.highest, child.attribute("id").as_int());
        const auto mark = child.child("properties").find_child_by_attribute("name", edits_key);
        if (std::string_view(child.name()) == "layer" &&
            std::string_view(mark.attribute("value").value()) == edits_value) {
            ids.of_edits = child.attribute("id").as_int();
            old.push_back(child);
        }
    }
    std::ranges::for_each(old, remove_element);
}

/// Gives a new element's children lines of their own, as Tiled does.
void indent(pugi::xml_node element, const std::string& line_start) {
    if (element.first_child().type() != pugi::node_element) return;
    for (pugi::xml_node child = element.first_child(); child; child = child.next_sibling()) {
        element.insert_child_before(pugi::node_pcdata, child).set_value((line_start + ' ').c_str());
        indent(child, line_start + ' ');
    }
    element.append_child(pugi::node_pcdata).set_value(line_start.c_str());
}

/// Adds an element on a line of its own after `previous`, or first if there is none.
pugi::xml_node add_after(pugi::xml_node map, pugi::xml_node previous, const char* name) {
    const pugi::xml_node added =
        previous ? map.insert_child_after(name, previous) : map.prepend_child(name);
    map.insert_child_before(pugi::node_pcdata, added).set_value("\n ");
    return added;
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
        const pugi::xml_node holder = !splice.in_chunks
                                          ? data
                                          : add_element(data, "chunk",
                                                        {{"x", to_string(area.x)},
                                                         {"y", to_string(area.y)},
                                                         {"width", to_string(area.width)},
                                                         {"height", to_string(area.height)}});
        set_text(holder, rows_of(cells, area.width));
    }
}

/// The parser made every line end a line feed.
std::string with_line_ends_of(std::string_view original, const std::string& text) {
    const std::size_t first = original.find('\n');
    if (first == std::string_view::npos || first == 0 || original[first - 1] != '\r') return text;
    std::string restored;
    for (const char letter : text) {
        if (letter == '\n') restored += '\r';
        restored += letter;
    }
    return restored;
}

}  // namespace

std::string splice_xml(const Source& level, const Splice& splice) {
    pugi::xml_document document;
    const pugi::xml_encoding encoding =
        load_xml(document, level, pugi::parse_full | pugi::parse_ws_pcdata | pugi::parse_fragment);
    pugi::xml_node map = document.document_element();
    LayerIds ids;
    remove_edits(map, ids);
    const std::vector tilesets(map.children("tileset").begin(), map.children("tileset").end());
    pugi::xml_node last_tileset = map.child("properties");
    for (std::size_t place = 0; place < tilesets.size(); ++place) {
        if (splice.old_tilesets.contains(place)) {
            remove_element(tilesets[place]);
        } else {
            last_tileset = tilesets[place];
        }
    }
    if (splice.tileset != nullptr) {
        const pugi::xml_node tileset = add_after(map, last_tileset, "tileset");
        splice.tileset->fill_in(tileset);
        indent(tileset, "\n ");
    }
    if (splice.has_layer) {
        pugi::xml_attribute next = map.attribute("nextlayerid");
        const std::int64_t unused = std::max<std::int64_t>(ids.highest + 1, next.as_int());
        if (ids.of_edits == 0) next.set_value(unused + 1);
        const pugi::xml_node last = map.last_child();
        const pugi::xml_node layer =
            add_after(map, is_space(last) ? last.previous_sibling() : last, "layer");
        fill_in_layer(layer, splice, ids.of_edits != 0 ? ids.of_edits : unused);
        indent(layer, "\n ");
    }
    const bool has_mark = !trimmed(level.bytes).starts_with('<');
    const unsigned format =
        pugi::format_raw | pugi::format_no_declaration | (has_mark ? pugi::format_write_bom : 0);
    return with_line_ends_of(level.bytes, text_of(document, format, encoding));
}

}  // namespace wayfare::tiled
