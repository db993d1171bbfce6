#include "pathing/stage/envelope.hpp"

#include <numeric>
#include <utility>

#include "pathing/grid/stored_grid.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr std::size_t word_size = 8;

template <std::size_t... place>
std::uint64_t word_at(const char* bytes, std::index_sequence<place...> /*places*/) {
    return ((std::uint64_t{static_cast<unsigned char>(bytes[place])} << 8 * place) | ...);
}

std::uint64_t mixed(std::uint64_t sum, std::uint64_t word) {
    return (std::rotl(sum, 29) ^ word) * 0x9e3779b97f4a7c15;
}

/// Four sums take a word each in turn, which a snapshot's megabytes need. The end is padded with
/// zeros.
std::string checksum_of(std::string_view bytes) {
    std::array<std::uint64_t, 4> sums{bytes.size()};
    const auto add = [&](const char* words) {
        for (std::size_t lane = 0; lane < sums.size(); ++lane)
            sums[lane] = mixed(sums[lane], word_at(words + lane * word_size,
                                                   std::make_index_sequence<word_size>()));
    };
    for (; bytes.size() >= sizeof sums; bytes.remove_prefix(sizeof sums)) add(bytes.data());
    add(std::string(bytes).append(sizeof sums, '\0').data());
    std::uint64_t sum = std::accumulate(sums.begin(), sums.end(), std::uint64_t{0}, mixed);
    std::string text(word_size, '\0');
    for (char& byte : text) byte = static_cast<char>(std::exchange(sum, sum >> 8));
    return text;
}

}  // namespace

Archive envelope_for(std::string_view noun) {
    Archive io;
    io.saved().append("wayfare ").append(noun).append(" " + std::to_string(newest_version) + "\n");
    return io;
}

std::string seal(std::string bytes) {
    bytes += checksum_of(bytes);
    return bytes;
}

Unsealed unseal(std::string_view bytes, const std::string& noun) {
    const std::string signature = "wayfare " + noun + " ";
    const std::size_t head = signature.size() + 2;
    if (!bytes.starts_with(signature) || bytes.size() < head + word_size)
        return {{}, "this is not a Wayfare " + noun};
    const int version = bytes[head - 2] - '0';
    if (version < 1 || version > newest_version || bytes[head - 1] != '\n')
        return {{},
                "this " + noun +
                    " is from a newer Wayfare, or its line ends were changed: update the library, "
                    "and read the file as binary"};
    const std::string_view checked = bytes.substr(0, bytes.size() - word_size);
    if (!bytes.ends_with(checksum_of(checked)))
        return {{}, "this " + noun + " is truncated or damaged"};
    return {checked.substr(head), std::nullopt, version};
}

}  // namespace wayfare::pathing::detail
