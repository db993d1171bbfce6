#include "engine/formats/images/image.hpp"

#include <stb_image.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <string_view>

#include "engine/formats/source.hpp"

namespace wayfare {

Image read_image(const Source& source) {
    // What Godot's importer makes of an image is a header, and then by default a WebP or a PNG.
    constexpr std::size_t godots_header = 56;
    if (source.bytes.starts_with("GST2") && source.bytes.size() > godots_header) {
        const Source inner{source.file, source.bytes.substr(godots_header)};
        if (inner.bytes.starts_with("RIFF")) return read_webp(inner);
        if (inner.bytes.starts_with("\x89PNG")) return read_png(inner);
        source.fail("Godot imported this image for a graphics card. Set its mode to Lossless");
    }
    const std::string_view bytes = without_byte_order_mark(source.bytes);
    if (bytes.starts_with("\x89PNG")) return read_png(source);
    if (bytes.starts_with("P2") || bytes.starts_with("P5")) return read_pgm(source);
    if (bytes.starts_with("RIFF")) return read_webp(source);
    if (bytes.starts_with("version https://git-lfs")) {
        source.fail("this only stands for an image that Git LFS keeps. Run: git lfs pull");
    }
    if (!bytes.starts_with("\xFF\xD8") && !bytes.starts_with("GIF8") && !bytes.starts_with("BM")) {
        source.fail("this is no PNG, WebP, PGM, JPEG, GIF or BMP image. Save it as PNG");
    }
    const auto* const data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const int size = static_cast<int>(bytes.size());
    Image image;
    int channels = 0;
    if (stbi_info_from_memory(data, size, &image.width, &image.height, &channels) == 0) {
        source.fail("the image is damaged");
    }
    source.check_map_size(image.width, std::abs(std::int64_t{image.height}));
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(data, size, &image.width, &image.height, &channels, 4),
        stbi_image_free);
    if (!pixels) source.fail("the image is damaged");
    image.rgba.assign(pixels.get(), pixels.get() + std::size_t{4} * image.width * image.height);
    return image;
}

}  // namespace wayfare
