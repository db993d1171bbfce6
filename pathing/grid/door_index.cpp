#include "pathing/grid/door_index.hpp"

#include <algorithm>

namespace wayfare::pathing::detail {
namespace {

constexpr int band_tiles = 8;

/// The bands that hold any of so many columns or rows.
template <typename Band>
std::span<Band> bands_of(std::span<Band> bands, int first, int count) {
    const int end = std::clamp<int>((first + count + band_tiles - 1) / band_tiles, 0, bands.size());
    return bands.first(end).subspan(std::clamp(first / band_tiles, 0, end));
}

}  // namespace

DoorIndex::DoorIndex(std::span<const Door> doors, Extent map)
    : columns_(map.width / band_tiles + 1), rows_(map.height / band_tiles + 1) {
    for (std::size_t number = 0; number < doors.size(); ++number) {
        const Rect area = on_level(doors[number].area, 0);
        for (const std::span<Doors> bands : {bands_of<Doors>(columns_, area.x, area.width),
                                             bands_of<Doors>(rows_, area.y, area.height)}) {
            for (Doors& band : bands) band[number / 64] |= std::uint64_t{1} << number % 64;
        }
    }
}

DoorIndex::Doors DoorIndex::doors_near(Rect area) const {
    const auto any_in = [](std::span<const Doors> bands) {
        Doors any{};
        for (const Doors& band : bands) {
            for (std::size_t word = 0; word < any.size(); ++word) any[word] |= band[word];
        }
        return any;
    };
    Doors near = any_in(bands_of<const Doors>(columns_, area.x, area.width));
    const Doors in_rows = any_in(bands_of<const Doors>(rows_, area.y, area.height));
    for (std::size_t word = 0; word < near.size(); ++word) near[word] &= in_rows[word];
    return near;
}

}  // namespace wayfare::pathing::detail
