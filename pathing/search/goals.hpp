#pragma once

#include <vector>

#include "pathing/grid/grid.hpp"
#include "pathing/search/result.hpp"

namespace wayfare::pathing::detail {

/// Where a route for a query may end.
struct Goals {
    std::vector<Point> tiles;  ///< All in reach of the start, in the query's order.
    /// `found` or `partial` if there are tiles, and otherwise why there are none.
    Status status = Status::found;
};

/// The tiles to stand on for a query's goals. It reads the regions, and does no search.
///
/// A body stands on a goal if it can get there. If not, a wide one arrives on any tile from which
/// it covers the goal. With neither, Query::nearest gives the tiles in reach that are nearest `to`.
Goals goals_in_reach(const Grid& grid, const Query& query);

}  // namespace wayfare::pathing::detail
