#pragma once

#include <pugixml.hpp>

#include "engine/formats/json.hpp"

namespace wayfare::tiled {

/// Parses XML within the limits, and returns its encoding. Throws FileError.
pugi::xml_encoding load_xml(pugi::xml_document& document, const Source& source,
                            unsigned options = pugi::parse_default);

/// A file of Tiled's in the shape of its JSON, whichever syntax it is in, so that one reader
/// serves both. Throws FileError.
nlohmann::json parse_either_syntax(const Source& source);

}  // namespace wayfare::tiled
