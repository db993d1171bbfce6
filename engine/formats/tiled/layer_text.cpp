#include "engine/formats/tiled/layer_text.hpp"

#include <algorithm>

#include "engine/formats/base64.hpp"
#include "engine/formats/compression.hpp"
#include "engine/formats/little_endian.hpp"
#include "engine/formats/source.hpp"

namespace wayfare::tiled {

std::string ids_as_base64(const std::vector<std::uint32_t>& ids, std::string_view compression) {
    std::string bytes;
    for (const std::uint32_t id : ids) append_little_endian(bytes, id);
    if (compression == "zstd") {
        bytes = pack_zstd(bytes);
    } else if (!compression.empty()) {
        bytes = pack_zlib_or_gzip(bytes, compression == "gzip");
    }
    return encode_base64(bytes);
}

void patch_listed_ids(TextPatch& patch, std::string_view listed,
                      const std::vector<std::uint32_t>& ids) {
    for (const std::uint32_t id : ids) {
        const std::string_view cell = listed.substr(0, listed.find(','));
        listed.remove_prefix(std::min(cell.size() + 1, listed.size()));
        const std::string_view number = trimmed(cell);
        if (!number.empty() && parse_whole_number(number) != id)
            patch.replace(number, std::to_string(id));
    }
}

}  // namespace wayfare::tiled
