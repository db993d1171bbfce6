#pragma once

#include <vector>

#include "pathing/grid/grid.hpp"

namespace wayfare::pathing::detail {

/// Where a map's landmarks stand: for each column of a table, one tile in every sizeable region.
/// It depends only on the map as it is now, and on few of its tiles, so a repaired table equals one
/// built afresh and an edit seldom moves a landmark.
using LandmarkPlan = std::vector<std::vector<Point>>;

/// About the work that plan_landmarks() takes.
inline int landmark_planning_work(const Grid& grid) {
    return 700 * grid.extent().levels;
}

/// Spreads `columns` landmarks evenly round the rim of each region: a landmark guides best when
/// it lies behind one end of a trip.
LandmarkPlan plan_landmarks(const Grid& grid, int columns);

/// Archives a plan that is empty, or for so many columns.
void archive_plan(Archive& io, LandmarkPlan& plan, Extent map, std::size_t columns);

}  // namespace wayfare::pathing::detail
