#pragma once

#include <vector>

#include "pathing/guide/guides.hpp"
#include "pathing/search/work_meter.hpp"

namespace wayfare::pathing::detail {

/// The first steps of a likely way to `target`, found with no search, which cost at most `most`.
///
/// They follow the best way to the portals' landmark that lies most nearly behind the target.
/// Without such a landmark, each step is the one that gains most ground for its cost, towards the
/// target or a link that leads nearer to it. Every step can be taken back, so walking them loses at
/// most twice what they cost.
std::vector<Point> head_start(const Guides& guides, Point from, Point target, Distance most,
                              WorkMeter& meter);

/// No route between two tiles costs less than this, going by distances alone.
Distance least_cost_by_distance(const Grid& grid, Point from, Point to, WorkMeter& meter);
/// The same by the blocks' landmarks. It is far closer, but takes some hundreds of units of work.
Distance least_cost_by_landmarks(const Guides& guides, Point from, Point to, WorkMeter& meter);

}  // namespace wayfare::pathing::detail
