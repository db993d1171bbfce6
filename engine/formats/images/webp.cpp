#include <webp/decode.h>

#include <cstddef>
#include <cstdint>

#include "engine/formats/images/image.hpp"
#include "engine/formats/source.hpp"

namespace wayfare {

Image read_webp(const Source& source) {
    const auto* const data = reinterpret_cast<const std::uint8_t*>(source.bytes.data());
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(data, source.bytes.size(), &features) != VP8_STATUS_OK) {
        source.fail("this WebP image is damaged");
    }
    if (features.has_animation != 0)
        source.fail("this WebP image is animated. Save one frame of it");
    source.check_map_size(features.width, features.height);
    Image image{features.width, features.height};
    image.rgba.resize(std::size_t{4} * image.width * image.height);
    if (WebPDecodeRGBAInto(data, source.bytes.size(), image.rgba.data(), image.rgba.size(),
                           4 * image.width) == nullptr) {
        source.fail("this WebP image is damaged");
    }
    return image;
}

}  // namespace wayfare
