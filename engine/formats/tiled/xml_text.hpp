#pragma once

#include <pugixml.hpp>
#include <set>
#include <string>
#include <string_view>

#include "engine/formats/source.hpp"
#include "engine/formats/tiled/text_patch.hpp"

namespace wayfare::tiled {

/// A level's XML, to be patched. It knows where each node lies in the text. Values are as they are
/// written, with their entities.
class XmlText {
public:
    /// Throws FileError.
    explicit XmlText(const Source& level);

    pugi::xml_node map() const { return document_.document_element(); }
    /// The text of a node that is text.
    std::string_view text_in(pugi::xml_node text) const;
    TextPatch& patch() { return patch_; }

    /// Does nothing if the element has no such attribute.
    void set_attribute(pugi::xml_node element, const char* name, std::string_view value);
    /// Takes the space before an element with it.
    void remove(pugi::xml_node element);
    void replace(pugi::xml_node element, std::string_view markup);
    /// Adds a copy of `fresh`, on lines of its own, after `previous`. Without that it comes first.
    void insert(pugi::xml_node parent, pugi::xml_node previous, pugi::xml_node fresh);
    void append(pugi::xml_node parent, pugi::xml_node fresh);

    /// The level's bytes, with all the changes.
    std::string patched();

private:
    std::size_t start_of(pugi::xml_node node) const;
    std::size_t end_of(pugi::xml_node node) const;
    std::size_t closing_tag_of(pugi::xml_node element) const;
    std::string_view between(std::size_t start, std::size_t end) const;

    pugi::xml_encoding encoding_ = pugi::encoding_utf8;
    bool has_byte_order_mark_;
    std::string text_;  // With one byte for each character of the markup.
    pugi::xml_document document_;
    TextPatch patch_{text_};
    std::set<pugi::xml_node> opened_;  // Elements such as <a/> that were given children.
};

}  // namespace wayfare::tiled
