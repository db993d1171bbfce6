#pragma once

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <span>
#include <vector>

#include "pathing/grid/grid.hpp"
#include "pathing/search/options.hpp"

namespace wayfare::pathing::detail {

/// Whether a heuristic never overestimates under these rules.
bool admissible(Heuristic heuristic, Movement movement);

/// A distance heuristic, scaled by the tile that was cheapest when this was made.
/// It stands in for Heuristic::landmarks with the octile distance.
class DistanceMeasure {
public:
    DistanceMeasure() = default;
    DistanceMeasure(const Grid& grid, Heuristic heuristic);

    Distance between(Point a, Point b) const {
        const Distance across = std::abs(a.x - b.x);
        const Distance down = std::abs(a.y - b.y);
        const Distance longer = std::max(across, down);
        const Distance shorter = across + down - longer;
        const Distance along_steps = longer * per_longer_ + shorter * per_shorter_;
        if (plain_) [[likely]]
            return along_steps;
        if (per_straight_line_ == 0) {
            return std::max(along_steps, longer * steep_per_longer_ + shorter * steep_per_shorter_);
        }
        const auto squared = static_cast<double>(across * across + down * down);
        return static_cast<Distance>(std::sqrt(squared) * per_straight_line_);
    }

private:
    bool plain_ = true;
    Distance per_longer_ = 0;
    Distance per_shorter_ = 0;
    // With knight's moves, directions beyond a knight's have rates of their own.
    Distance steep_per_longer_ = 0;
    Distance steep_per_shorter_ = 0;
    double per_straight_line_ = 0;
};

/// The distance to the nearest of a search's goals. It is an estimate for BestFirst.
class DistanceEstimate {
public:
    explicit DistanceEstimate(Heuristic heuristic) : heuristic_(heuristic) {}

    void aim(const Grid& grid, Point from, std::span<const Point> goals);
    bool overestimates() const { return overestimates_; }
    /// Into how many buckets the open list sorts the cost of the cheapest step.
    static int buckets_per_step() { return 4; }
    /// The work of expanding one tile.
    Work price() const { return 1 + static_cast<Work>(other_goals_.size() / 8); }

    Distance operator()(Point tile, Index /*index*/) const {
        Distance least = measure_.between(tile, goal_);
        for (const Point goal : other_goals_) least = std::min(least, measure_.between(tile, goal));
        return least;
    }

private:
    Heuristic heuristic_;
    DistanceMeasure measure_;
    Point goal_;
    std::vector<Point> other_goals_;
    bool overestimates_ = false;
};

}  // namespace wayfare::pathing::detail
