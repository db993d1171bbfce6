#pragma once

/// @file
/// The functions that GraphSearch needs from your own graph.

#include <concepts>
#include <cstddef>

namespace wayfare::pathing {

/// A graph has a type `Node`, which can be copied and compared, and two functions:
///
/// - `for_each_neighbour(node, visit)` calls `visit(neighbour, cost)` for each edge that leaves
///   `node`. A cost is 0 or more.
/// - `estimate(node, goal)` guesses the cost that is left. If it is never too high, routes are the
/// best.
///
/// It may also have `is_open(node)`, so that a trip from or to a wall is answered at once. Unless
/// it is a NumberedGraph, its nodes need a `std::hash`, and there may be no end of them.
template <typename G>
concept Graph =
    std::regular<typename G::Node> && requires(const G& graph, const typename G::Node& node,
                                               void (*visit)(const typename G::Node&, double)) {
        graph.for_each_neighbour(node, visit);
        { graph.estimate(node, node) } -> std::convertible_to<double>;
    };

/// A graph whose nodes are numbered from 0 to `node_count() - 1`, with fewer than 2^32 nodes.
/// Searching it needs no hashing, and 16 bytes for each node. If the graph has `for_each_edge(node,
/// visit)`, which gives each neighbour's number, the search uses that.
template <typename G>
concept NumberedGraph =
    Graph<G> && requires(const G& graph, const typename G::Node& node, std::size_t number) {
        { graph.node_count() } -> std::convertible_to<std::size_t>;
        { graph.number_of(node) } -> std::convertible_to<std::size_t>;
        { graph.node_at(number) } -> std::convertible_to<typename G::Node>;
    };

}  // namespace wayfare::pathing
