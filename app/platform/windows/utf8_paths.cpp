// MinGW 12's std::filesystem::path gives its text out as UTF-8, but takes text in through
// mbrtowc(), which knows no UTF-8 in the C library that MinGW uses. The linker puts this in that
// function's place, which mends every conversion at once, the many implicit ones too.

#include <algorithm>
#include <bit>
#include <cstddef>

/// Reads one unit of UTF-16, and returns how many bytes that took. Four bytes make two units: the
/// first three give one, and leave in `state` what the last needs to give the other.
extern "C" std::size_t __wrap_mbrtowc(wchar_t* unit, const char* text, std::size_t size,
                                      int* state) {
    const auto continues = [](char byte) { return (byte & 0xc0) == 0x80; };
    if (*state != 0) {
        *unit = static_cast<wchar_t>(*state | (text[0] & 0x3f));
        *state = 0;
        return 1;
    }
    const auto first = static_cast<unsigned char>(text[0]);
    const std::size_t length = std::countl_one(first);
    if (length < 2 || length > std::min<std::size_t>(size, 4) ||
        !std::all_of(text + 1, text + length, continues)) {
        *unit = length == 0 ? first : 0xfffd;
        return 1;
    }
    const std::size_t taken = std::min<std::size_t>(length, 3);
    unsigned bits = first & (0x7f >> length);
    for (std::size_t i = 1; i < taken; ++i) bits = bits << 6 | (text[i] & 0x3f);
    if (length == 4) {
        *state = 0xdc00 | (bits & 0xf) << 6;
        bits = 0xd800 + (bits >> 4) - 0x40;
    }
    *unit = static_cast<wchar_t>(bits);
    return taken;
}
