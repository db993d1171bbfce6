#include <fmt/core.h>
#include <png.h>

#include <algorithm>

#include "engine/formats/compression.hpp"
#include "engine/formats/disk.hpp"
#include "engine/formats/image.hpp"
#include "engine/formats/source.hpp"

namespace wayfare {
namespace {

struct Png : png_image {
    Png() : png_image{} { version = PNG_IMAGE_VERSION; }
    Png(const Png&) = delete;
    Png& operator=(const Png&) = delete;
    ~Png() { png_image_free(this); }
};

/// libpng would unpack a compression bomb to its end before it complained.
void check_unpacked_size(const Source& source, const Png& png) {
    constexpr std::size_t first_chunk = 8;
    constexpr std::size_t framing = 12;
    std::vector<std::string_view> pieces;
    for (std::string_view rest = source.bytes.substr(first_chunk); rest.size() >= framing;) {
        const std::size_t length = png_get_uint_32(reinterpret_cast<png_const_bytep>(rest.data()));
        if (rest.substr(4, 4) == "IDAT" && length > 0) pieces.push_back(rest.substr(8, length));
        rest.remove_prefix(std::min(rest.size(), framing + length));
    }
    // A pixel takes 8 bytes at most, and a row one more for each of up to 4 interlaced parts.
    check_zlib_size(source, pieces, (std::size_t{png.width} * 8 + 4) * png.height);
}

}  // namespace

Image read_png(const Source& source) {
    Png png;
    const auto check = [&](bool read) {
        if (!read) source.fail(fmt::format("this PNG image is damaged ({})", png.message));
    };
    // libpng takes a really huge size for damage, so it is read here. IHDR must come first.
    if (source.bytes.size() >= 29 && source.bytes.substr(12, 4) == "IHDR") {
        const auto* const size = reinterpret_cast<png_const_bytep>(source.bytes.data()) + 16;
        source.check_map_size(png_get_uint_32(size), png_get_uint_32(size + 4));
        // Debian 12's libpng mixes up the rows of these, and reports nothing.
        if (size[8] == 16 && size[12] == PNG_INTERLACE_ADAM7) {
            source.fail(
                "an interlaced PNG image of 16 bits cannot be read. Save it without interlacing");
        }
    }
    check(png_image_begin_read_from_memory(&png, source.bytes.data(), source.bytes.size()));
    check_unpacked_size(source, png);
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // Otherwise deep images would come out lighter.
    Image image{static_cast<int>(png.width), static_cast<int>(png.height)};
    image.rgba.resize(PNG_IMAGE_SIZE(png));
    check(png_image_finish_read(&png, nullptr, image.rgba.data(), 0, nullptr));
    // For libpng, more data than the header's size allows is only worth a warning.
    check(!std::string_view(png.message).ends_with("Too much image data"));
    return image;
}

std::string write_png(const Image& image) {
    Png png;
    png.width = image.width;
    png.height = image.height;
    png.format = PNG_FORMAT_RGBA;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::string bytes(size, '\0');
    if (!png_image_write_to_memory(&png, bytes.data(), &size, 0, image.rgba.data(), 0, nullptr)) {
        throw FileError(fmt::format("the image cannot be written as PNG ({})", png.message));
    }
    bytes.resize(size);
    return bytes;
}

void save_png(const std::filesystem::path& file, const Image& image) {
    save_file(file, write_png(image));
}

}  // namespace wayfare
