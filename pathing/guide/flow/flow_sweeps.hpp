#pragma once

#include <cstdint>
#include <vector>

#include "pathing/grid/tiling.hpp"
#include "pathing/guide/blocks/layout.hpp"
#include "pathing/guide/flow/flow_directions.hpp"
#include "pathing/search/work_meter.hpp"

namespace wayfare::pathing::detail {

/// Speeds up a flood by expanding a whole square of tiles at once, with a block's sweeps.
///
/// A sweep lowers every label in the square and in the ring of tiles round it, and queues those of
/// the ring. It runs ahead of the queue's order, so a better way may come later and lower them
/// again. It takes as long as some hundred tiles do one by one. So a square is swept only once the
/// flood has spent a while in it, and seldom again if that gained little, as in a maze.
class FlowSweeps {
public:
    /// Begins a flood. One that repairs a field often keeps to a narrow strip.
    void reset(const Tiles& tiles, bool repairs);

    /// Is told of each tile that the flood expands, and may sweep its square.
    void follow(Index index, FlowDirections& directions, WorkMeter& meter) {
        if (waits_.empty()) return;
        const int square = squares_.at(directions.tiles().point_of(index));
        if (waits_[square]-- == 0) waits_[square] = sweep(square, directions, meter);
    }

    /// After reset().
    void archive(Archive& io);

private:
    static constexpr int span = block_side - 2;

    std::uint8_t sweep(int square, FlowDirections& directions, WorkMeter& meter) const;

    Tiling<span> squares_;
    // By square: how many more tiles are expanded before it is swept. Empty where none can be.
    std::vector<std::uint8_t> waits_;
};

}  // namespace wayfare::pathing::detail
