#include <fmt/core.h>
#include <png.h>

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

}  // namespace

Image read_png(const Source& source) {
    Png png;
    const auto check = [&](bool read) {
        if (!read) source.fail(fmt::format("this PNG image is damaged ({})", png.message));
    };
    // libpng takes a really huge size for damage, so it is read here. IHDR must come first.
    if (source.bytes.size() >= 24 && source.bytes.substr(12, 4) == "IHDR") {
        const auto* const size = reinterpret_cast<png_const_bytep>(source.bytes.data()) + 16;
        source.check_map_size(png_get_uint_32(size), png_get_uint_32(size + 4));
    }
    check(png_image_begin_read_from_memory(&png, source.bytes.data(), source.bytes.size()));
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
