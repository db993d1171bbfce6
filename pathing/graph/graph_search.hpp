#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <vector>

#include "pathing/graph/node_records.hpp"
#include "pathing/search/result.hpp"

namespace wayfare::pathing {

/// How to search a Graph.
struct GraphOptions {
    /// Multiplies the estimate; from 0, which is Dijkstra's search, to 1000. Above 1, a route costs
    /// at most so many times the best, if no edge lowers the estimate by more than it costs.
    double weight = 1;
    std::int64_t max_expansions = unlimited;  ///< Give up with `limit_reached` after so many.
};

/// The answer of a GraphSearch.
template <typename Node>
struct GraphResult {
    Status status = Status::cancelled;  ///< How it ended.
    std::vector<Node> path{};           ///< Both ends and every node between them.
    double cost = 0;                    ///< The cost of the path.
    std::int64_t expanded = 0;          ///< How many nodes were expanded.
    Work work = 0;  ///< The work spent: 1 for each 8 edges of a node, and at least 1.
};

/// A resumable, weighted A* over a caller's own graph: start it, advance it by so much work until
/// it is done, read the result. How the work is sliced does not change that.
///
/// It can be started again and again, and must not outlive its graph. If edges change between
/// slices it still ends, but its path may use some that are gone.
template <Graph G>
class GraphSearch {
public:
    using Node = typename G::Node;  ///< The graph's own type.

    /// A search that is done(), as `cancelled`.
    explicit GraphSearch(const G& graph) : graph_(graph) {}
    /// A temporary graph would be gone before it was used.
    explicit GraphSearch(const G&& graph) = delete;

    /// Drops any search under way and begins another. Throws std::invalid_argument for a weight out
    /// of range.
    void start(const Node& from, const Node& to, const GraphOptions& options = {}) {
        if (!(options.weight >= 0 && options.weight <= 1000))
            throw std::invalid_argument("the weight must be from 0 to 1000");
        result_ = {};
        if constexpr (requires { graph_.is_open(from); }) {
            if (!graph_.is_open(from)) return finish(Status::start_blocked);
            if (!graph_.is_open(to)) return finish(Status::goal_blocked);
        }

        const bool stamps_are_spent = opened_ > std::numeric_limits<std::uint32_t>::max() - 4;
        records_.clear(graph_, stamps_are_spent);
        opened_ = stamps_are_spent ? 2 : opened_ + 2;
        open_.clear();
        options_ = options;
        goal_ = to;
        done_ = false;
        const std::uint32_t first = records_.number_of(graph_, from);
        open(from, first, 0, first);
    }

    /// Searches until it is done or `budget` is spent, and returns the work spent. That can pass
    /// the budget by one node's work. Throws std::invalid_argument if it meets an edge that costs
    /// less than 0.
    Work advance(Work budget = unlimited) {
        const Work before = result_.work;
        while (!done_ && result_.work - before < budget) {
            if (open_.empty()) {
                finish(Status::unreachable);
                break;
            }
            std::ranges::pop_heap(open_, Later{});
            const std::uint32_t number = open_.back().number;
            open_.pop_back();
            if (records_[number].stamp == opened_) expand(number);
        }
        return result_.work - before;
    }

    /// Ends a search under way as `cancelled`.
    void cancel() { done_ = true; }
    /// Whether the result is final.
    bool done() const { return done_; }
    /// The result. Before done(), only its counts of work and expansions mean anything.
    const GraphResult<Node>& result() const { return result_; }

private:
    /// Sums of the same costs in another order differ in their last bits. Those bits are ignored,
    /// so that on even ground the search follows one of the many equal routes and does not try them
    /// all.
    static constexpr int noisy_bits = 16;
    static constexpr double noise = 0x1p-40;

    struct Entry {
        std::uint64_t f;
        float h;
        std::uint32_t number;
    };

    struct Later {
        bool operator()(const Entry& a, const Entry& b) const {
            if (a.f != b.f) return a.f > b.f;
            return a.h != b.h ? a.h > b.h : a.number > b.number;
        }
    };

    std::uint32_t closed() const { return opened_ + 1; }

    void open(const Node& node, std::uint32_t number, double g, std::uint32_t parent) {
        records_[number] = {g, parent, opened_};
        const double h =
            options_.weight > 0 ? std::max<double>(0, graph_.estimate(node, goal_)) : 0;
        const auto f = std::bit_cast<std::uint64_t>(g + options_.weight * h);
        open_.push_back(
            {((f >> (noisy_bits - 1)) + 1) / 2, static_cast<float>(std::min(h, 1e38)), number});
        std::ranges::push_heap(open_, Later{});
    }

    void expand(std::uint32_t number) {
        const Node node = records_.node_at(graph_, number);
        if (node == goal_) return arrive(number);
        if (result_.expanded >= options_.max_expansions) return finish(Status::limit_reached);

        const double g = records_[number].g;
        records_[number].stamp = closed();
        Work edges = 0;
        graph_.for_each_neighbour(node, [&](const Node& next, double cost) {
            ++edges;
            const std::uint32_t other = records_.number_of(graph_, next);
            const detail::NodeRecord known = records_[other];
            if (known.stamp < opened_ || g + cost < known.g * (1 - noise)) [[unlikely]]
                improve(next, other, number, cost);
        });
        ++result_.expanded;
        result_.work += std::max<Work>(1, edges / 8);
    }

    void improve(const Node& node, std::uint32_t number, std::uint32_t parent, double cost) {
        if (!(cost >= 0)) {
            cancel();
            throw std::invalid_argument("an edge's cost must be 0 or more");
        }
        // Reopening would cost a weighted search its speed, and its bound does not need it.
        if (options_.weight > 1 && records_[number].stamp == closed()) return;
        if (cost <= std::numeric_limits<double>::max())
            open(node, number, records_[parent].g + cost, parent);
    }

    void arrive(std::uint32_t number) {
        result_.cost = records_[number].g;
        result_.path.push_back(goal_);
        while (records_[number].parent != number) {
            number = records_[number].parent;
            result_.path.push_back(records_.node_at(graph_, number));
        }
        std::ranges::reverse(result_.path);
        finish(Status::found);
    }

    void finish(Status status) {
        result_.status = status;
        done_ = true;
    }

    const G& graph_;
    detail::NodeRecords<G> records_;
    std::vector<Entry> open_;
    std::uint32_t opened_ = 0;  // The stamp of this search's open nodes.
    GraphOptions options_;
    Node goal_{};
    GraphResult<Node> result_;
    bool done_ = true;
};

/// Runs a GraphSearch to its end.
template <Graph G>
GraphResult<typename G::Node> find_path(const G& graph, const typename G::Node& from,
                                        const typename G::Node& to,
                                        const GraphOptions& options = {}) {
    GraphSearch<G> search(graph);
    search.start(from, to, options);
    search.advance();
    return search.result();
}

}  // namespace wayfare::pathing
