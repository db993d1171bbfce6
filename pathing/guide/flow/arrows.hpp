#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <optional>

#include "pathing/grid/grid.hpp"
#include "pathing/search/open_buckets.hpp"
#include "pathing/search/processor.hpp"

namespace wayfare::pathing::detail {

/// A reverse Dijkstra search: for each tile an arrow towards the goal and the cost of following
/// it, its label. The arrow and the tile's state share one byte, which is all that a walker reads.
///
/// Only a window of those bytes means anything. It is cleared as the search grows into it, so
/// making or restarting a search takes no time by the size of the map.
class Arrows {
public:
    static constexpr unsigned direction_bits = 15;
    static constexpr unsigned known = 16;  ///< The tile has a label, and an arrow unless a root.
    static constexpr unsigned stale = 32;  ///< Its label may be too low, and any other replaces it.
    static constexpr unsigned queued = 64;  ///< It waits to be expanded.
    static constexpr unsigned root = 128;   ///< It is a goal.

    static constexpr std::size_t bytes_per_tile = 1 + sizeof(Distance);

    explicit Arrows(const Grid& grid);

    /// Forgets every tile, and empties the queue.
    void clear();
    /// Readies the empty queue for labels of any size.
    void rewind_queue();
    void add_goal(Index index);

    const Tiles& tiles() const { return grid_.tiles(); }
    unsigned state(Index index) const {
        return index >= first_ && index < end_ ? states_[index] : 0;
    }
    void expect(Index index) const { prefetch(states_.get(), index); }
    bool has_arrow(Index index) const { return (state(index) & (known | root)) == known; }
    bool is_fresh(Index index) const { return (state(index) & (known | stale)) == known; }

    // These are for known tiles.
    int direction(Index index) const { return static_cast<int>(states_[index] & direction_bits); }
    Distance label(Index index) const { return labels_[index]; }
    void mark_stale(Index index) { states_[index] = (states_[index] | stale) & ~queued; }
    void forget(Index index) { states_[index] = 0; }

    /// Whether a tile's arrow is a legal step on the grid as it is now.
    bool is_legal(Index index) const {
        const int d = direction(index);
        return ((d < 8 ? tiles().moves[index] : tiles().all_moves(index)) >> d & 1U) != 0;
    }

    /// Whether expanding a known tile would give any neighbour a new label.
    bool improves_a_neighbour(Index index) const;

    void enqueue(Index index) {
        if ((states_[index] & queued) != 0) return;
        states_[index] |= queued;
        queue_.push(labels_[index], 0, index);
    }

    /// Takes a tile off the queue. Its label is final unless the grid has been edited.
    std::optional<Index> dequeue() {
        while (!queue_.empty()) {
            const auto index = static_cast<Index>(queue_.pop());
            if ((states_[index] & queued) == 0) continue;
            states_[index] &= ~queued;
            return index;
        }
        return std::nullopt;
    }

    /// Points at `index` the neighbours that gain by it, and calls `improved` with each.
    template <typename Improved>
    void expand(Index index, Improved improved) {
        cover(index);
        const Tiles& map = tiles();
        std::uint8_t* const states = states_.get();
        Distance* const labels = labels_.get();
        const Distance here = labels[index];
        for (unsigned moves = map.all_moves(index); moves != 0; moves &= moves - 1) {
            const int d = std::countr_zero(moves);
            const Index next = index + map.offsets[d];
            const Distance label = here + map.step_cost(index, d);
            if ((states[next] & (known | stale)) == known && labels[next] <= label) continue;
            labels[next] = label;
            states[next] = known | queued | (d ^ 1);
            queue_.push(label, 0, next);
            improved(next);
        }
    }

private:
    /// Brings a tile and all its neighbours into the window.
    void cover(Index index) {
        const Index reach = Tiles::border * (tiles().stride + 1);
        if (index - reach < first_ || index + reach >= end_)
            widen(index - reach, index + reach + 1);
    }
    void widen(Index first, Index end);

    const Grid& grid_;
    std::unique_ptr<std::uint8_t[]> states_;
    std::unique_ptr<Distance[]> labels_;
    std::size_t size_ = 0;
    Index first_ = 0;
    Index end_ = 0;
    OpenBuckets queue_;
};

}  // namespace wayfare::pathing::detail
