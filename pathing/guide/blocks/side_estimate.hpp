#pragma once

#include <array>
#include <span>
#include <vector>

#include "pathing/guide/blocks/side_landmarks.hpp"

namespace wayfare::pathing::detail {

/// A lower bound on the cost from the nodes of a side to the nearest goal of one trip: the highest
/// of the octile distance and what a few landmarks give.
///
/// From any node, the cost to a landmark is at most the cost to a goal plus that from the goal to
/// the landmark. So the difference of the two is a bound, and with costs from the landmark
/// its opposite is. Where costs are the same both ways, both are.
///
/// After a road is painted, the old costs to the landmarks still bound every route that keeps out
/// of its blocks. Any other route has to get to those, and from them to the goal, over old ground.
/// So the lower of the two bounds holds, and a trip far from the brush loses nothing.
class SideEstimate {
public:
    /// Estimates by distance alone.
    void aim(const Grid& grid, std::span<const Point> goals);

    using Gains = std::array<Wide, SideLandmarks::most_columns>;
    /// By column: roughly how much farther the start is from the landmark than the goal is.
    Gains gains_of(const SideLandmarks& landmarks, const TripEnd& start, const TripEnd& goal) const;
    /// Takes up the usable landmarks that know most about the trip, unless there are none.
    void consult(const SideLandmarks& landmarks, const Gains& gains, std::span<const TripEnd> goals,
                 WorkMeter& meter);

    /// Must be called before each slice. It drops the landmarks that have since been redone, or all
    /// of them if `landmarks` is null. Those that an edit has spoiled still serve to end the
    /// search. Returns whether it dropped any.
    bool look_at(const SideLandmarks* landmarks);

    bool has_landmarks() const { return !bounds_.empty(); }
    bool has_spoiled_landmarks() const { return has_landmarks() && !cheapened_.empty(); }

    /// Has what fill() will read for a side brought into the cache.
    void expect(int side) const;
    /// The bound for a port.
    Wide at_port(Point tile) const;

    /// Writes the bounds for the nodes of a side, times `factor`.
    void fill(int side, Wide factor, Wide* bounds, WorkMeter& meter) const;

    /// `landmarks` are those that it consulted, or null if they are gone.
    void archive(Archive& io, const Grid& grid, const SideLandmarks* landmarks);

private:
    using Value = SideLandmarks::Value;

    /// With a node's value in the column, the bounds are `value - above` and `below - value` units.
    struct Bound {
        int column;
        std::uint64_t revision;
        Wide unit;
        Value above;
        Value below;
        // With cheapened blocks: what the values of their nodes lie between, and the value that
        // means none.
        Value least_there = 0;
        Value most_there = 0;
        Value unknown = 0;
    };

    std::uint32_t columns_of(const SideLandmarks& landmarks) const;
    void allow_for_cheapened_blocks(int goal_block, WorkMeter& meter);
    bool is_cheapened(int block) const;
    Wide distance_over(Point span) const;
    Wide distance_from(Point tile) const;

    Bound bound_by(int number, std::span<const TripEnd> goals, WorkMeter& meter) const;
    template <typename Width>
    void raise_by_landmarks(int side, bool to_cheapened, Wide* bounds) const;
    template <typename Width>
    void fill_lanes(int side, Wide factor, Wide* bounds) const;

    BlockLayout layout_;
    Rect goals_;    // As if they lay on level 0.
    Wide cap_ = 0;  // No route by a hop that beats the distance costs less.
    bool directed_ = false;
    Wide per_longer_ = 0;
    Wide per_shorter_ = 0;
    const SideLandmarks* landmarks_ = nullptr;
    std::vector<Bound> bounds_;
    std::vector<int> cheapened_;
    Wide from_cheapened_ = 0;  // At least this is left to the goal.
};

}  // namespace wayfare::pathing::detail
