#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "pathing/grid/passages.hpp"

namespace wayfare::pathing::detail {

/// Finds the doors near an area without looking at them all.
///
/// The map is cut into narrow bands of columns, and of rows, and each band has a bit for every door
/// that touches it. A door near an area has its bit in both a column band and a row band of it.
class DoorIndex {
public:
    DoorIndex() = default;
    DoorIndex(std::span<const Door> doors, Extent map);

    /// Calls `visit` with the index of each door that may overlap `area` as seen from above, in
    /// order. `area` is given as if it lay on level 0.
    template <typename Visit>
    void for_each_near(Rect area, Visit visit) const {
        const Doors near = doors_near(area);
        for (std::size_t word = 0; word < near.size(); ++word) {
            for (std::uint64_t left = near[word]; left != 0; left &= left - 1)
                visit(word * 64 + std::countr_zero(left));
        }
    }

private:
    using Doors = std::array<std::uint64_t, max_doors / 64>;

    Doors doors_near(Rect area) const;

    std::vector<Doors> columns_;
    std::vector<Doors> rows_;
};

}  // namespace wayfare::pathing::detail
