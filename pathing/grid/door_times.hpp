#pragma once

#include "pathing/grid/grid.hpp"

namespace wayfare::pathing::detail {

/// False unless a step on to `tile` may have to wait for a door.
inline bool is_in_timed_door(const Grid& grid, Point tile) {
    const Tiles& tiles = grid.tiles();
    return grid.has_timed_doors() && (tiles.marks[tiles.index_of(tile)] & Tiles::timed) != 0;
}

/// How many seconds an agent that is ready at time `now` must wait to step from one tile to
/// another.
///
/// It enters a timed door only with time to cross it, the short way, before it shuts. One that is
/// too slow for that enters as the door opens. Nobody inside a door is stopped, so setting out
/// later never gets one through sooner, and a search can keep just the earliest arrival at each
/// tile.
double wait_at_doors(const Grid& grid, Point from, Point to, double now, double speed);

}  // namespace wayfare::pathing::detail
