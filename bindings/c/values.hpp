#pragma once

// The library's small values as C has them, and back.

#include <vector>

#include "bindings/c/boundary.hpp"
#include "bindings/common/common.hpp"

namespace wayfare::pathing::detail::c {

Handles<Grid>& grids();

Cost cost_of(double cost);

/// Refuses a place so far off the map that it would count to another level.
Point point_of(const wayfare_place& place);
std::vector<Point> points_of(const wayfare_place* places, std::size_t count);
wayfare_place c_place(Point tile);

Location location_of(const wayfare_position& position);
wayfare_position c_position(Location at);

Rect rect_of(const wayfare_rect& area);
/// The part of an area that lies on the map.
Rect part_on(const Grid& grid, const wayfare_rect& area);
wayfare_rect c_rect(Rect area);

Goal goal_of(const wayfare_goal& goal);

/// Something that was made for a grid, and keeps it alive.
template <typename Made>
struct OnGrid {
    explicit OnGrid(std::shared_ptr<Grid> its_grid, const auto&... arguments)
        : grid(std::move(its_grid)), made(*grid, arguments...) {}

    std::shared_ptr<Grid> grid;
    Made made;
};

}  // namespace wayfare::pathing::detail::c
