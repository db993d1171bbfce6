#pragma once

#include <vector>

#include "pathing/grid/grid.hpp"

namespace wayfare::pathing::detail {

/// Where a map's landmarks stand. It depends only on the map as it is now, and on few of its
/// tiles, so a repaired table equals one built afresh and an edit seldom moves a landmark.
struct LandmarkPlan {
    /// For each column of the table, one tile in every sizeable region.
    std::vector<std::vector<Point>> landmarks;
    Cost usual_cost;
};

/// About the work that plan_landmarks() takes.
inline constexpr int landmark_planning_work = 700;

/// Spreads `columns` landmarks evenly round the rim of each region: a landmark guides best when
/// it lies behind one end of a trip.
LandmarkPlan plan_landmarks(const Grid& grid, int columns);

}  // namespace wayfare::pathing::detail
