#include "engine/formats/base64.hpp"

#include <cstddef>

#include "engine/formats/source.hpp"

namespace wayfare {
namespace {

constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

}  // namespace

std::optional<std::string> decode_base64(std::string_view text) {
    std::string bytes;
    unsigned pending = 0;
    int pending_bits = 0;
    for (const char letter : text) {
        const std::size_t digit = base64_digits.find(letter);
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

std::string encode_base64(std::string_view bytes) {
    std::string text;
    unsigned pending = 0;
    int pending_bits = 0;
    for (const unsigned char byte : bytes) {
        pending = pending << 8 | byte;
        for (pending_bits += 8; pending_bits >= 6;)
            text += base64_digits[pending >> (pending_bits -= 6) & 63];
    }
    if (pending_bits > 0) text += base64_digits[pending << (6 - pending_bits) & 63];
    while (text.size() % 4 != 0) text += '=';
    return text;
}

}  // namespace wayfare
