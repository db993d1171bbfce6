#include <fmt/format.h>

#include <algorithm>

#include "engine/formats/images/image.hpp"
#include "engine/formats/source.hpp"

namespace wayfare {
namespace {

/// Takes a number off the front of `rest`, past any spaces and comments.
std::int64_t take_pgm_number(const Source& source, std::string_view& rest, std::string_view what) {
    const auto skip_to = [&](std::size_t end) { rest.remove_prefix(std::min(end, rest.size())); };
    skip_to(rest.find_first_not_of(" \t\r\n"));
    while (rest.starts_with('#')) {
        skip_to(rest.find_first_of("\r\n"));
        skip_to(rest.find_first_not_of(" \t\r\n"));
    }
    const auto digits = rest.substr(0, rest.find_first_not_of("0123456789"));
    const auto number = parse_whole_number(digits);
    if (!number) {
        source.at_offset(source.bytes.size() - rest.size())
            .fail(fmt::format("expected {} of the PGM image, not {}", what, in_quotes(rest)));
    }
    skip_to(digits.size());
    return *number;
}

}  // namespace

Image read_pgm(const Source& source) {
    std::string_view rest = without_byte_order_mark(source.bytes);
    const bool is_text = rest.starts_with("P2");
    if (!is_text && !rest.starts_with("P5")) source.fail("a PGM image starts with P2 or P5");
    rest.remove_prefix(2);
    const auto width = take_pgm_number(source, rest, "the width");
    const auto height = take_pgm_number(source, rest, "the height");
    source.check_map_size(width, height);
    const auto brightest = take_pgm_number(source, rest, "the greatest grey");
    if (brightest < 1 || brightest > 65'535)
        source.fail("the greatest grey must be from 1 to 65535");

    const int depth = !is_text && brightest > 255 ? 2 : 1;
    if (std::ssize(rest) <= width * height * depth) {
        source.fail(fmt::format("the image ends before its {} x {} pixels do", width, height));
    }
    if (!is_text) rest.remove_prefix(1);
    const auto take_grey = [&] {
        if (is_text) return take_pgm_number(source, rest, "a pixel");
        std::int64_t grey = 0;
        for (const unsigned char byte : rest.substr(0, depth)) grey = grey << 8 | byte;
        rest.remove_prefix(depth);
        return grey;
    };

    Image image{static_cast<int>(width), static_cast<int>(height)};
    image.rgba.assign(4 * width * height, 255);
    for (auto pixel = image.rgba.begin(); pixel != image.rgba.end(); pixel += 4) {
        const auto grey = take_grey();
        if (grey > brightest)
            source.fail(fmt::format("a pixel is {}, but white is {}", grey, brightest));
        std::fill_n(pixel, 3, in_eight_bits(grey, brightest));
    }
    return image;
}

}  // namespace wayfare
