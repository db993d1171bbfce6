#include "engine/formats/tiled/xml_text.hpp"

#include <fmt/format.h>

#include <new>
#include <sstream>
#include <utility>

#include "engine/formats/tiled/price_tiles.hpp"
#include "engine/formats/tiled/xml.hpp"

namespace wayfare::tiled {
namespace {

constexpr unsigned every_node = pugi::parse_pi | pugi::parse_comments | pugi::parse_cdata |
                                pugi::parse_declaration | pugi::parse_doctype |
                                pugi::parse_ws_pcdata | pugi::parse_fragment;
constexpr unsigned as_it_is = pugi::format_raw | pugi::format_no_declaration;

/// Whether an encoding has several bytes for each character, as UTF-16 has.
bool is_wide(pugi::xml_encoding encoding) {
    return encoding != pugi::encoding_utf8 && encoding != pugi::encoding_latin1;
}

std::string narrow_text_of(const Source& level, pugi::xml_encoding& encoding) {
    pugi::xml_document document;
    encoding = load_xml(document, level, every_node | pugi::parse_escapes);
    return is_wide(encoding) ? text_of(document, as_it_is) : std::string(level.bytes);
}

void load_valid(pugi::xml_document& document, const std::string& text, unsigned options) {
    if (!document.load_buffer(text.data(), text.size(), options, pugi::encoding_utf8))
        throw std::bad_alloc();
}

bool is_space(pugi::xml_node node) {
    return node.type() == pugi::node_pcdata && trimmed(node.value()).empty();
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

/// A line end, and the spaces that Tiled puts before an element.
std::string line_start_of(pugi::xml_node element) {
    return element.parent().parent() ? line_start_of(element.parent()) + ' ' : "\n";
}

}  // namespace

XmlText::XmlText(const Source& level)
    : has_byte_order_mark_(!trimmed(level.bytes).starts_with('<')),
      text_(narrow_text_of(level, encoding_)) {
    load_valid(document_, text_, every_node);
}

std::size_t XmlText::start_of(pugi::xml_node node) const {
    const auto offset = static_cast<std::size_t>(node.offset_debug());
    return node.type() == pugi::node_pcdata ? offset : text_.rfind('<', offset - 1);
}

std::size_t XmlText::end_of(pugi::xml_node node) const {
    if (node.next_sibling()) return start_of(node.next_sibling());
    return node.parent() == document_ ? text_.size() : closing_tag_of(node.parent());
}

std::size_t XmlText::closing_tag_of(pugi::xml_node element) const {
    return text_.rfind('<', end_of(element) - 1);
}

std::string_view XmlText::between(std::size_t start, std::size_t end) const {
    return std::string_view(text_).substr(start, end - start);
}

std::string_view XmlText::text_in(pugi::xml_node text) const {
    return std::string_view(text_).substr(text.offset_debug(),
                                          std::string_view(text.value()).size());
}

void XmlText::set_attribute(pugi::xml_node element, const char* name, std::string_view value) {
    const pugi::xml_attribute attribute = element.attribute(name);
    if (!attribute) return;
    const std::size_t start = element.offset_debug() + (attribute.value() - element.name());
    patch_.replace(between(start, start + std::string_view(attribute.value()).size()), value);
}

void XmlText::remove(pugi::xml_node element) {
    const pugi::xml_node before = element.previous_sibling();
    patch_.replace(between(start_of(is_space(before) ? before : element), end_of(element)), "");
}

void XmlText::replace(pugi::xml_node element, std::string_view markup) {
    patch_.replace(between(start_of(element), end_of(element)), markup);
}

void XmlText::insert(pugi::xml_node parent, pugi::xml_node previous, pugi::xml_node fresh) {
    std::size_t place = end_of(previous ? previous : parent);
    if (!previous && parent.first_child()) {
        place = start_of(parent.first_child());
    } else if (!previous && between(0, place).ends_with("/>")) {
        if (opened_.insert(parent).second) patch_.replace(between(place - 2, place), ">");
    } else if (!previous) {
        place = closing_tag_of(parent);
    }
    const std::string line_start = line_start_of(parent) + ' ';
    indent(fresh, line_start);
    std::ostringstream markup;
    markup.exceptions(std::ios::badbit);
    markup << line_start;
    fresh.print(markup, "", as_it_is, is_wide(encoding_) ? pugi::encoding_utf8 : encoding_);
    patch_.replace(between(place, place), std::move(markup).str());
}

void XmlText::append(pugi::xml_node parent, pugi::xml_node fresh) {
    const pugi::xml_node last = parent.last_child();
    insert(parent, is_space(last) ? last.previous_sibling() : last, fresh);
}

std::string XmlText::patched() {
    for (const pugi::xml_node element : opened_) {
        patch_.replace(between(end_of(element), end_of(element)),
                       fmt::format("{}</{}>", line_start_of(element), element.name()));
    }
    if (!is_wide(encoding_)) return patch_.patched();
    pugi::xml_document wide;
    load_valid(wide, patch_.patched(), every_node | pugi::parse_escapes);
    return text_of(wide, as_it_is | (has_byte_order_mark_ ? pugi::format_write_bom : 0), encoding_);
}

}  // namespace wayfare::tiled
