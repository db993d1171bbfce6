#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <string>

#include "engine/world/image.hpp"

namespace wayfare {

struct Source;

/// Writes a PNG file. Throws FileError, leaving any old file whole.
void save_png(const std::filesystem::path& file, const Image& image);

/// These refuse an image larger than a map can be. They throw FileError.
Image read_png(const Source& source);
Image read_pgm(const Source& source);
Image read_webp(const Source& source);
/// Any of those, or a JPEG, GIF or BMP image, or one that Godot imported,
/// whatever the file is called.
Image read_image(const Source& source);

std::string write_png(const Image& image);

/// A value up to `brightest` in 8 bits. Only 0 gives 0, because black is a wall.
constexpr std::uint8_t in_eight_bits(std::int64_t value, std::int64_t brightest) {
    const std::int64_t nearest = (value * 255 + brightest / 2) / brightest;
    return static_cast<std::uint8_t>(std::max<std::int64_t>(nearest, value > 0 ? 1 : 0));
}

/// The brightness of a colour, from 0 to 255.
constexpr std::uint8_t grey_of(int red, int green, int blue) {
    return in_eight_bits(299 * red + 587 * green + 114 * blue, 255'000);
}

}  // namespace wayfare
