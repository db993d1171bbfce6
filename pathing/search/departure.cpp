#include "pathing/search/departure.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "pathing/grid/door_times.hpp"

namespace wayfare::pathing::detail {

Distance cost_after(const Departure& departure, const Grid& grid, std::span<const Point> path) {
    constexpr Distance dearest = Distance{1} << 50;
    const TurnPrices turns(grid.movement());
    Distance cost = 0;
    int heading = departure.heading;
    for (std::size_t step = 1; step < path.size() && cost < dearest; ++step) {
        const Point from = path[step - 1];
        const Point to = path[step];
        if (departure.speed > 0 && meets_timed_door(grid, from, to)) {
            const double now = departure.seconds + to_cost(cost) / departure.speed;
            std::size_t last = step;
            const auto way = way_through_doors(grid, from, to, [&](Point) {
                return ++last < path.size() ? std::optional(path[last]) : std::nullopt;
            });
            const double wait = wait_at_doors(grid, way, now, departure.speed, heading);
            cost += wait < endless_wait
                        ? std::llround(std::min(wait * departure.speed * distance_per_cost, 0x1p50))
                        : dearest;
        }
        cost += grid.step_cost(from, to).value_or(0);
        if (turns.free() || grid.takes_link(from, to)) continue;
        cost += turns.between(heading, direction_of(to - from));
        heading = direction_of(to - from);
    }
    return cost;
}

}  // namespace wayfare::pathing::detail
