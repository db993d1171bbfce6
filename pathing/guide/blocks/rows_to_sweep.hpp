#pragma once

#include <bit>
#include <cstdint>

#include "pathing/guide/blocks/layout.hpp"

namespace wayfare::pathing::detail {

/// The order of a sweep over a block: down the rows and up again, visiting only those beside a row
/// that has changed, until none changes. A row is lowered from the row before it, and then along
/// itself. That visits a tile more often than Dijkstra's search would, but needs no queue.
class RowsToSweep {
public:
    explicit RowsToSweep(bool downwards = true) : step_(downwards ? 1 : -1) {}

    void note_change(int row) {
        below_ |= std::uint32_t{2} << row;
        above_ |= std::uint32_t{1} << row >> 1;
    }

    /// The next row to lower, or -1. It is to be lowered from the row that lies step() before it.
    int next() {
        if ((below_ | above_) == 0) return -1;
        if ((step_ > 0 ? below_ : above_) == 0) step_ = -step_;
        std::uint32_t& rows = step_ > 0 ? below_ : above_;
        const int row =
            step_ > 0 ? std::countr_zero(rows) : block_side - 1 - std::countl_zero(rows);
        rows &= ~(std::uint32_t{1} << row);
        return row;
    }
    int step() const { return step_; }

    /// The directions that lead into a row from the one before it.
    static constexpr std::array<int, 3> directions(int step) {
        return step > 0 ? std::array{2, 4, 6} : std::array{3, 5, 7};
    }

private:
    // The rows that lie just below one that changed, and just above.
    std::uint32_t below_ = 0;
    std::uint32_t above_ = 0;
    int step_;
};

}  // namespace wayfare::pathing::detail
