#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "engine/formats/source.hpp"

namespace wayfare {

/// These give exactly `size` bytes, which the map's header has announced, or fail at `place`.
/// They never take more memory than that, whatever `packed` would grow to.
std::string unpack_zstd(const Source& place, std::string_view packed, std::uint64_t size);
std::string unpack_zlib_or_gzip(const Source& place, std::string_view packed, std::uint64_t size);

/// Fails at `place` as soon as zlib data, given in pieces, would unpack to more than `size` bytes.
/// It keeps nothing, and leaves damage for the real reader to find.
void check_zlib_size(const Source& place, std::span<const std::string_view> pieces,
                     std::size_t size);

std::string pack_zstd(std::string_view bytes);
std::string pack_zlib_or_gzip(std::string_view bytes, bool gzip);

}  // namespace wayfare
