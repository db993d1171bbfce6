#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <vector>

#include <map>

#include "pathing/grid/change_log.hpp"
#include "pathing/grid/tiles.hpp"
#include "pathing/grid/zeroed_array.hpp"

namespace wayfare::pathing::detail {

/// One search's g, parent direction and closed flag for every tile, in 8 bytes each.
///
/// Nothing is cleared between searches. Each search stores its nodes on top of a base that is
/// higher than anything stored before. Taking the base off an older node wraps round to a huge
/// number, so one comparison tells both "never reached" and "reached, but at a higher g".
class NodeStore {
public:
    /// A stored node with the base taken off.
    class Node {
    public:
        bool reached() const { return bits_ >> 63 == 0; }
        /// Whether `g` is lower than the node's, or it is not reached.
        bool improved_by(Distance g) const { return static_cast<std::uint64_t>(g) < bits_ >> 5; }

        bool is_closed_below(Distance g) const {
            return (closed() ? bits_ >> 5 : ~std::uint64_t{0}) < static_cast<std::uint64_t>(g);
        }

        // These mean something only if it is reached().
        Distance g() const { return static_cast<Distance>(bits_ >> 5); }
        bool closed() const { return (bits_ & closed_bit) != 0; }
        /// The direction of the step from its parent.
        int direction() const { return static_cast<int>(bits_ & 15); }

    private:
        friend class NodeStore;
        explicit Node(std::uint64_t bits) : bits_(bits) {}
        std::uint64_t bits_;
    };

    /// Reads and writes the nodes of the search under way. It is a small value, so that an inner
    /// loop can keep it in registers.
    class View {
    public:
        Node operator[](Index index) const { return Node(nodes_[index] - base_); }

        /// Stores an open node. `g` must have been given to NodeStore::allow().
        void open(Index index, Distance g, int direction) const {
            nodes_[index] = base_ + (static_cast<std::uint64_t>(g) << 5) + direction;
        }
        void close(Index index) const { nodes_[index] |= closed_bit; }

    private:
        friend class NodeStore;
        View(std::uint64_t* nodes, std::uint64_t base) : nodes_(nodes), base_(base) {}
        std::uint64_t* nodes_;
        std::uint64_t base_;
    };

    /// Forgets every node, in constant time. The memory is taken on first use, and the system
    /// supplies only the pages that searches touch.
    void reset(std::size_t nodes);

    /// Declares that the search has stored, or will store, a g as high as this. It must be called
    /// before the next reset().
    void allow(Distance g) { highest_ = std::max(highest_, g); }

    View view() const { return {nodes_.data(), base_}; }

    /// Stores an open node that is reached by a hop from `parent`.
    void open_by_hop(Index index, Distance g, Point parent);

    /// The tile before one that has been reached, and is no root.
    Point parent_of(const Tiles& tiles, Point tile) const {
        const Index index = tiles.index_of(tile);
        if (!hopped_.empty()) [[unlikely]] {
            const auto hop = hopped_.find(index);
            if (hop != hopped_.end() && hop->second.g == view()[index].g())
                return hop->second.parent;
        }
        return tile - steps[view()[index].direction()];
    }

    /// Appends the tiles from `end` back to `root`, both included. Where the parents do not lead
    /// there, as in a forged snapshot, it leaves a gap.
    void trace_back(const Tiles& tiles, Point end, Point root, std::vector<Point>& path) const;

    /// Whether a tile is on the map and has been reached.
    bool has_reached(const Tiles& tiles, Point tile) const {
        return tiles.extent.contains(tile) && view()[tiles.index_of(tile)].reached();
    }

    /// The search under way, which was reset() for so many nodes. Loading refuses a g above `most`.
    void archive(Archive& io, std::size_t nodes, Distance most = highest_g);
    /// The same, but quicker, for one that has reached no node from `end` on.
    void archive_below(Archive& io, std::size_t nodes, std::size_t end);
    /// The same for one that has spread over the tiles from `root`.
    void archive_around(Archive& io, const Tiles& tiles, Point root);

private:
    static constexpr std::uint64_t closed_bit = 16;
    static constexpr Distance highest_g = Distance{1} << 56;

    /// It is outdated once the node has a lower g.
    struct Hopped {
        Point parent;
        Distance g;

        void archive(auto& io) { io(parent, g); }
    };

    void archive_among(Archive& io, std::size_t nodes, Distance most, std::size_t first,
                       std::size_t end);

    mutable ZeroedArray<std::uint64_t> nodes_;
    std::map<Index, Hopped> hopped_;
    std::uint64_t base_ = 0;
    Distance highest_ = 0;
    bool may_be_forged_ = false;  // If so, its nodes may lie anywhere.
};

}  // namespace wayfare::pathing::detail
