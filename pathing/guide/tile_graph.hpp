#pragma once

#include <bit>
#include <optional>
#include <utility>

#include "pathing/guide/landmark_repair.hpp"

namespace wayfare::pathing::detail {

/// A grid's tiles and steps, as a graph for Landmarks. Each step's cost is rounded down to a
/// coarser unit, so that distances fit 32 bits and are still lower bounds.
class TileGraph {
public:
    /// The Effort of visiting a node and its edges.
    static constexpr Work price = 12;

    explicit TileGraph(const Grid& grid) : grid_(grid), tiles_(grid.tiles()) {}

    std::size_t size() const { return static_cast<std::size_t>(grid_.bounds().area()); }
    std::size_t row_of(Point tile) const { return tile.y * tiles_.width + tile.x; }
    std::size_t row_of(Node node) const { return row_of(unpack(node)); }

    /// The places whose edges an edit may have changed, and the node at such a place.
    Rect stirred_by(Rect area) const { return detail::stirred_by(area, grid_); }
    static Node node_at(Point place) { return pack(place); }
    static std::optional<Node> node_near(Point tile) { return pack(tile); }

    /// Whether distances from before a change may overestimate after it.
    static bool spoils_bounds(const Change& change) { return change.cheaper; }

    /// Chooses the unit, and returns whether it changed. A usual step is thousands of units and
    /// the cheapest possible at least one.
    bool rescale(Cost usual) {
        const int shift = usual.hundredths() < 20 ? 5 : (usual.hundredths() < 3000 ? 9 : 14);
        return std::exchange(shift_, shift) != shift;
    }
    /// A unit is 2 to this power Distances.
    int shift() const { return shift_; }

    Distance bucket_width() const {
        return std::max<Distance>(1, 2 * straight_unit * grid_.cheapest().hundredths() >> shift_);
    }

    /// Calls `visit` with each neighbour and the cost to it, which is at least 1.
    template <typename Visit>
    void for_each_edge(Node node, Visit visit) const {
        const Index index = tiles_.index_of(unpack(node));
        const unsigned moves = tiles_.all_moves(index);
#pragma GCC unroll 8
        for (int d = 0; d < 8; ++d) {
            if ((moves >> d & 1U) == 0) continue;
            visit(node + pack(steps[d]), tiles_.step_cost(index, d) >> shift_);
        }
        for (unsigned knights = moves >> 8 << 8; knights != 0; knights &= knights - 1) {
            const int d = std::countr_zero(knights);
            visit(node + pack(steps[d]), tiles_.step_cost(index, d) >> shift_);
        }
    }

private:
    const Grid& grid_;
    const Tiles& tiles_;
    int shift_ = 0;
};

}  // namespace wayfare::pathing::detail
