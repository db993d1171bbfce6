#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "pathing/guide/blocks/block_reader.hpp"
#include "pathing/guide/blocks/port_nodes.hpp"
#include "pathing/search/observer.hpp"
#include "pathing/search/open_heap.hpp"

namespace wayfare::pathing::detail {

class SideEstimate;

/// A* over the nodes on the blocks' sides, a block at a time.
///
/// A node whose cost falls by way of one of its two blocks *waits* to be expanded in the other. The
/// open list holds blocks, by the lowest f that waits for each. Expanding a block takes all its
/// waiting nodes within a margin of that, and lowers the nodes of the block by their rows of its
/// matrix. So a node may be expanded too early, and then again: costs are exact once no f that
/// waits is below them, whatever the margin, and for any estimate that is never too high.
///
/// A node's *label* is its cost times 256, plus the place of the node that it was reached from.
/// One minimum of labels so keeps both. That leaves room for costs up to `highest_cost`.
class SideSearch {
public:
    static constexpr Distance highest_cost = (Distance{1} << 45) - 2;

    using Node = BlockNode;
    /// A node that is being expanded, by its place in the block.
    struct Source {
        Distance cost;
        int place;
    };

    explicit SideSearch(BlockReader& reader) : reader_(reader) {}

    /// Forgets every node, and begins another search. `estimate` and `observer` may be null.
    void reset(Way way, const SideEstimate* estimate, Distance margin, SearchObserver* observer);
    /// Costs that a search starts from and only lowers, in whole units. It lowers none by less than
    /// a unit, so their rounding does not spread.
    struct Known {
        const std::int32_t* values = nullptr;  ///< Those of side 0.
        std::size_t stride = 0;                ///< From one side's values to the next.
        Distance unit = 0;
        std::int32_t unknown = 0;
        bool is_exact = false;  ///< Whether every cost met so far is a whole number of units.

        Distance value_of(Distance cost) const { return (cost + unit - 1) / unit; }
    };
    /// After reset(), in place of any seed(): starts from known costs, which are too high only by
    /// way of the `cheapened` blocks.
    void start_from(const Known& known, std::span<const int> cheapened) {
        known_ = known;
        unsettled_.insert(unsettled_.end(), cheapened.begin(), cheapened.end());
    }
    const Known& known() const { return known_; }
    /// The sides that it has reached, in that order.
    int sides_reached() const { return static_cast<int>(used_); }
    int side_reached(int number) const { return sides_[number].number; }

    /// Must be called before each slice. A node leaves some ways to its neighbours, and an edit may
    /// close theirs before they are expanded. So an edited block is swept from all its nodes.
    void follow_edits();

    /// The port that expand() took last, if it took one in place of a block's sides.
    std::optional<Node> expanded_port() const { return expanded_port_; }

    std::span<const PortNodes::Port> ports() const { return ports_.all(); }

    /// Reaches the nodes of a block from a root inside it.
    void seed(const TripEnd& root, Point tile, WorkMeter& meter);

    /// The block to expand next, or -1 if no node waits with an f below `ceiling`.
    int next_block(Distance ceiling);
    /// Expands next_block(), and returns the nodes of its sides that it took: at most `most`.
    std::span<const Source> expand(int block, Distance ceiling, std::int64_t most,
                                   WorkMeter& meter);

    Node node_at(int block, int place) const {
        return {reader_.layout().sides_of(block)[place / block_side], place % block_side};
    }
    Point tile_of(Node node) const {
        return node.is_port() ? ports()[node.along].tile
                              : reader_.layout().tile_of(node.side, node.along);
    }

    /// Whether a node is a port that it has reached, or lies on a side that it has.
    bool has_reached(Node node) const {
        const auto is_below = [](int number, std::size_t count) {
            return static_cast<std::size_t>(number) < count;
        };
        return node.is_port()
                   ? is_below(node.along, ports().size())
                   : is_below(node.side, slots_.size()) && slots_[node.side] != no_slot &&
                         is_below(node.along, block_side);
    }
    /// How many such nodes there are.
    std::size_t nodes_reached() const { return used_ * block_side + ports().size(); }

