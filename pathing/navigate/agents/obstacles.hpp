#pragma once

#include <algorithm>
#include <vector>

#include "pathing/navigate/agents/walker.hpp"

namespace wayfare::pathing::detail {

class Agents;

/// The tiles that others must keep off, for a body at a position in fixed point. It may stand a
/// quarter of a tile off centre before it takes up more.
Rect footprint_at(const Grid& grid, Point position);

/// The tiles of the solid agents that will not make way, and that routes therefore go round: those
/// that hold their ground, paused and driven ones that have stood for a moment, and idle ones in a
/// one-way lane, which could not come back.
class Obstacles {
public:
    bool empty() const { return tiles_.empty(); }
    const std::vector<Point>& tiles() const { return tiles_; }
    bool covers(Point tile) const {
        return bounds_.contains(tile) && std::ranges::binary_search(tiles_, tile);
    }
    bool covers_any(Rect area) const;
    /// Whether a step ends on them, or squeezes between two.
    bool bar(const Grid& grid, Point from, Point to) const;

    /// Has the next update() look at the agents. Otherwise it does so four times a second.
    void look_soon() { is_stale_ = true; }
    /// Returns the tiles that have been covered or uncovered.
    std::vector<Point> update(const Agents& agents, bool are_solid);

    void archive(Archive& io, Extent map, Time now);

private:
    void set_tiles(std::vector<Point> tiles);

    std::vector<Point> tiles_;  // In order, as is the next.
    std::vector<Point> still_;  // Those of paused and driven agents, at the last regular look.
    Rect bounds_;
    Time next_look_ = 0;
    bool is_stale_ = false;
};

}  // namespace wayfare::pathing::detail
