#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "pathing/graph/graph.hpp"
#include "pathing/grid/zeroed_array.hpp"

namespace wayfare::pathing::detail {

/// What a search knows of a node. It means nothing unless `stamp` is one of that search's two.
struct NodeRecord {
    double g;
    std::uint32_t parent;
    std::uint32_t stamp;
};

/// Numbers a graph's nodes as they are met, and keeps a record for each.
template <Graph G>
class NodeRecords {
public:
    using Node = typename G::Node;

    void clear(const G& /*graph*/, bool /*stamps_too*/) {
        numbers_.clear();
        nodes_.clear();
        records_.clear();
    }

    std::uint32_t number_of(const G& /*graph*/, const Node& node) {
        const auto [entry, is_new] =
            numbers_.try_emplace(node, static_cast<std::uint32_t>(nodes_.size()));
        if (is_new) {
            nodes_.push_back(node);
            records_.resize(nodes_.size());
        }
        return entry->second;
    }

    /// Calls `visit` with the number and the record of each neighbour, and the cost of the edge to
    /// it.
    template <typename Visit>
    void for_each_edge(const G& graph, const Node& node, Visit visit) {
        graph.for_each_neighbour(node, [&](const Node& next, double cost) {
            const std::uint32_t number = number_of(graph, next);
            visit(number, records_[number], cost);
        });
    }

    Node node_at(const G& /*graph*/, std::uint32_t number) const { return nodes_[number]; }
    NodeRecord& operator[](std::uint32_t number) { return records_[number]; }

private:
    std::unordered_map<Node, std::uint32_t> numbers_;
    std::vector<Node> nodes_;
    std::vector<NodeRecord> records_;
};

/// The system supplies only the pages that searches touch.
template <NumberedGraph G>
class NodeRecords<G> {
public:
    using Node = typename G::Node;

    void clear(const G& graph, bool stamps_too) {
        if (stamps_too || records_.size() < graph.node_count())
            records_ = ZeroedArray<NodeRecord>(graph.node_count());
    }

    static std::uint32_t number_of(const G& graph, const Node& node) {
        return static_cast<std::uint32_t>(graph.number_of(node));
    }
    template <typename Visit>
    void for_each_edge(const G& graph, const Node& node, Visit visit) const {
        const auto by_number = [&visit, records = records_.data()](std::size_t number,
                                                                   double cost) {
            visit(static_cast<std::uint32_t>(number), records[number], cost);
        };
        if constexpr (requires { graph.for_each_edge(node, by_number); }) {
            graph.for_each_edge(node, by_number);
        } else {
            graph.for_each_neighbour(node, [&](const Node& next, double cost) {
                by_number(graph.number_of(next), cost);
            });
        }
    }

    static Node node_at(const G& graph, std::uint32_t number) { return graph.node_at(number); }
    NodeRecord& operator[](std::uint32_t number) { return records_[number]; }

private:
    ZeroedArray<NodeRecord> records_;
};

}  // namespace wayfare::pathing::detail