    /// Above highest_cost if the node has not been reached.
    Distance cost_of(Node node) const {
        if (node.is_port()) return ports()[node.along].cost;
        const std::uint32_t slot = slots_[node.side];
        return static_cast<Distance>(slot != no_slot ? sides_[slot].labels[node.along] : far) >>
               tag_bits;
    }
    /// The block that a node was reached through, and the node there that it was reached from. For
    /// one reached from a root, that is itself. For one reached by a hop, the block is -1.
    int block_behind(Node node) const;
    Node parent_of(Node node) const;

    /// Between two expansions. The reader must have looked at the blocks.
    void archive(Archive& io, const SideEstimate* estimate);

private:
    static constexpr int tag_bits = 8;
    static constexpr Wide per_cost = 1 << tag_bits;
    static constexpr Wide far = far_in<Wide>;
    static constexpr std::uint32_t no_slot = ~std::uint32_t{0};
    static constexpr unsigned all_edges = 15;

    alignas(64) static constexpr auto node_masks = [] {
        std::array<std::uint32_t, block_side> masks{};
        for (int along = 0; along < block_side; ++along) masks[along] = std::uint32_t{1} << along;
        return masks;
    }();

    /// Masks have a bit for each node.
    struct alignas(64) Side {
        std::array<Wide, block_side> labels;
        std::array<Wide, block_side> estimates;  // Times 256, like the labels.
        /// The lowest f that waits for the block after it, and before it; or lower.
        std::array<Wide, 2> keys;
        std::uint32_t waiting;
        std::uint32_t through_after;  // Reached through the block after it.
        int number;

        std::uint32_t waiting_for(int edge) const {
            return waiting & (edge < 2 ? ~through_after : through_after);
        }
    };

    std::span<const Source> sources() const { return {sources_.data(), source_count_}; }
    bool is_reached(int side) const {
        return side != BlockLayout::no_side && slots_[side] != no_slot;
    }
    void note_scale(int scale) { known_.is_exact = known_.is_exact && scale % known_.unit == 0; }
    void settle(int block, WorkMeter& meter);
    Side& touch(int side, WorkMeter& meter);
    Wide key_of(const std::array<int, 4>& numbers) const;
    void take_sources(int block, Wide limit, std::int64_t most);
    template <int lanes>
    std::uint32_t take_below(Side& side, int edge, Wide limit);
    void expect_sides(unsigned edges) const;
    void lower_by_sweeping(int block, WorkMeter& meter);
    void commit(int block, WorkMeter& meter, unsigned edges = all_edges,
                std::optional<int> from_port = std::nullopt);

    // These are in side_search_rows.cpp.
    unsigned lower_by_rows(int block, const Block& kept, WorkMeter& meter);
    template <int lanes>
    unsigned list_strips(const BlockMatrix::Leads* leads, int lead_unit);
    template <int lanes, typename Entry>
    void lower_by_strips(const BlockMatrix& matrix, int scale);

    // These are in side_search_ports.cpp.
    void lower_port(Point tile, Distance cost, std::optional<Node> parent, bool by_hop);
    void lower_ports_by_rows(int block, const Block& kept, WorkMeter& meter);
    void lower_ports_by_sweep(int block);
    void expand_port(int block, WorkMeter& meter);
    void cross_block_from(int port, int block, WorkMeter& meter);
    template <int lanes>
    std::uint32_t commit_side(Side& side, int edge);
    SearchNode describe(Node node) const;

    BlockReader& reader_;
    Way way_ = Way::forward;
    const SideEstimate* estimate_ = nullptr;
    Wide margin_ = 0;
    SearchObserver* observer_ = nullptr;
    Point root_;

    std::vector<std::uint32_t> slots_;  // By side: its place in sides_.
    std::vector<Side> sides_;           // The first `used_` are this search's.
    std::size_t used_ = 0;
    OpenHeap open_;
    Known known_;
    std::vector<int> unsettled_;  // Blocks to sweep from all their nodes, before any other.
    Version followed_ = 0;
    std::array<int, 4> around_{};  // The sides of the block that is being expanded.
    std::array<Source, block_nodes> sources_;
    std::size_t source_count_ = 0;
    // The strips to read: each a place in `sources_` times BlockMatrix::strips, plus a strip.
    std::array<std::uint16_t, block_nodes * BlockMatrix::strips> strips_;
    int strip_count_ = 0;
    PortNodes ports_;
    bool port_is_next_ = false;
    std::optional<Node> expanded_port_;
    alignas(64) std::array<Wide, block_nodes> found_;  // The labels that one expansion finds.
};

}  // namespace wayfare::pathing::detail
