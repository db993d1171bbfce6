#include "pathing/grid/components.hpp"

#include <algorithm>

namespace wayfare::pathing::detail {

// Tarjan's search, with a stack of its own in place of recursion.
std::vector<int> strong_components(const Adjacency& graph) {
    constexpr int unknown = -1;
    struct Call {
        int node;
        int rank;  // Its place among the open nodes.
        std::span<const int> edges;
    };
    std::vector<int> components(graph.size(), unknown);
    std::vector<int> lowest(graph.size(), unknown);  // The lowest rank that it is known to reach.
    std::vector<int> open;
    std::vector<Call> calls;
    int count = 0;

    const auto enter = [&](int node) {
        lowest[node] = static_cast<int>(open.size());
        calls.push_back({node, lowest[node], graph.edges_of(node)});
        open.push_back(node);
    };
    for (int root = 0; root < graph.size(); ++root) {
        if (lowest[root] == unknown) enter(root);
        while (!calls.empty()) {
            Call& call = calls.back();
            if (call.edges.empty()) {
                if (lowest[call.node] == call.rank) {
                    for (const int node : std::span(open).subspan(call.rank))
                        components[node] = count;
                    open.resize(call.rank);
                    ++count;
                }
                calls.pop_back();
            } else if (const int next = call.edges.front(); lowest[next] == unknown) {
                enter(next);
            } else {
                if (components[next] == unknown)
                    lowest[call.node] = std::min(lowest[call.node], lowest[next]);
                call.edges = call.edges.subspan(1);
            }
        }
    }
    return components;
}

}  // namespace wayfare::pathing::detail
