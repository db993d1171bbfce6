#include "engine/formats/compression.hpp"

#define ZLIB_CONST
#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <array>
#include <new>

namespace wayfare {
namespace {

[[noreturn]] void refuse_overflow(const Source& place, std::size_t size) {
    place.fail(fmt::format(
        "the compressed data unpacks past the limit of {} bytes that the map's size allows", size));
}

[[noreturn]] void refuse_damage(const Source& place) {
    place.fail("the compressed data is damaged, or too short for the map's size");
}

/// A header may announce more than a 32-bit program can count.
std::string room_for(std::uint64_t size) {
    std::string bytes;
    if (size > bytes.max_size()) throw std::bad_alloc();
    bytes.resize(size);
    return bytes;
}

}  // namespace

std::string unpack_zstd(const Source& place, std::string_view packed, std::uint64_t size) {
    // No block is shorter than 4 bytes, so a few bytes cannot claim a huge map's memory.
    if (size / ZSTD_BLOCKSIZE_MAX > packed.size() / 4) refuse_damage(place);
    std::string bytes = room_for(size);
    const std::size_t unpacked = ZSTD_decompress(bytes.data(), size, packed.data(), packed.size());
    if (ZSTD_getErrorCode(unpacked) == ZSTD_error_dstSize_tooSmall) refuse_overflow(place, size);
    if (unpacked != size) refuse_damage(place);
    return bytes;
}

std::string unpack_zlib_or_gzip(const Source& place, std::string_view packed, std::uint64_t size) {
    constexpr std::size_t best_ratio = 1032;
    if (size / best_ratio > packed.size()) refuse_damage(place);
    std::string bytes = room_for(size + 1);
    z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.data()),
                    .avail_in = static_cast<uInt>(packed.size()),
                    .next_out = reinterpret_cast<Bytef*>(bytes.data()),
                    .avail_out = static_cast<uInt>(bytes.size())};
    constexpr int either_header = 32;
    if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) throw std::bad_alloc();
    const int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (stream.total_out > size) refuse_overflow(place, size);
    if (status != Z_STREAM_END || stream.total_out != size) refuse_damage(place);
    bytes.pop_back();
    return bytes;
}

void check_zlib_size(const Source& place, std::span<const std::string_view> pieces,
                     std::size_t size) {
    std::array<Bytef, 1 << 15> scratch;
    z_stream stream{};
    if (inflateInit(&stream) != Z_OK) throw std::bad_alloc();
    for (const std::string_view piece : pieces) {
        stream.next_in = reinterpret_cast<const Bytef*>(piece.data());
        stream.avail_in = static_cast<uInt>(piece.size());
        do {
            stream.next_out = scratch.data();
            stream.avail_out = scratch.size();
        } while (stream.total_out <= size && inflate(&stream, Z_NO_FLUSH) == Z_OK);
    }
    inflateEnd(&stream);
    if (stream.total_out > size) refuse_overflow(place, size);
}

std::string pack_zlib_or_gzip(std::string_view bytes, bool gzip) {
    constexpr int gzip_header = 16;
    constexpr int usual_memory_level = 8;
    z_stream stream{.next_in = reinterpret_cast<const Bytef*>(bytes.data()),
                    .avail_in = static_cast<uInt>(bytes.size())};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED,
                     MAX_WBITS + (gzip ? gzip_header : 0), usual_memory_level,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
    std::string packed(deflateBound(&stream, stream.avail_in), '\0');
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    packed.resize(stream.total_out);
    return packed;
}

std::string pack_zstd(std::string_view bytes) {
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size = ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(),
                                           ZSTD_CLEVEL_DEFAULT);
    if (ZSTD_isError(size) != 0) throw std::bad_alloc();  // With room enough, nothing else fails.
    packed.resize(size);
    return packed;
}

}  // namespace wayfare
