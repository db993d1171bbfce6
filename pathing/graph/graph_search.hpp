#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#include "pathing/graph/node_records.hpp"
#include "pathing/graph/open_nodes.hpp"
#include "pathing/grid/failure.hpp"
#include "pathing/search/result.hpp"

namespace wayfare::pathing {

/// How to search a Graph.
struct GraphOptions {
    /// Multiplies the estimate; from 0, which is Dijkstra's search, to 1000. Above 1, a route costs
    /// at most `weight` times the best, provided that no edge lowers the estimate by more than it
    /// costs.
    double weight = 1;
    /// Give up with `limit_reached` after this many expansions.
    std::int64_t max_expansions = unlimited;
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

/// A weighted A* over your own graph, which can be spread over frames. Call start(), call advance()
/// until done(), and read result(). How you split the work does not change the result.
///
/// You can reuse it for many searches. It must not outlive its graph. If edges change between
/// calls, the search still ends, but its path may use edges that are gone.
template <Graph G>
class GraphSearch {
public:
    using Node = typename G::Node;  ///< The graph's own type.

    /// A search that is done(), as `cancelled`.
    explicit GraphSearch(const G& graph) : graph_(graph) {}
    /// Deleted, because a temporary graph would be destroyed while still in use.
    explicit GraphSearch(const G&& graph) = delete;

    /// Cancels any search under way and starts again. Throws std::invalid_argument for a weight out
    /// of range.
    void start(const Node& from, const Node& to, const GraphOptions& options = {}) {
        if (!(options.weight >= 0 && options.weight <= 1000))
            detail::refuse("the weight must be from 0 to 1000");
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
        open(first, 0, first);
    }

    /// Searches until done() or until `budget` is spent, and returns the work spent, which can
    /// exceed the budget by one node's work. Throws std::invalid_argument if it meets an edge with
    /// a negative cost.
    Work advance(Work budget = unlimited) {
        const Work before = result_.work;
        while (!done_ && result_.work - before < budget) {
            const auto number =
                open_.pop([this](std::uint32_t one) { return records_[one].stamp == opened_; });
            number ? expand(*number) : finish(Status::unreachable);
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
    struct Edge {
        std::uint32_t to;
        double cost;
    };

    /// Whether a way to a node is cheaper than any known, by more than rounding.
    static bool improves(const detail::NodeRecord& known, std::uint32_t opened, double g) {
        const bool is_new = known.stamp < opened;
        const bool is_cheaper = g < known.g * (1 - 0x1p-40);
        return is_new | is_cheaper;
    }

    std::uint32_t closed() const { return opened_ + 1; }

    [[gnu::flatten]] void open(std::uint32_t number, double g, std::uint32_t parent) {
        records_[number] = {g, parent, opened_};
        const double h =
            options_.weight > 0
                ? std::max<double>(0, graph_.estimate(records_.node_at(graph_, number), goal_))
                : 0;
        open_.push(g + options_.weight * h, h, number);
    }

    [[gnu::flatten]] void expand(std::uint32_t number) {
        const Node node = records_.node_at(graph_, number);
        if (node == goal_) return arrive(number);
        if (result_.expanded >= options_.max_expansions) return finish(Status::limit_reached);

        const double g = records_[number].g;
        records_[number].stamp = closed();
        Work edges = 0;

        // Which edges improve their ends cannot be predicted, so they are listed without a branch.
        std::array<Edge, 32> gains;
        std::size_t count = 0;
        const std::uint32_t opened = opened_;
        records_.for_each_edge(
            graph_, node, [&](std::uint32_t to, const detail::NodeRecord& known, double cost) {
                ++edges;
                gains[count] = {to, cost};
                count += improves(known, opened, g + cost) ? 1 : 0;
                if (count == gains.size())
                    take(number, std::span(gains).first(std::exchange(count, 0)));
            });
        take(number, std::span(gains).first(count));
        ++result_.expanded;
        result_.work += std::max<Work>(1, edges / 8);
    }

    [[gnu::noinline]] void take(std::uint32_t from, std::span<const Edge> edges) {
        for (const auto [to, cost] : edges) {
            if (!(cost >= 0)) {
                cancel();
                detail::refuse("an edge's cost must be 0 or more");
            }
            // Reopening would cost a weighted search its speed, and its bound does not need it.
            if (options_.weight > 1 && records_[to].stamp == closed()) continue;
            const double g = records_[from].g + cost;
            if (g <= std::numeric_limits<double>::max() && improves(records_[to], opened_, g))
                open(to, g, from);
        }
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
    detail::OpenNodes<std::uint32_t> open_;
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
