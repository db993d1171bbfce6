#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace wayfare::pathing::detail {

/// A directed graph whose nodes are numbered from 0, and added in that order.
class Adjacency {
public:
    /// Adds an edge from the node that is being added.
    void add_edge(int to) { targets_.push_back(to); }
    void end_node() { firsts_.push_back(static_cast<int>(targets_.size())); }

    int size() const { return static_cast<int>(firsts_.size()) - 1; }
    std::span<const int> edges_of(int node) const {
        return std::span(targets_).subspan(firsts_[node], firsts_[node + 1] - firsts_[node]);
    }

private:
    std::vector<int> firsts_{0};
    std::vector<int> targets_;
};

/// For each node, the number of its strongly connected component: of the nodes that it both reaches
/// and is reached from. No edge leads to a component with a higher number.
std::vector<int> strong_components(const Adjacency& graph);

}  // namespace wayfare::pathing::detail
