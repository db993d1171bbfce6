#pragma once

#include "pathing/navigate/agents/walkers.hpp"

namespace wayfare::pathing::detail {

/// How long a solid agent has been in its present queue. At a link, that time counts towards the
/// crossing. So it starts again once the agent is through a gap, and is held up by something else.
struct QueueTime {
    /// So many steps with no hindrance end a queue.
    static constexpr int clear_run = 4;

    Time since = never;  ///< `never` while it is in none.
    Time lost = 0;
    Point narrowest;  ///< Of the last few tiles.

    bool is_open() const { return since != never; }
    /// Takes in that the agent waits for a tile.
    void wait_for(Point tile, Time now);
    /// Takes in where the agent is.
    void pass(const Grid& grid, Point tile, bool is_hindered, Time now);
    void end() { since = never; }

    void archive(Archive& io, Extent map, Time now);
};

}  // namespace wayfare::pathing::detail
