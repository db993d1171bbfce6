#pragma once

/// @file
/// How long an agent waits for doors that keep a timetable. To a mover, a wall that the agent can
/// break is such a door too: it is open to routes, and the agent waits until it has fallen.

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "pathing/grid/grid.hpp"
#include "pathing/grid/tiles.hpp"

namespace wayfare::pathing::detail {

/// Calls `visit` with each door that a body on a tile of `area` could be in, and perhaps others.
template <typename Visit>
void for_each_door_near(const Grid& grid, Rect area, Visit visit) {
    const Rect part = intersection(area, grid.extent().all());
    const bool is_on_one_level = level_of(part) == level_of(Point{part.x, part.bottom() - 1});
    const Rect seen = is_on_one_level ? on_level(part, 0) : grid.bounds();
    grid.tiles().door_index.for_each_near(seen.grown(grid.body_width() / 2),
                                          [&](std::size_t door) { visit(grid.doors()[door]); });
}

/// Whether a body on `tile` is in a door with a timetable.
inline bool is_in_timed_door(const Grid& grid, Point tile) {
    const Tiles& tiles = grid.tiles();
    return (grid.has_timetables() || tiles.breakables > 0) &&
           (tiles.marks[tiles.index_of(tile)] & Tiles::timed) != 0;
}

/// Whether it is in one that is shut at this time.
bool is_in_shut_timed_door(const Grid& grid, Point tile, double seconds);

/// Whether a body on `tile` is in a wall or a door that it must first break or open.
inline bool is_in_breakable(const Grid& grid, Point tile) {
    return grid.tiles().is_breakable(grid.tiles().index_of(tile));
}

/// Whether a path enters a timed door, after leaving any that it starts in.
inline bool enters_timed_door(const Grid& grid, std::span<const Point> path) {
    const auto is_door = [&](Point tile) { return is_in_timed_door(grid, tile); };
    return std::any_of(std::ranges::find_if_not(path, is_door), path.end(), is_door);
}

/// False unless a step or a link may have to wait for a door. A knight's move, or a wide body on a
/// diagonal, can pass through one without ending in it.
bool meets_timed_door(const Grid& grid, Point from, Point to);

/// The wait, in seconds, for doors that are never open for long enough.
inline constexpr double endless_wait = 1e7;

/// How many seconds an agent that is ready at time `now` must wait on the first tile of `way`, so
/// that every timed door on the rest is open for as long as it is inside. The way should lead on to
/// the first tile past the doors, unless it ends in one. `heading` is the direction number of the
/// agent's last step, or -1.
///
/// Doors that the agent is in already do not count, so that it can always leave them.
double wait_at_doors(const Grid& grid, std::span<const Point> way, double now, double speed,
                     int heading);

/// The way that wait_at_doors() needs, for an agent that is about to step `from` one tile `to`
/// another. `next(tile)` gives the tile after the last one, or nothing where the agent's way ends.
template <typename Next>
std::vector<Point> way_through_doors(const Grid& grid, Point from, Point to, Next next) {
    std::vector<Point> way{from, to};
    while (meets_timed_door(grid, way.end()[-2], way.back())) {
        const std::optional<Point> tile = next(way.back());
        if (!tile) break;
        if (*tile != way.back()) way.push_back(*tile);
    }
    return way;
}

}  // namespace wayfare::pathing::detail
