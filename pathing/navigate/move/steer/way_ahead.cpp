#include "pathing/navigate/move/steer/way_ahead.hpp"

#include "pathing/grid/door_times.hpp"

namespace wayfare::pathing::detail {
namespace {

/// The cost of a step with no wall, arrow or link near it, which most are.
std::optional<Distance> plain_step(const Tiles& tiles, Point from, Point to) {
    const Index index = tiles.index_of(from);
    const auto direction = static_cast<unsigned>(direction_of(to - from));
    if (direction >= 8 || tiles.moves[index] != 255 || tiles.is_port(index)) return std::nullopt;
    return tiles.step_cost(index, static_cast<int>(direction));
}

}  // namespace

std::optional<Point> way_to_walk(const Grid& grid, Point from, Point to) {
    const Tiles& tiles = grid.tiles();
    const Index index = tiles.index_of(from);
    if (tiles.is_port(index) && grid.takes_link(from, to)) return std::nullopt;
    const int direction = direction_of(to - from);
    if (direction < 4 || direction >= 8 || (tiles.moves[index] == 255 && !grid.has_timed_doors()))
        return to;
    const auto leads_by = [&](Point side) {
        return tiles.step_between(from, side) && tiles.step_between(side, to) &&
               (!is_in_timed_door(grid, side) || is_in_timed_door(grid, from) ||
                is_in_timed_door(grid, to));
    };
    const Point one{from.x, to.y};
    const Point other{to.x, from.y};
    if (leads_by(one)) return leads_by(other) ? to : one;
    return leads_by(other) ? std::optional(other) : std::nullopt;
}

void WayAhead::look_along(const SteeringCrowd& crowd, AgentIndex index) {
    const Grid& grid = crowd.grid_of(index);
    const Walker& walker = crowd.walkers[index];
    const Course& course = crowd.courses[index];
    const Point here = crowd.bodies[index].tile;
    Corridor rest = walker.corridor;
    std::size_t left = course.detour.size();
    if (left > 0 && rest.route() != nullptr) rest.skip_to(course.rejoins_at);
    way_.assign(1, left > 0 ? course.detour[--left] : crowd.start_of_corridor(index));
    costs_.assign(1, 0);
    const bool has_doors = grid.has_timed_doors();
    // Doors that adjoin are passed in one go.
    bool is_in_door = is_in_timed_door(grid, here) || course.may_enter_door;
    bool has_met_door = is_in_timed_door(grid, here);
    for (end_ = End::goes_on; std::ssize(way_) <= course.look;) {
        const Point from = way_.back();
        std::optional<Point> next;
        if (left > 0) {
            next = course.detour[--left];
        } else if (const std::optional<Waypoint> after = rest.after({from})) {
            next = after->tile();
            rest.advance();
        }
        if (const auto plain =
                next && !has_doors ? plain_step(grid.tiles(), from, *next) : std::nullopt) {
            way_.push_back(*next);
            costs_.push_back(costs_.back() + to_cost(*plain));
            continue;
        }
        const std::optional<Distance> step = next ? grid.step_cost(from, *next) : std::nullopt;
        if (!step) {
            end_ = next ? End::wall : End::corridor;
            return;
        }
        beyond_ = *next;
        const bool is_door = meets_timed_door(grid, from, *next);
        const std::optional<Point> first = way_to_walk(grid, from, *next);
        const bool must_wait = is_door && (!is_in_door || is_in_breakable(grid, *next));
        if (!first || must_wait) {
            end_ = must_wait ? End::door : End::crossing;
            return;
        }
        if (first != next) {
            way_.push_back(*first);
            costs_.push_back(costs_.back() + to_cost(*grid.step_cost(from, *first)));
        }
        has_met_door = has_met_door || is_door;
        if (has_met_door && !is_door && way_.size() > 1) is_in_door = false;
        way_.push_back(*next);
        costs_.push_back(costs_.back() +
                         to_cost(first == next ? *step : *grid.step_cost(*first, *next)));
    }
}

Vec WayAhead::point_at(double tiles) const {
    const auto whole = static_cast<std::size_t>(tiles);
    const Vec before = vec_of(way_[whole]);
    return whole + 1 == way_.size()
               ? before
               : before + (vec_of(way_[whole + 1]) - before) * (tiles - static_cast<double>(whole));
}

/// It tries 1, 2, 4 and so on, and then halves the gap.
std::optional<double> WayAhead::farthest_in_sight(const SightLines& sight) const {
    constexpr double slack = 1.002;
    const double whole_way = last();
    const auto cost_at = [&](double tiles) {
        const auto whole = static_cast<std::size_t>(tiles);
        const double next = costs_[std::min(whole + 1, way_.size() - 1)];
        return costs_[whole] + (next - costs_[whole]) * (tiles - static_cast<double>(whole));
    };
    std::optional<double> seen;
    double start = 0;  // What it costs to come to the way's first tile, going by the best line yet.
    const auto sees = [&](double tiles) {
        const double most = seen ? slack * (start + cost_at(tiles)) + 1e-6 : 1e300;
        const std::optional<double> cost = sight.cost_to(point_at(tiles), most);
        if (cost) start = *cost - cost_at(*(seen = tiles));
        return cost.has_value();
    };

    double hidden = std::min(1.0, whole_way);
    if (!sees(hidden) && (whole_way == 0 || !sees(0))) return std::nullopt;
    // On even ground nothing is cheaper than a straight line.
    const bool is_even = costs_.back() <= 1.415 * whole_way * sight.grid.cheapest().value();
    if (*seen == hidden && is_even && hidden < whole_way && sees(whole_way)) return seen;
    while (*seen == hidden && hidden < whole_way) sees(hidden = std::min(2 * hidden, whole_way));
    while (hidden - *seen > std::max(0.126, *seen / 16)) {
        const double middle = (*seen + hidden) / 2;
        if (!sees(middle)) hidden = middle;
    }
    return seen;
}

}  // namespace wayfare::pathing::detail
