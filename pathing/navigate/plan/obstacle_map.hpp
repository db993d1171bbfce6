#pragma once

#include <span>

#include "pathing/guide/guides.hpp"
#include "pathing/navigate/agents/obstacles.hpp"

namespace wayfare::pathing::detail {

/// A copy of a grid in which Obstacles are walls. It is made when they first bar an agent's way,
/// and only such agents search it.
struct ObstacleMap {
    explicit ObstacleMap(const Grid& live) : grid(live), guides(grid, {.landmark_memory = 0}) {}

    /// Takes in the edits after `since`, among which was no reset.
    void follow_edits(const Grid& live, Version since, const Obstacles& obstacles);
    /// Takes in the tiles that have been covered or uncovered.
    void follow_obstacles(const Grid& live, std::span<const Point> changed,
                          const Obstacles& obstacles);

    Grid grid;
    Guides guides;
};

}  // namespace wayfare::pathing::detail
