#include "pathing/graph/graph_search.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <string>

#include "pathing/graph/lattice.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/reference.hpp"

namespace wayfare::pathing {
namespace {

using namespace support;

/// Edges between named nodes, with an estimate for each that need not be consistent.
struct EdgeList {
    using Node = std::string;
    struct Edge {
        Node from;
        Node to;
        double cost;
    };

    void for_each_neighbour(const Node& node, auto visit) const {
        for (const Edge& edge : edges) {
            if (edge.from == node) visit(edge.to, edge.cost);
        }
    }
    double estimate(const Node& node, const Node& /*goal*/) const {
        return guesses.contains(node) ? guesses.at(node) : 0;
    }

    std::vector<Edge> edges;
    std::map<Node, double> guesses{};
};

TEST(GraphSearch, IsExactWithAnyEstimateThatIsNeverTooHigh) {
    for (unsigned seed = 0; seed < 200; ++seed) {
        Dice dice(seed);
        const auto any_node = [&] { return std::to_string(dice.roll(0, 14)); };
        EdgeList graph;
        for (int edges = dice.roll(10, 60); edges > 0; --edges)
            graph.edges.push_back({any_node(), any_node(), dice.roll(0, 30) / 10.0});
        std::map<std::string, double> to_goal{{"0", 0}};
        for (int round = 0; round < 15; ++round) {
            for (const auto& [from, to, cost] : graph.edges) {
                if (to_goal.contains(to))
                    to_goal[from] = std::min(to_goal.contains(from) ? to_goal[from] : no_route,
                                             to_goal[to] + cost);
            }
        }
        for (const auto& [node, cost] : to_goal) graph.guesses[node] = cost * dice.roll(0, 1);

        const GraphResult result = find_path(graph, "14", "0");
        ASSERT_EQ(result.status, to_goal.contains("14") ? Status::found : Status::unreachable);
        ASSERT_NEAR(result.cost, to_goal["14"], 1e-9) << seed;
    }
}

TEST(GraphSearch, RefusesANegativeCostAndAWildWeight) {
    const EdgeList graph{{{"a", "b", -1}}};
    EXPECT_THROW(find_path(graph, "a", "b"), std::invalid_argument);
    EXPECT_THROW(find_path(graph, "a", "a", {.weight = -1}), std::invalid_argument);
}

TEST(GraphSearch, GivesUpOnAGraphWithNoEnd) {
    struct Counting {
        using Node = int;
        static void for_each_neighbour(int node, const std::function<void(int, double)>& visit) {
            visit(node + 1, 1);
        }
        static double estimate(int /*node*/, int /*goal*/) { return 0; }
    };
    const GraphResult result = find_path(Counting{}, 0, -1, {.max_expansions = 50});
    EXPECT_EQ(result.status, Status::limit_reached);
    EXPECT_EQ(result.expanded, 50);
}

/// Nothing but the rule: a step's whole box is open.
template <std::size_t N>
double plain_step(const Lattice<N>& lattice, LatticeSteps steps, const PointN<N>& from,
                  const PointN<N>& to) {
    int axes = 0;
    for (std::size_t axis = 0; axis < N; ++axis) {
        if (std::abs(from[axis] - to[axis]) > 1) return no_route;
        axes += from[axis] != to[axis];
    }
    if (steps == LatticeSteps::straight && axes > 1) return no_route;
    for (unsigned corner = 0; corner < 1U << N; ++corner) {
        PointN<N> cell = from;
        for (std::size_t axis = 0; axis < N; ++axis)
            cell[axis] = (corner >> axis & 1) != 0 ? to[axis] : from[axis];
        if (!lattice.is_open(cell)) return no_route;
    }
    return std::sqrt(axes) * (lattice.cost(from).value() + lattice.cost(to).value()) / 2;
}

template <std::size_t N>
std::vector<double> plain_costs(const Lattice<N>& lattice, LatticeSteps steps,
                                const PointN<N>& from) {
    std::vector<double> best(lattice.node_count(), no_route);
    std::multimap<double, std::size_t> open{{0, lattice.number_of(from)}};
    while (!open.empty()) {
        const auto [cost, number] = *open.begin();
        open.erase(open.begin());
        if (best[number] < no_route) continue;
        best[number] = cost;
        for (std::size_t next = 0; next < best.size(); ++next) {
            const double step =
                best[next] < no_route
                    ? no_route
                    : plain_step(lattice, steps, lattice.node_at(number), lattice.node_at(next));
            if (step < no_route) open.emplace(cost + step, next);
        }
    }
    return best;
}

template <std::size_t N>
void expect_promises_kept(int longest_side) {
    for (unsigned seed = 0; seed < rounds_of(12); ++seed) {
        SCOPED_TRACE(std::to_string(N) + " dimensions, seed " + std::to_string(seed));
        Dice dice(seed);
        PointN<N> size;
        for (int& side : size) side = dice.roll(longest_side / 2, longest_side);
        const LatticeSteps steps = seed % 4 == 0 ? LatticeSteps::straight : LatticeSteps::diagonal;
        Lattice<N> lattice(size, Cost{2}, steps);
        const auto any_cell = [&] {
            return lattice.node_at(dice.roll(0, static_cast<int>(lattice.node_count()) - 1));
        };
        for (std::size_t edits = lattice.node_count() / (1 + seed % 3); edits > 0; --edits) {
            const PointN<N> cell = any_cell();
            lattice.set(cell, random_cost(dice));
        }
        const PointN<N> from = any_cell();
        lattice.set(from, Cost{1});
        const std::vector<double> costs = plain_costs(lattice, steps, from);

        GraphSearch search(lattice);
        for (const double weight : {1.0, 0.0, 1.5, 1.0, 4.0}) {
            const PointN<N> to = any_cell();
            search.start(from, to, {weight});
            while (!search.done()) search.advance(dice.roll(1, 9));
            const GraphResult result = search.result();
            const double best = costs[lattice.number_of(to)];
            ASSERT_EQ(result.status == Status::found, best < no_route);
            EXPECT_EQ(result.path, find_path(lattice, from, to, {weight}).path);
            if (best == no_route) continue;
            double cost = 0;
            for (std::size_t i = 1; i < result.path.size(); ++i)
                cost += plain_step(lattice, steps, result.path[i - 1], result.path[i]);
            EXPECT_NEAR(cost, result.cost, 1e-6);
            EXPECT_LE(cost, best * std::max(1.0, weight) + 1e-6);
        }
    }
}

TEST(Lattice, KeepsThePromisesInOneToFiveDimensions) {
    expect_promises_kept<1>(12);
    expect_promises_kept<2>(12);
    expect_promises_kept<3>(6);
    expect_promises_kept<4>(4);
    expect_promises_kept<5>(3);
}

TEST(Lattice, IsCrossedWithoutTryingEveryEqualRoute) {
    const Lattice<3> space({60, 60, 60});
    EXPECT_EQ(find_path(space, {0, 0, 0}, {59, 31, 12}).expanded, 59);
}

TEST(Lattice, AnswersForWallsAndRefusesSizesPastItsLimits) {
    Lattice<3> space({2, 2, 2});
    space.set({1, 1, 1}, Cost::wall());
    EXPECT_EQ(find_path(space, {0, 0, 0}, {1, 1, 1}).status, Status::goal_blocked);
    EXPECT_EQ(find_path(space, {0, 0, 2}, {0, 0, 0}).status, Status::start_blocked);
    EXPECT_THROW(Lattice<3>({1000, 1000, 1000}), std::invalid_argument);
    EXPECT_THROW(Lattice<3>({1, 0, 1}), std::invalid_argument);

    PointN<12> corner;
    corner.fill(2);
    EXPECT_THROW(Lattice<12>{corner}, std::invalid_argument);
    const Lattice<12> cube(corner, Cost{1}, LatticeSteps::straight);
    corner.fill(1);
    EXPECT_EQ(find_path(cube, {}, corner).cost, 12);
}

}  // namespace
}  // namespace wayfare::pathing
