#include "engine/formats/base64.hpp"

#include <cstddef>

#include "engine/formats/source.hpp"

namespace wayfare {

std::optional<std::string> decode_base64(std::string_view text) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    unsigned pending = 0;
    int pending_bits = 0;
    for (const char letter : text) {
        const std::size_t digit = digits.find(letter);
        if (digit == std::string_view::npos) {
            if (letter == '=' || trimmed({&letter, 1}).empty()) continue;
            return std::nullopt;
        }
        pending = pending << 6 | digit;
        pending_bits += 6;
        if (pending_bits >= 8) bytes += static_cast<char>(pending >> (pending_bits -= 8));
    }
    return bytes;
}

}  // namespace wayfare
