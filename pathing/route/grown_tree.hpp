#pragma once

#include <span>
#include <vector>

#include "pathing/route/flood.hpp"
#include "pathing/route/network.hpp"

namespace wayfare::pathing::detail {

/// Steps that join some points, and what they cost.
struct Tree {
    std::vector<Edge> edges;
    Distance cost = 0;
};

/// Grows a tree from one point, each time by the cheapest route to a point not yet joined
/// (Takahashi and Matsuyama). For k points it costs at most 2 - 2/k times the cheapest tree.
///
/// One flood serves throughout: a new branch becomes seeds of cost 0, and only the tiles that it
/// brings nearer are settled again.
class GrownTree {
public:
    explicit GrownTree(const Grid& grid) : flood_(grid, Flood::Order::strict) {}

    /// `points` must be open, different and sorted, and `root` one of them.
    void start(std::span<const Point> points, Point root);

    /// Does a little, and returns the work spent.
    Work step();

    bool done() const { return unjoined_ == 0 || dry_; }
    /// Whether the tree joins all the points.
    bool whole() const { return unjoined_ == 0; }
    const Tree& tree() const { return tree_; }

private:
    Work join(Point point);

    Flood flood_;
    std::vector<Point> points_;
    std::size_t unjoined_ = 0;
    bool dry_ = false;
    Tree tree_;
};

}  // namespace wayfare::pathing::detail
