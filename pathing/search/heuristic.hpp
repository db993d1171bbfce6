#pragma once

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <span>
#include <vector>

#include "pathing/grid/grid.hpp"
#include "pathing/grid/hops.hpp"
#include "pathing/grid/step_prices.hpp"
#include "pathing/search/options.hpp"

namespace wayfare::pathing::detail {

/// Whether a heuristic never overestimates under these rules.
bool admissible(Heuristic heuristic, Movement movement);

/// The share of a DistanceMeasure that a trip still costs at the rate of the fastest link.
double share_left_by_links(const Grid& grid);

/// A distance heuristic, scaled by the tile that was cheapest when this was made.
/// It stands in for Heuristic::landmarks with the octile distance. It knows nothing of levels or
/// links.
class DistanceMeasure {
public:
    DistanceMeasure() = default;
    DistanceMeasure(const Grid& grid, Heuristic heuristic);

    Distance between(Point a, Point b) const {
        const Point span = span_between(a, b);
        const Distance across = std::abs(span.x);
        const Distance down = std::abs(span.y);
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

    void archive(auto& io) {
        io(plain_);
        for (Distance* rate :
             {&per_longer_, &per_shorter_, &steep_per_longer_, &steep_per_shorter_})
            io.within(*rate, 0, dearest_step);
        io.within(per_straight_line_, 0, dearest_step);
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

/// The distance to the nearest of a search's goals, or if they are many, to the rectangle round
/// them. It is an estimate for BestFirst.
///
/// A *shortcut* is a hop that costs less than the distance that it spans. The few from which the
/// goals are nearest count as goals of their own, with what is left from there added. No route by
/// any other can cost less than the best of those others, which is therefore a cap.
class DistanceEstimate {
public:
    explicit DistanceEstimate(Heuristic heuristic) : heuristic_(heuristic) {}

    void aim(const Grid& grid, Point from, std::span<const Point> goals);
    bool overestimates() const { return overestimates_; }
    /// Into how many buckets the open list sorts the cost of the cheapest step.
    static int buckets_per_step() { return 4; }
    /// The work of expanding one tile.
    Work price() const { return 1 + static_cast<Work>(beacons_.size() / 8); }

    Distance operator()(Point tile, Index /*index*/) const {
        if (is_plain_) [[likely]]
            return measure_.between(tile, goal_);
        const auto [x, y] = flattened(tile);
        Distance least = measure_.between(tile, {std::max(goal_.x, std::min(x, far_corner_.x)),
                                                 std::max(goal_.y, std::min(y, far_corner_.y))});
        for (const auto [beacon, rest] : beacons_)
            least = std::min(least, measure_.between(tile, beacon) + rest);
        return std::min(least, cap_);
    }

    void archive(auto& io) {
        io(measure_, is_plain_, overestimates_);
        io.points(goal_, far_corner_);
        io.within(cap_, 0, std::numeric_limits<Distance>::max());
        io.each(beacons_, [&](Beacon& beacon) {
            io.points(beacon.tile);
            io.amounts(beacon.rest);
        });
    }

private:
    struct Beacon {
        Point tile;
        Distance rest;
    };

    void allow_for_shortcuts(const Hops& hops);

    Heuristic heuristic_;
    DistanceMeasure measure_;
    // The corners of a rectangle on level 0. It holds the first goal, or all if they are many.
    Point goal_;
    Point far_corner_;
    std::vector<Beacon> beacons_;  // The other goals, and where shortcuts start.
    Distance cap_ = 0;
    bool is_plain_ = true;
    bool overestimates_ = false;
};

}  // namespace wayfare::pathing::detail
