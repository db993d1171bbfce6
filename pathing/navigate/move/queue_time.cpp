#include "pathing/navigate/move/queue_time.hpp"

#include <algorithm>
#include <bit>

#include "pathing/navigate/archiving.hpp"

namespace wayfare::pathing::detail {
namespace {

/// How narrow a tile is. The end of a link counts as the narrowest.
int ways_out_of(const Grid& grid, Point tile) {
    const Index index = grid.tiles().index_of(tile);
    return grid.tiles().is_port(index) ? 1 : std::popcount(grid.tiles().moves[index]);
}

}  // namespace

void QueueTime::wait_for(Point tile, Time now) {
    if (!is_open()) *this = {now, 0, tile};
    narrowest = tile;
}

void QueueTime::pass(const Grid& grid, Point tile, bool is_hindered, Time now) {
    constexpr int ways_by_a_wall = 5;
    if (!is_open()) wait_for(tile, now);
    const bool is_left_behind =
        is_hindered && squared_tiles_apart(narrowest, tile) > clear_run * clear_run;
    const int ways = ways_out_of(grid, tile);
    const int fewest = ways_out_of(grid, narrowest);
    if (is_left_behind && fewest < std::min(ways, ways_by_a_wall) && lost > time_per_second) end();
    if (is_left_behind || ways < fewest + (is_hindered ? 1 : 0)) wait_for(tile, now);
}

void QueueTime::archive(Archive& io, Extent map, Time now) {
    archive_time_or_never(io, since, now);
    io.balances(lost);
    io.tile(narrowest, map);
}

}  // namespace wayfare::pathing::detail
