#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>

namespace wayfare {

/// Returns where it ended.
template <typename Output, typename Number>
Output put_little_endian(Output output, Number number) {
    for (std::size_t i = 0; i < sizeof number; ++i) *output++ = static_cast<char>(number >> 8 * i);
    return output;
}

template <typename Number>
void append_little_endian(std::string& bytes, Number number) {
    put_little_endian(std::back_inserter(bytes), number);
}

/// Takes a number off the front of `bytes`, which must be long enough.
template <typename Number>
Number take_little_endian(std::string_view& bytes) {
    std::uint64_t number = 0;
    for (std::size_t i = 0; i < sizeof(Number); ++i) {
        number |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << 8 * i;
    }
    bytes.remove_prefix(sizeof(Number));
    return static_cast<Number>(number);
}

}  // namespace wayfare
