#pragma once

#include <bit>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "pathing/grid/grid.hpp"
#include "pathing/grid/pages.hpp"
#include "pathing/grid/tiles.hpp"
#include "pathing/search/open_buckets.hpp"
#include "pathing/search/processor.hpp"

namespace wayfare::pathing::detail {

/// A reverse Dijkstra search: for each tile a direction towards the goal and the cost of following
/// it, its label. The direction and the tile's state share one byte, which is all that a walker
/// reads.
///
/// Of equally good steps a direction takes the highest direction. So a walker makes all its
/// slanting steps and then all its straight ones, and does not zig-zag.
///
/// Only a window of those bytes means anything. It is cleared as the search grows into it, so
/// making or restarting a search takes no time by the size of the map.
class FlowDirections {
public:
    static constexpr unsigned direction_bits = 15;
    static constexpr unsigned known = 16;  ///< The tile has a label, and a direction unless a root.
    static constexpr unsigned stale = 32;  ///< Its label may be too low, and any other replaces it.
    static constexpr unsigned queued = 64;  ///< It waits to be expanded.
    static constexpr unsigned root = 128;   ///< It is a goal.

    /// Its way goes on by a hop, which is kept aside. To a walker's first look it is like a goal.
    static constexpr unsigned by_hop = root | 1;
    static constexpr std::size_t bytes_per_tile = 1 + sizeof(Distance);

    explicit FlowDirections(const Grid& grid);

    /// Forgets every tile, and empties the queue.
    void clear();
    /// Readies the empty queue for labels of any size. In a bucket no wider than the cheapest move,
    /// no tile can improve another. In a wider one it may, and is then queued again.
    void rewind_queue(Distance bucket_width);
    void add_goal(Index index);
    /// Must be called before each slice of work. States are small, so they are touched as a whole.
    void begin_slice() { states_.touch(first_, end_); }

    const Tiles& tiles() const { return grid_.tiles(); }
    unsigned state(Index index) const {
        return index >= first_ && index < end_ ? states_[index] : 0;
    }
    void expect(Index index) const { prefetch(states_.data(), index); }
    bool has_hop(Index index) const { return (state(index) & by_hop) == by_hop; }
    bool has_step(Index index) const { return (state(index) & (known | root)) == known; }
    bool is_goal(Index index) const { return (state(index) & (by_hop | stale)) == root; }
    bool is_fresh(Index index) const { return (state(index) & (known | stale)) == known; }

    // These are for known tiles.
    int direction(Index index) const { return static_cast<int>(states_[index] & direction_bits); }
    Distance label(Index index) const { return labels_[index]; }
    void mark_stale(Index index) { states_[index] = (states_[index] | stale) & ~queued; }
    void forget(Index index) { states_[index] = 0; }

    /// Where a tile's direction leads, though an edit may have closed that way since.
    std::optional<Point> next(Point tile) const {
        const Index index = tiles().index_of(tile);
        if (has_step(index)) return tile + steps[direction(index)];
        return has_hop(index) ? std::optional(hops_.at(index)) : std::nullopt;
    }

    /// By index, where the tiles lead that have had a hop.
    const std::map<Index, Point>& hops() const { return hops_; }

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
            fetch_round(static_cast<Index>(queue_.peek(1)));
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
        std::uint8_t* const states = states_.data();
        const Distance* const labels = labels_.data();
        const Distance here = labels[index];
        for (unsigned moves = map.all_moves_into(index); moves != 0; moves &= moves - 1) {
            const int d = std::countr_zero(moves);
            const Index next = index + map.offsets[d];
            const Distance label = here + map.step_cost(index, d);
            if ((states[next] & (known | stale)) == known && labels[next] <= label) {
                const unsigned turned = (states[next] & ~direction_bits) | (d ^ 1);
                const bool ties = labels[next] == label && states[next] < root;
                states[next] = std::max<unsigned>(states[next], ties ? turned : 0);
                continue;
            }
            labels_.touch(next) = label;
            states[next] = known | queued | (d ^ 1);
            queue_.push(label, 0, next);
            improved(next);
        }
        if (!map.is_port(index)) [[likely]]
            return;
        for (const Hop& hop : map.hops.at(map.point_of(index), Way::backward)) {
            if (lower_by_hop(hop, here)) improved(map.index_of(hop.to));
        }
    }

    /// No queued tile has a lower label, unless the grid has been edited.
    Distance frontier() const { return queue_.floor(); }

    /// Brings a tile and all its neighbours into the window.
    void cover(Index index) {
        const Index reach = Tiles::border * (tiles().stride + 1);
        if (index - reach < first_ || index + reach >= end_)
            widen(index - reach, index + reach + 1);
    }
    // By index, for FlowSweeps. Only what is in the window may be used.
    std::uint8_t* states() { return states_.data(); }
    const Distance* labels() const { return labels_.data(); }
    Distance* labels_to_write(Index first, int length) {
        return labels_.touch(first, first + length).data();
    }
    void expect_row(Index first, int length) const {
        for (const Index index : {first, first + length - 1}) prefetch(states_.data(), index);
        for (int x = 0; x <= length; x += 8) prefetch(labels_.data(), first + x);
    }

    /// After loading, ask leads_downhill() too.
    void archive(Archive& io);
    /// Whether no direction leads in a circle, nor can come to: see FlowRepair for why. `unmarked`
    /// is null if the marking is complete, and otherwise lists in order the stale tiles that fresh
    /// ones may still step to.
    bool leads_downhill(const std::vector<Index>* unmarked = nullptr) const;

private:
    /// A flood's front is too long to stay in the cache from one ring to the next.
    void fetch_round(Index index) const {
        const Tiles& map = tiles();
        for (const Index row : {index - map.stride, index, index + map.stride}) {
            prefetch(states_.data(), row);
            prefetch(labels_.data(), row);
            prefetch(&map.costs[0], row);
        }
        prefetch(&map.moves[0], index);
    }

    bool stays_on_the_map() const;
    bool lower_by_hop(const Hop& back, Distance label);

    void widen(Index first, Index end);

    const Grid& grid_;
    PagedArray<std::uint8_t> states_;
    PagedArray<Distance> labels_;
    std::size_t size_ = 0;
    Index first_ = 0;
    Index end_ = 0;
    OpenBuckets queue_;
    std::map<Index, Point> hops_;
};

}  // namespace wayfare::pathing::detail
