#pragma once

#include <cstdint>
#include <vector>

#include "engine/sim/simulation.hpp"

namespace wayfare {

/// Where all agents are, counted in square cells, at a cost for each frame that does not grow with
/// their number. It looks at a share of them in turn, so in a huge crowd it is a moment behind.
class Census {
public:
    static constexpr std::size_t agents_a_frame = 20'000;

    /// Looks at the next agents, and at any that are new. `revision` must rise with every command.
    void update(const Simulation& simulation, std::uint64_t revision);
    /// Whether it has looked at every agent since they last moved.
    bool is_current() const { return unseen_ == 0; }
    /// Each agent's tile when it was last looked at, by its index.
    const std::vector<Point>& tiles() const { return tiles_; }

    /// Counts the agents of one level, in cells of 2 to the power of `shift` tiles. Changing either
    /// costs a pass over all agents.
    void count_in_cells(Rect map, int level, int shift);
    int in_cell_of(Point tile) const { return counts_[cell_of(tile)]; }

private:
    std::size_t cell_of(Point tile) const {
        return ((tile.y - map_.y) >> shift_) * columns_ + (tile.x >> shift_);
    }
    void count(Point tile, int change) {
        if (map_.contains(tile)) counts_[cell_of(tile)] += change;
    }

    std::vector<Point> tiles_;
    std::size_t next_ = 0;
    std::size_t unseen_ = 0;
    std::pair<std::int64_t, std::uint64_t> moment_;

    Rect map_;  // The level that is counted.
    int shift_ = 0;
    std::size_t columns_ = 0;
    std::vector<int> counts_;
};

}  // namespace wayfare
