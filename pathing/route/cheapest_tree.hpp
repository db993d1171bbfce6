#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "pathing/route/grown_tree.hpp"

namespace wayfare::pathing::detail {

/// Finds the cheapest tree that joins a few points (Dreyfus and Wagner).
///
/// The cheapest tree that joins a set of points to a tile either forks at that tile, into trees for
/// two parts of the set, or runs on to a neighbour. So each set has a flood, seeded at every tile
/// with the cheapest fork there. The last point is in no larger set: the answer is the tree of all
/// the others at its tile.
///
/// A flood stops wherever its cost, plus the least that the other points must add, reaches the cost
/// of a tree already known. That leaves most tiles of most sets untouched.
class CheapestTree {
public:
    /// Looks for a tree cheaper than `ceiling`. There must be from 3 to max_exact_network_points
    /// points, all different and on the map.
    CheapestTree(const Grid& grid, std::span<const Point> points, Distance ceiling);

    /// Does a little, and returns the work spent.
    Work step();

    bool done() const { return turn_ == sets_.size(); }

    /// Once done(): the cheapest tree, or nothing if none is cheaper than the ceiling.
    std::optional<Tree> tree() const;

private:
    using Set = unsigned;  // A bit for each point.

    struct Fork {
        Distance cost = no_distance;
        Set part = 0;
    };

    Work begin_set(Set set);
    Work seed_some(Set set);
    Fork cheapest_fork(Set set, Point tile) const;
    bool promising(Set set, Point tile, Distance cost) const;
    void trace(Set set, Point tile, std::vector<Edge>& edges) const;

    const Grid& grid_;
    std::vector<Point> points_;
    Distance ceiling_;
    std::vector<Set> sets_;  // Each after its parts, and single points first.
    std::size_t turn_ = 0;
    Point next_seed_;
    std::array<std::unique_ptr<Flood>, 1U << max_exact_network_points> floods_;
};

}  // namespace wayfare::pathing::detail
