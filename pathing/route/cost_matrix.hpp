#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "pathing/grid/zeroed_array.hpp"

namespace wayfare::pathing::detail {

/// The cheapest known costs in a small graph, from which nodes are taken out one after another
/// with no change to the costs among the rest.
///
/// The rows are some starts and then the nodes. The columns are some goals and then the nodes. If
/// costs are the same both ways, a node's row stops at its own column. Costs are Distances held in
/// doubles, which every processor can add and compare in vectors. They are exact up to 2^53, which
/// is four million steps at the highest cost.
///
/// The long jobs go row by row, subtract what they take from `effort`, and stop when none is left.
/// Each returns whether it has finished, and must be called until it has.
class CostMatrix {
public:
    /// No route.
    static constexpr double far = 0x1p100;

    /// Effort is counted in about cycles of the processor.
    using Effort = std::int64_t;

    struct Shape {
        int starts = 0;
        int goals = 0;
        int nodes = 0;
        bool symmetric = false;
    };

    /// The costs mean nothing until clear() has finished.
    void reshape(Shape shape);
    bool clear(Effort& effort);

    /// Each of these offers a way at this cost.
    void join(int from_node, int to_node, double cost) {
        if (shape_.symmetric && from_node < to_node) std::swap(from_node, to_node);
        double& cell = row(shape_.starts + from_node)[shape_.goals + to_node];
        cell = std::min(cell, cost);
    }
    void put_start(int start, int node) { row(start)[shape_.goals + node] = 0; }
    void put_goal(int goal, int node) { row(shape_.starts + node)[goal] = 0; }

    /// Takes out all but the first `kept` nodes.
    bool eliminate(int kept, Effort& effort);

    /// Offers its costs to a larger matrix. `rows` and `columns` say where each of its own lies
    /// there, in rising order.
    bool merge_into(CostMatrix& whole, std::span<const int> rows, std::span<const int> columns,
                    Effort& effort);

    /// From one start to each goal.
    std::span<const double> costs_from(int start) const {
        return {rows_[start], static_cast<std::size_t>(shape_.goals)};
    }

private:
    double* row(int number) { return rows_[number]; }
    int length_of(int row) const {
        const bool whole = !shape_.symmetric || row < shape_.starts;
        return shape_.goals + (whole ? shape_.nodes : row - shape_.starts + 1);
    }
    template <typename Job>
    bool by_rows(Effort& effort, Job job);
    template <int lanes>
    bool eliminate_last(int count, Effort& effort);

    Shape shape_;
    int rows_done_ = 0;  // By the job under way.
    std::vector<double*> rows_;
    ZeroedArray<double> cells_;
};

}  // namespace wayfare::pathing::detail
