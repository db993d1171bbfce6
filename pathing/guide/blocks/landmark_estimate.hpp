#pragma once

#include <algorithm>
#include <vector>

#include "pathing/guide/blocks/block_trip.hpp"
#include "pathing/search/heuristic.hpp"

namespace wayfare::pathing::detail {

/// The landmarks heuristic, as an estimate for BestFirst.
///
/// Landmarks know only the blocks' sides. A route from a tile either ends inside its block or
/// passes a side or a port, so one sweep inwards from their bounds and the goals gives a bound for
/// every tile. That is done for each block when the search first comes to it.
class LandmarkEstimate {
public:
    explicit LandmarkEstimate(Heuristic heuristic) : distance_(heuristic) {}

    /// From the next aim() on, uses a trip that is prepared, or with null only the distance.
    void consult(BlockTrip* trip) { trip_ = trip; }

    void aim(const Grid& grid, Point from, std::span<const Point> goals);
    bool overestimates() const { return distance_.overestimates(); }
    Work price() const { return trip_ != nullptr ? 1 : distance_.price(); }
    /// Landmarks leave many tiles with nearly the same f, which wide buckets would keep reopening.
    int buckets_per_step() const { return trip_ != nullptr ? 64 : 4; }
    /// The work of the sweeps since the last call.
    Work take_work() { return std::exchange(meter_, WorkMeter()).spent(); }

    Distance operator()(Point tile, Index index) {
        if (trip_ == nullptr) return distance_(tile, index);
        const Line column = columns_[tile.x];
        const Line row = rows_[flattened(tile).y];
        const int block =
            row.block + column.block +
            static_cast<int>(static_cast<unsigned>(tile.y) / level_pitch) * blocks_per_level_;
        if (slots_[block] == no_slot) [[unlikely]]
            sweep(block);
        const Bounds& bounds = bounds_[slots_[block]];
        const Distance bound =
            bounds.base + bounds.unit * bounds.above_base[row.tile + column.tile];
        return knights_ ? std::max(distance_(tile, index), bound) : bound;
    }

    /// After consult().
    void archive(Archive& io);

private:
    static constexpr int no_slot = -1;

    /// What a column or row of the map adds to the number of a block, and of a tile in it.
    struct Line {
        int block;
        int tile;
    };
    struct Bounds {
        int block;
        Distance base;
        Distance unit;
        std::array<Narrow, std::size_t{block_side} * block_side> above_base;
    };

    void lay_out(const Grid& grid);
    void sweep(int block);

    DistanceEstimate distance_;
    BlockTrip* trip_ = nullptr;
    bool knights_ = false;
    int blocks_per_level_ = 0;
    std::vector<Line> columns_;
    std::vector<Line> rows_;
    std::vector<int> slots_;  // By block: its place in bounds_.
    std::vector<Bounds> bounds_;
    WorkMeter meter_;
};

}  // namespace wayfare::pathing::detail
