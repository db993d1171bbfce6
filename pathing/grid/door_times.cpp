#include "pathing/grid/door_times.hpp"

#include <algorithm>
#include <cmath>

namespace wayfare::pathing::detail {

double wait_at_doors(const Grid& grid, Point from, Point to, double now, double speed) {
    // Clocks are rounded, and one that waits for the moment of opening must not miss it.
    constexpr double grace = 1e-4;
    double longest = 0;
    for (const Door& door : grid.doors()) {
        const Rect area = grid.places_covering(door.area);
        if (!door.open || !door.timetable || !area.contains(to) || area.contains(from)) continue;
        const auto [open_for, shut_for, offset] = *door.timetable;
        const double cost = std::max(grid.cost(from).value(), grid.cost(to).value());
        const double crossing = (std::min(area.width, area.height) + 1) * cost / speed;
        const double since_opening = std::fmod(now + offset + grace, open_for + shut_for) - grace;
        if (since_opening > std::max(open_for - crossing, grace))
            longest = std::max(longest, open_for + shut_for - since_opening);
    }
    return longest;
}

}  // namespace wayfare::pathing::detail
