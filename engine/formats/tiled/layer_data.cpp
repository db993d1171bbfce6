#include "engine/formats/tiled/layer_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/formats/base64.hpp"
#include "engine/formats/compression.hpp"
#include "engine/formats/little_endian.hpp"

namespace wayfare::tiled {
namespace {

[[noreturn]] void refuse_layer(Node layer, std::string_view cause) {
    layer.source().fail(fmt::format("layer {} {}", in_quotes(layer["name"].text()), cause));
}

std::vector<std::uint32_t> ids_from_base64(Node layer, std::string_view text, Rect area) {
    const Source& source = layer.source();
    const std::string compression = layer["compression"].text();
    std::optional<std::string> decoded = decode_base64(text);
    if (!decoded) refuse_layer(layer, "is not valid base64");
    std::string bytes = std::move(*decoded);
    const std::uint64_t size = area.area() * sizeof(std::uint32_t);
    if (compression == "zlib" || compression == "gzip") {
        bytes = unpack_zlib_or_gzip(source, bytes, size);
    } else if (compression == "zstd") {
        bytes = unpack_zstd(source, bytes, size);
    } else if (!compression.empty()) {
        refuse_layer(layer, fmt::format("has the compression {}. Use zlib, gzip, zstd or none",
                                        in_quotes(compression)));
    }
    std::vector<std::uint32_t> ids(bytes.size() / sizeof(std::uint32_t));
    std::string_view rest = bytes;
    for (std::uint32_t& id : ids) id = take_little_endian<std::uint32_t>(rest);
    return ids;
}

std::vector<std::uint32_t> ids_from_csv(Node layer, std::string_view text) {
    std::vector<std::uint32_t> ids;
    for (std::string_view rest = trimmed(text); !rest.empty();) {
        const std::string_view cell = rest.substr(0, rest.find(','));
        rest.remove_prefix(std::min(cell.size() + 1, rest.size()));
        const auto id = parse_whole_number(trimmed(cell));
        if (!id || !std::in_range<std::uint32_t>(*id)) {
            refuse_layer(layer, fmt::format("holds {}, which is no tile's number",
                                            in_quotes(trimmed(cell))));
        }
        ids.push_back(static_cast<std::uint32_t>(*id));
    }
    return ids;
}

}  // namespace

std::vector<std::uint32_t> ids_in(Node layer, Node data, Rect area) {
    std::vector<std::uint32_t> ids;
    if (!data.json().is_string()) {
        ids.reserve(data.json().size());
        for (const Node id : data.list()) ids.push_back(id.whole<std::uint32_t>());
    } else if (const std::string encoding = layer["encoding"].text("base64"); encoding == "csv") {
        ids = ids_from_csv(layer, data.json().get_ref<const std::string&>());
    } else if (encoding == "base64") {
        ids = ids_from_base64(layer, data.json().get_ref<const std::string&>(), area);
    } else {
        refuse_layer(layer,
                     fmt::format("has the encoding {}. Use csv or base64", in_quotes(encoding)));
    }
    if (std::ssize(ids) != area.area()) {
        refuse_layer(layer, fmt::format("has {} tiles, but its size is {} x {}", ids.size(),
                                        area.width, area.height));
    }
    return ids;
}

}  // namespace wayfare::tiled
