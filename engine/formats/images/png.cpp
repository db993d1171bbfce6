#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <new>

#include "engine/formats/compression.hpp"
#include "engine/formats/disk.hpp"
#include "engine/formats/images/image.hpp"
#include "engine/formats/source.hpp"

namespace wayfare {
namespace {

/// libpng would unpack a compression bomb to its end before it complained.
void check_unpacked_size(const Source& source, std::size_t width, std::size_t height) {
    constexpr std::size_t first_chunk = 8;
    constexpr std::size_t framing = 12;
    std::vector<std::string_view> pieces;
    for (std::string_view rest = source.bytes.substr(first_chunk); rest.size() >= framing;) {
        const std::size_t length = png_get_uint_32(reinterpret_cast<png_const_bytep>(rest.data()));
        if (rest.substr(4, 4) == "IDAT" && length > 0) pieces.push_back(rest.substr(8, length));
        rest.remove_prefix(std::min(rest.size(), framing + length));
    }
    // A pixel takes 8 bytes at most, and a row one more for each of up to 4 interlaced parts.
    check_zlib_size(source, pieces, (width * 8 + 4) * height);
}

/// Gives the values that a file holds. libpng's simpler interface would correct them for gamma
/// and round the darkest to black.
class PngDecoder {
public:
    explicit PngDecoder(std::string_view bytes) : rest_(bytes) {
        if (info_ == nullptr) throw std::bad_alloc();
        png_set_read_fn(png_, this, take);
    }
    PngDecoder(const PngDecoder&) = delete;
    PngDecoder& operator=(const PngDecoder&) = delete;
    ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

    /// Fills `image` with four samples a pixel, each as deep as the file's, or else sets `fault`.
    /// libpng leaves by longjmp, so nothing here may need a destructor.
    void decode(Image& image) {
        if (setjmp(png_jmpbuf(png_)) != 0) return;
        png_read_info(png_, info_);
        png_set_expand(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xFFFF, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        const std::size_t row_size = png_get_rowbytes(png_, info_);
        image.rgba.resize(row_size * image.height);
        for (int row = 0; row < passes * image.height; ++row) {
            png_read_row(png_, &image.rgba[row % image.height * row_size], nullptr);
        }
    }

    std::string fault;

private:
    static void take(png_structp png, png_bytep bytes, std::size_t count) {
        std::string_view& rest = static_cast<PngDecoder*>(png_get_io_ptr(png))->rest_;
        if (rest.size() < count) png_error(png, "it stops short");
        std::copy_n(rest.begin(), count, bytes);
        rest.remove_prefix(count);
    }
    static void stop(png_structp png, const char* message) {
        static_cast<PngDecoder*>(png_get_error_ptr(png))->fault = message;
        png_longjmp(png, 1);
    }
    static void warn(png_structp png, const char* message) {
        if (std::string_view(message).ends_with("Too much image data")) stop(png, message);
    }

    std::string_view rest_;
    png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, stop, warn);
    png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

Image read_png(const Source& source) {
    // The size is read here, since libpng takes a really huge one for damage.
    if (source.bytes.size() < 29 || source.bytes.substr(12, 4) != "IHDR") {
        source.fail("this is no PNG image, or it is damaged");
    }
    const auto* const header = reinterpret_cast<png_const_bytep>(source.bytes.data()) + 16;
    const std::uint32_t width = png_get_uint_32(header);
    const std::uint32_t height = png_get_uint_32(header + 4);
    source.check_map_size(width, height);
    check_unpacked_size(source, width, height);

    Image image{static_cast<int>(width), static_cast<int>(height)};
    PngDecoder decoder(source.bytes);
    decoder.decode(image);
    if (!decoder.fault.empty()) {
        source.fail(fmt::format("this PNG image is damaged ({})", decoder.fault));
    }
    if (const std::size_t samples = std::size_t{4} * width * height; image.rgba.size() > samples) {
        for (std::size_t i = 0; i < samples; ++i) {
            image.rgba[i] = in_eight_bits(image.rgba[2 * i] << 8 | image.rgba[2 * i + 1], 0xFFFF);
        }
        image.rgba.resize(samples);
    }
    return image;
}

std::string write_png(const Image& image) {
    png_image png{.version = PNG_IMAGE_VERSION};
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
