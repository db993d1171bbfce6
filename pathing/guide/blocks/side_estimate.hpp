#pragma once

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

    /// Adds the usable landmarks that know most about the trip from `start` to `goals`.
    void consult(const SideLandmarks& landmarks, const TripEnd& start,
                 std::span<const TripEnd> goals, WorkMeter& meter);
    /// Whether a search the other way would be guided better. A landmark behind the goal draws a
    /// search along one route, while one behind the start lets it fan out.
    bool better_backwards(const SideLandmarks& landmarks, const TripEnd& start,
                          const TripEnd& goal) const;

    /// Must be called before each slice. It drops the landmarks that have since been redone, or all
    /// of them if `landmarks` is null. Those that an edit has spoiled still serve to end the
    /// search.
    void look_at(const SideLandmarks* landmarks);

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
    /// With a node's cost to the landmark, the bounds are `cost - above` and `below - cost`.
    struct Bound {
        int column;
        Version version;
        Wide unit;
        Wide above;
        Wide below;
        // With cheapened blocks: what the costs of their nodes lie between, and a cost that means
        // none.
        Wide least_there = 0;
        Wide most_there = 0;
        Wide unknown = 0;
    };

    std::uint32_t columns_of(const SideLandmarks& landmarks) const;
    void allow_for_cheapened_blocks(int goal_block, WorkMeter& meter);
    bool is_cheapened(int block) const;
    Wide distance_over(Point span) const;
    Wide distance_from(Point tile) const;

    template <int lanes>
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
