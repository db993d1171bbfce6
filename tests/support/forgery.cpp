#include "tests/support/forgery.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "pathing/grid/archive.hpp"

namespace wayfare::support {

std::string with_forged_numbers(Dice& dice, std::string bytes, std::size_t first) {
    const auto any_place = [&] {
        return static_cast<std::size_t>(
            dice.roll(static_cast<int>(first), static_cast<int>(bytes.size()) - 1));
    };
    for (int changes = std::max(1, dice.roll(-2, 3)); changes > 0; --changes) {
        std::size_t place = any_place();
        if (dice.roll(0, 4) == 0) {
            bytes[place] = static_cast<char>(bytes[place] ^ 1 << dice.roll(0, 7));
            continue;
        }
        // The top bit of a byte says that the number goes on.
        while (place > first && (bytes[place - 1] & 128) != 0) --place;
        pathing::detail::Archive reader(std::string_view(bytes).substr(place));
        const auto old = reader.pass(std::uint64_t{});
        if (reader.failed()) continue;
        const std::uint64_t power = std::uint64_t{1} << dice.roll(0, 63);
        const std::array<std::uint64_t, 10> choices{
            0,
            1,
            old + 1,
            old - 1,
            old + 2,
            old - 2,
            old ^ power,
            power - 1,
            static_cast<std::uint64_t>(dice.roll(0, 127)),
            pathing::detail::Archive(std::string_view(bytes).substr(any_place())).pass(old)};
        pathing::detail::Archive writer;
        writer.pass(choices.at(dice.roll(0, 9)));
        bytes.replace(place, bytes.size() - reader.rest().size() - place, writer.saved());
    }
    return bytes;
}

}  // namespace wayfare::support
