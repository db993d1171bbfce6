#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/formats/compression.hpp"
#include "engine/formats/little_endian.hpp"
#include "engine/formats/tiled.hpp"

namespace wayfare {
namespace {

[[noreturn]] void refuse_layer(const Source& source, const TiledChunk& chunk,
                               std::string_view cause) {
    source.fail(fmt::format("layer {} {}", in_quotes(chunk.layer), cause));
}

std::string decode_base64(const Source& source, const TiledChunk& chunk) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    unsigned pending = 0;
    int pending_bits = 0;
    for (const char letter : chunk.text) {
        const std::size_t digit = digits.find(letter);
        if (digit == std::string_view::npos) {
            if (letter == '=' || trimmed({&letter, 1}).empty()) continue;
            refuse_layer(source, chunk, "is not valid base64");
        }
        pending = pending << 6 | digit;
        pending_bits += 6;
        if (pending_bits >= 8) bytes += static_cast<char>(pending >> (pending_bits -= 8));
    }
    return bytes;
}

std::vector<std::uint32_t> ids_from_base64(const Source& source, const TiledChunk& chunk) {
    std::string bytes = decode_base64(source, chunk);
    const std::size_t size = chunk.area.area() * sizeof(std::uint32_t);
    if (chunk.compression == "zlib" || chunk.compression == "gzip") {
        bytes = unpack_zlib_or_gzip(source, bytes, size);
    } else if (chunk.compression == "zstd") {
        bytes = unpack_zstd(source, bytes, size);
    } else if (!chunk.compression.empty()) {
        refuse_layer(source, chunk,
                     fmt::format("has the compression {}. Use zlib, gzip, zstd or none",
                                 in_quotes(chunk.compression)));
    }
    std::vector<std::uint32_t> ids(bytes.size() / sizeof(std::uint32_t));
    std::string_view rest = bytes;
    for (std::uint32_t& id : ids) id = take_little_endian<std::uint32_t>(rest);
    return ids;
}

std::vector<std::uint32_t> ids_from_csv(const Source& source, const TiledChunk& chunk) {
    std::vector<std::uint32_t> ids;
    for (std::string_view rest = trimmed(chunk.text); !rest.empty();) {
        const std::string_view cell = rest.substr(0, rest.find(','));
        rest.remove_prefix(std::min(cell.size() + 1, rest.size()));
        const auto id = parse_whole_number(trimmed(cell));
        if (!id || !std::in_range<std::uint32_t>(*id)) {
            refuse_layer(
                source, chunk,
                fmt::format("holds {}, which is no tile's number", in_quotes(trimmed(cell))));
        }
        ids.push_back(static_cast<std::uint32_t>(*id));
    }
    return ids;
}

}  // namespace

std::vector<std::uint32_t> tile_ids_of(const Source& source, const TiledChunk& chunk) {
    std::vector<std::uint32_t> ids = chunk.ids;
    if (chunk.encoding == "base64") {
        ids = ids_from_base64(source, chunk);
    } else if (chunk.encoding == "csv") {
        ids = ids_from_csv(source, chunk);
    } else if (!chunk.encoding.empty()) {
        refuse_layer(
            source, chunk,
            fmt::format("has the encoding {}. Use csv or base64", in_quotes(chunk.encoding)));
    }
    if (std::ssize(ids) != chunk.area.area()) {
        refuse_layer(source, chunk,
                     fmt::format("has {} tiles, but its size is {} x {}", ids.size(),
                                 chunk.area.width, chunk.area.height));
    }
    constexpr std::uint32_t flips = 0xF000'0000;
    for (std::uint32_t& id : ids) id &= ~flips;
    return ids;
}

}  // namespace wayfare
