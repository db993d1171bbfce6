#include "pathing/grid/door_times.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdlib>

namespace wayfare::pathing::detail {
namespace {

/// Whether `holds` for a tile that a body stands on during a step or a link, other than the first.
template <typename Holds>
bool any_passed(const Grid& grid, Point from, Point to, Holds holds) {
    if (holds(to)) return true;
    const Point step = to - from;
    const int direction = direction_of(step);
    if (direction < 4 || grid.takes_link(from, to)) return false;
    if (grid.body_width() > 1 && (holds({from.x, to.y}) || holds({to.x, from.y}))) return true;
    const auto [first, second] = crossed_by(step);
    return direction >= 8 && (holds(from + first) || holds(from + second));
}

/// The seconds from setting out to the arrival on each tile of a way.
std::vector<double> arrivals_along(const Grid& grid, std::span<const Point> way, double speed,
                                   int heading) {
    const TurnPrices turns(grid.movement());
    std::vector<double> arrivals{0};
    arrivals.reserve(way.size());
    for (std::size_t i = 1; i < way.size(); ++i) {
        const Point span = span_between(way[i - 1], way[i]);
        const std::optional<Distance> step = grid.step_cost(way[i - 1], way[i]);
        // An agent that was pushed off its route has a gap to close.
        double cost =
            step ? to_cost(*step)
                 : (std::abs(span.x) + std::abs(span.y)) * grid.walking_cost(way[i]).value();
        if (!grid.takes_link(way[i - 1], way[i])) {
            if (step)
                cost -= to_cost(grid.tiles().step_surcharge(grid.tiles().index_of(way[i - 1]),
                                                            direction_of(span)));
            cost += to_cost(turns.between(heading, direction_of(span)));
            heading = direction_of(span);
        }
        arrivals.push_back(arrivals.back() + cost / speed);
    }
    return arrivals;
}

/// The time for which a door must be open, in seconds from setting out.
struct Stay {
    Timetable timetable;
    double first;
    double last;
};

/// The stay for the steps of a way from tile `before` to tile `after`.
///
/// A body one tile wide is a point, which is outside for half of the step in and half of the step
/// out. The door should be open then too, so that it does not seem to shut on the agent, but a door
/// that shuts too soon for that can still be used.
Stay stay_between(const Grid& grid, std::span<const Point> way, std::span<const double> arrivals,
                  std::size_t before, std::size_t after, const Door& door) {
    const auto time_outside = [&](std::size_t outside, std::size_t inside) {
        const int direction = direction_of(way[inside] - way[outside]);
        if (grid.body_width() > 1 || direction < 0 || direction >= 8 ||
            door.area.contains(way[outside]))
            return 0.0;
        const double cost = grid.walking_cost(way[outside]).value();
        const double share =
            std::min(0.5, cost / (cost + grid.walking_cost(way[inside]).value() + 1e-9));
        return share * std::abs(arrivals[inside] - arrivals[outside]);
    };
    // A turn is made before the step, so it does not count as time outside on the way out.
    const double coming = time_outside(before, before + 1);
    const double leaving = grid.movement().turn_cost > 0 ? 0 : time_outside(after, after - 1);
    const double inside = arrivals[after] - arrivals[before] - coming - leaving;
    const double spare = std::max(0.0, door.timetable->open_for - inside) / 2;
    const double given_up = spare < coming + leaving ? 1 - spare / (coming + leaving) : 0;
    return {*door.timetable, arrivals[before] + given_up * coming,
            arrivals[after] - given_up * leaving};
}

std::vector<Stay> stays_along(const Grid& grid, std::span<const Point> way, double speed,
                              int heading) {
    // A long way passes near many doors, and meets few.
    std::vector<std::size_t> meetings;
    Rect reached;
    for (std::size_t i = 1; i < way.size(); ++i) {
        if (!meets_timed_door(grid, way[i - 1], way[i])) continue;
        meetings.push_back(i);
        for (const Point tile : {way[i - 1], way[i]})
            reached = enclosing(reached, {tile.x, tile.y, 1, 1});
    }
    std::vector<Stay> stays;
    if (meetings.empty()) return stays;
    const std::vector<double> arrivals = arrivals_along(grid, way, speed, heading);
    for_each_door_near(grid, reached, [&](const Door& door) {
        const Rect area = grid.places_covering(door.area);
        if (intersection(area, reached).empty() || !door.open || !door.timetable) return;
        const auto is_inside = [&](Point tile) { return area.contains(tile); };
        for (std::size_t after : meetings) {
            const std::size_t before = after - 1;
            if (is_inside(way[before]) || !any_passed(grid, way[before], way[after], is_inside))
                continue;
            while (after + 1 < way.size() && is_inside(way[after])) ++after;
            stays.push_back(stay_between(grid, way, arrivals, before, after, door));
        }
    });
    return stays;
}

}  // namespace

bool is_in_shut_timed_door(const Grid& grid, Point tile, double seconds) {
    bool is_shut = false;
    if (!is_in_timed_door(grid, tile)) return false;
    for_each_door_near(grid, {tile.x, tile.y, 1, 1}, [&](const Door& door) {
        is_shut = is_shut || (door.timetable && grid.places_covering(door.area).contains(tile) &&
                              !door.timetable->is_open_at(seconds));
    });
    return is_shut;
}

bool meets_timed_door(const Grid& grid, Point from, Point to) {
    return grid.has_timed_doors() &&
           any_passed(grid, from, to, [&](Point tile) { return is_in_timed_door(grid, tile); });
}

// Each door that would be shut puts the start off until it next opens. Doors that adjoin can put it
// off in turn for ever, so the rounds are limited.
double wait_at_doors(const Grid& grid, std::span<const Point> way, double now, double speed,
                     int heading) {
    // Clocks are rounded, and one that waits for the moment of opening must not miss it.
    constexpr double grace = 1e-4;
    constexpr int most_rounds = 64;
    // Nobody knows when a wall will fall, so the agent looks again soon.
    constexpr double between_looks = 0.1;
    if (way.size() > 1 && is_in_breakable(grid, way[1])) return between_looks;
    const std::vector<Stay> stays = stays_along(grid, way, speed, heading);
    double wait = 0;
    for (int round = 0; round < most_rounds && wait < endless_wait; ++round) {
        const double tried = wait;
        for (const auto& [timetable, first, last] : stays) {
            const double latest = timetable.open_for - (last - first);
            if (!(latest >= -grace)) return endless_wait;
            const double period = timetable.open_for + timetable.shut_for;
            const double since_opening =
                std::fmod(now + wait + first + timetable.offset + grace, period) - grace;
            if (since_opening > std::max(latest, grace)) wait += period - since_opening;
        }
        if (wait == tried) return wait;
    }
    return endless_wait;
}

}  // namespace wayfare::pathing::detail
