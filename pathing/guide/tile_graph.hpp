#pragma once

#include <array>
#include <bit>
#include <optional>

#include "pathing/guide/landmark_repair.hpp"
#include "pathing/search/steps.hpp"

namespace wayfare::pathing::detail {

/// The order of a map's tiles in a landmark table: down strips eight tiles wide. A tile's
/// neighbours above and below are then on the same page of memory, and in other sets of the cache.
class Strips {
public:
    static constexpr unsigned width = 8;

    Strips() = default;
    explicit Strips(Rect bounds)
        : per_strip_(width * bounds.height), count_((bounds.width - 1) / width + 1) {}

    std::size_t size() const { return std::size_t{per_strip_} * count_; }
    std::size_t row_of(Point tile) const {
        const auto x = static_cast<unsigned>(tile.x);
        return x / width * per_strip_ + tile.y * width + x % width;
    }

private:
    unsigned per_strip_ = 0;
    unsigned count_ = 0;
};

/// A grid's tiles and steps, as a graph for Landmarks. Each step's cost is rounded down to a
/// coarser unit, so that distances fit 32 bits and are still lower bounds.
class TileGraph {
public:
    /// The Effort of visiting a node and its edges.
    static constexpr Work price = 16;

    explicit TileGraph(const Grid& grid)
        : grid_(grid), tiles_(grid.tiles()), strips_(grid.bounds()) {}

    const Strips& strips() const { return strips_; }
    std::size_t size() const { return strips_.size(); }
    std::size_t row_of(Point tile) const { return strips_.row_of(tile); }
    std::size_t row_of(Node node) const { return row_of(unpack(node)); }

    /// The places whose edges an edit may have changed, and the node at such a place.
    Rect stirred_by(Rect area) const { return detail::stirred_by(area, grid_); }
    static Node node_at(Point place) { return pack(place); }
    static std::optional<Node> node_near(Point tile) { return pack(tile); }

    /// Whether distances from before a change may overestimate after it.
    static bool spoils_bounds(const Change& change) { return change.cheaper; }

    /// Chooses the unit for a map with this usual cost, and returns whether it changed.
    bool rescale(Cost usual);
    Distance unit() const { return unit_; }

    Distance bucket_width() const { return std::max<Distance>(1, cheapest_step(grid_) / unit_); }

    /// Calls `visit` with each neighbour and the cost to it, which is at least 1.
    template <typename Visit>
    void for_each_edge(Node node, Visit visit) const {
        const Index index = tiles_.index_of(unpack(node));
        const unsigned moves = tiles_.all_moves(index);
        const std::uint16_t* const cost = &tiles_.costs[index];
        const std::uint64_t diagonal =
            diagonal_rates_[static_cast<int>(tiles_.movement.diagonal_length)];
#pragma GCC unroll 8
        for (int d = 0; d < 8; ++d) {
            if ((moves >> d & 1U) == 0) continue;
            const std::uint64_t ends = cost[0] + cost[tiles_.offsets[d]];
            visit(node + pack(steps[d]),
                  static_cast<Distance>(ends * (d < 4 ? straight_rate_ : diagonal) >> 32));
        }
        for (unsigned knights = moves >> 8 << 8; knights != 0; knights &= knights - 1) {
            const int d = std::countr_zero(knights);
            visit(node + pack(steps[d]), tiles_.step_cost(index, d) / unit_);
        }
    }

private:
    const Grid& grid_;
    const Tiles& tiles_;
    Strips strips_;
    Distance unit_ = 0;
    // Units for each hundredth of a step's two tiles, times 2^32: a product in place of a division.
    std::uint64_t straight_rate_ = 0;
    std::array<std::uint64_t, 2> diagonal_rates_{};  // By DiagonalLength.
};

}  // namespace wayfare::pathing::detail
