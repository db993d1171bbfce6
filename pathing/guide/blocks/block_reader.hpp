#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "pathing/guide/blocks/blocks.hpp"
#include "pathing/guide/blocks/field.hpp"

namespace wayfare::pathing::detail {

/// A cost for each node of a block, by place. Each is a Distance, or far_in<Wide>.
using NodeCosts = std::array<Wide, block_nodes>;

/// One end of a trip: the costs between it and the nodes of its block.
struct TripEnd {
    int block = 0;
    NodeCosts costs;

    struct Port {
        Point tile;
        Wide cost;
    };
    std::vector<Port> ports;  ///< Those that it is joined to.

    void archive(auto& io, const BlockLayout& layout) {
        io.index(block, layout.count());
        io.whole_numbers(costs, far_in<Wide>);
        io.each(ports, [&](Port& port) {
            io.tile(port.tile, layout.map());
            io.whole_numbers({&port.cost, 1}, far_in<Wide>);
        });
    }
};

/// Answers questions about the inside of a block, on the grid as it is now: from what Blocks keep
/// where that is current, and otherwise by sweeping the tiles. So a search by blocks is exact
/// whether they are built, behind the grid or not there at all.
class BlockReader {
public:
    explicit BlockReader(const Grid& grid) : grid_(grid) {}

    /// Must be called first, and again whenever the grid or the blocks may have changed. `blocks`
    /// may be null.
    void look_at(const Blocks* blocks);

    const Grid& grid() const { return grid_; }
    const BlockLayout& layout() const { return layout_; }
    /// What is kept for a block, which is empty unless it is current.
    const Block& current(int block) const {
        static const Block empty;
        return blocks_ == nullptr || (!edited_.empty() && edited_[block]) ? empty
                                                                          : (*blocks_)[block];
    }

    /// The costs from `tiles`, which lie in `block`, to its nodes; or backward, to the nearest
    /// tile.
    TripEnd end_at(int block, std::span<const Point> tiles, Way way, WorkMeter& meter);
    /// After end_at(), the cost for any tile of that block.
    Wide cost_at(Point tile) const;

    /// Appends a best way inside `block` from the last tile of `path` to `to`, if there is any way.
    /// It stops looking at one that costs no more than `expected`.
    bool append_leg(int block, Point to, Wide expected, std::vector<Point>& path, WorkMeter& meter);

    /// For a caller's own sweeps: a block's ground, and cleared fields over it.
    const BlockGround& load(int block, Way way, WorkMeter& meter);
    BlockField<Narrow>& narrow_field() { return narrow_; }
    BlockField<Wide>& wide_field() { return wide_; }

private:
    bool append_plain_leg(Point to, Wide expected, std::vector<Point>& path) const;

    const Grid& grid_;
    BlockLayout layout_;
    const Blocks* blocks_ = nullptr;
    std::vector<bool> edited_;  // Since the blocks last looked; empty if none is.
    const Grid* edited_grid_ = nullptr;
    Version edited_since_ = 0;
    Version edited_until_ = 0;

    BlockGround ground_;
    BlockField<Narrow> narrow_{ground_};
    BlockField<Wide> wide_{ground_};
    Point corner_;
    bool end_is_wide_ = false;
};

}  // namespace wayfare::pathing::detail
