#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wayfare {

/// The bytes that `text` spells, or nothing if it is not base64. Spaces and line ends are skipped.
std::optional<std::string> decode_base64(std::string_view text);

std::string encode_base64(std::string_view bytes);

}  // namespace wayfare
