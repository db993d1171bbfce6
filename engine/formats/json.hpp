#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "engine/formats/source.hpp"

namespace wayfare {

/// Parses all of `source`. If it has a line, that is the one line that is being parsed.
/// Throws FileError.
nlohmann::json parse_json(const Source& source);

/// One line of JSON, with keys in the order given.
std::string json_line(const nlohmann::ordered_json& value);

}  // namespace wayfare
