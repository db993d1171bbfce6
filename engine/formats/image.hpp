#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace wayfare {

struct Source;

struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba;  ///< Four bytes a pixel, row by row from the top.
};

/// Writes a PNG file. Throws FileError, leaving any old file whole.
void save_png(const std::filesystem::path& file, const Image& image);

/// These refuse an image larger than a map can be. They throw FileError.
Image read_png(const Source& source);
Image read_pgm(const Source& source);

std::string write_png(const Image& image);

}  // namespace wayfare
