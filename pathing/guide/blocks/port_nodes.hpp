#pragma once

#include <array>
#include <cstdint>
#include <ranges>
#include <unordered_map>
#include <vector>

#include "pathing/guide/blocks/layout.hpp"
#include "pathing/search/open_heap.hpp"

namespace wayfare::pathing::detail {

/// A node that a SideSearch has reached: on a side, or a port by its number in PortNodes.
struct BlockNode {
    static constexpr int on_no_side = -1;

    int side;
    int along;

    static BlockNode port(int number) { return {on_no_side, number}; }
    bool is_port() const { return side == on_no_side; }

    friend bool operator==(BlockNode, BlockNode) = default;

    void archive(auto& io) { io(side, along); }
};

/// The ports that one SideSearch has reached. They are few, so unlike the nodes of the sides they
/// are kept, queued and expanded one by one.
class PortNodes {
public:
    struct Port {
        Point tile;
        Distance cost;
        Distance estimate;
        BlockNode parent;  ///< Itself, if it is reached from a root.
        bool by_hop = false;
        bool waiting = false;
    };

    void clear() {
        if (ports_.empty()) return;
        ports_.clear();
        numbers_.clear();
        open_.clear();
        seedings_.clear();
    }

    std::span<const Port> all() const { return ports_; }

    /// Gives a port this way if it is its best so far, and then returns its number.
    template <typename Estimate>
    std::optional<int> lower(Point tile, Distance cost, std::optional<BlockNode> parent,
                             bool by_hop, Estimate estimate) {
        const auto [entry, is_new] =
            numbers_.try_emplace(pack(tile), static_cast<int>(ports_.size()));
        const int number = entry->second;
        if (is_new) ports_.push_back({tile, cost + 1, estimate(tile), {}});
        Port& port = ports_[number];
        if (cost >= port.cost) return std::nullopt;
        port = {tile, cost, port.estimate, parent.value_or(BlockNode::port(number)), by_hop, true};
        open_.push(cost + port.estimate, port.estimate, number);
        return number;
    }

    /// Whether any waits with an f below `ceiling`.
    bool any_below(Distance ceiling) {
        while (!open_.empty() && !ports_[open_.top().tile].waiting) open_.pop();
        return !open_.empty() && open_.top().key < ceiling;
    }

    /// After any_below(): the number of the first that waits.
    int next() const { return static_cast<int>(open_.top().tile); }

    int take_next() {
        ports_[next()].waiting = false;
        return static_cast<int>(open_.pop());
    }

    /// Notes that some nodes of a side, by a bit for each, were reached straight from a port.
    void note_seeding(int port, int side, std::uint32_t nodes) {
        if (nodes != 0) seedings_.push_back({port, side, nodes});
    }

    /// The port that last did so for a node.
    std::optional<int> seeder_of(BlockNode node) const {
        for (const Seeding& seeding : std::views::reverse(seedings_)) {
            if (seeding.side == node.side && (seeding.nodes >> node.along & 1U) != 0)
                return seeding.port;
        }
        return std::nullopt;
    }

    void archive(auto& io, Extent map, Distance highest_cost) {
        io.each(ports_, [&](Port& port) {
            io.tile(port.tile, map);
            io.within(port.cost, 0, highest_cost);
            io.within(port.estimate, 0, highest_cost);
            io(port.parent, port.by_hop, port.waiting);
            if (io.loading()) numbers_[pack(port.tile)] = static_cast<int>(ports_.size()) - 1;
        });
        open_.archive(io, [&](std::uint32_t number) { return number < ports_.size(); });
        io.block(seedings_);
    }

private:
    struct Seeding {
        int port;
        int side;
        std::uint32_t nodes;
    };

    std::vector<Port> ports_;
    std::unordered_map<PackedPoint, int> numbers_;
    OpenHeap open_;
    std::vector<Seeding> seedings_;
};

}  // namespace wayfare::pathing::detail
