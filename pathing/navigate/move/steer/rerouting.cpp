#include "pathing/navigate/move/steer/rerouting.hpp"

#include "pathing/grid/door_times.hpp"
#include "pathing/navigate/move/tile/local_field.hpp"

namespace wayfare::pathing::detail {

Work Rerouting::refill(Work allowance) {
    const Work spent = given_ - allowance_;
    given_ = allowance_ = allowance;
    return spent;
}

std::vector<Point> Rerouting::tiles_ahead(AgentIndex index, int most) const {
    const Course& course = crowd_.courses[index];
    Corridor rest = crowd_.walkers[index].corridor;
    std::vector<Point> way(course.detour.rbegin(), course.detour.rend());
    if (rest.route() != nullptr && !way.empty()) rest.skip_to(course.rejoins_at);
    if (way.empty()) way.push_back(crowd_.start_of_corridor(index));
    const std::vector<Point> onward = rest.tiles_from({way.back()}, most - std::ssize(way));
    way.insert(way.end(), onward.begin() + 1, onward.end());
    return way;
}

bool Rerouting::find(AgentIndex index, int lead) {
    const Grid& grid = crowd_.grid_of(index);
    const Walker& walker = crowd_.walkers[index];
    const Obstacles& obstacles = crowd_.agents.obstacles;
    const Point here = crowd_.bodies[index].tile;
    Course& course = crowd_.courses[index];
    if (allowance_ <= 0) return false;

    // Its route was planned by the clock and round obstacles, and a detour must not undo that.
    Point foot = walker.target;
    int waypoint = 0;
    bool avoids_doors = true;
    bool avoids_obstacles = !obstacles.empty();
    if (const Route* const route = walker.corridor.route()) {
        const int cursor = walker.corridor.cursor();
        const int from = course.detour.empty() ? cursor : course.rejoins_at;
        waypoint = route->walk(grid, from, std::clamp(cursor + lead, from, route->last())).reaches;
        foot = route->tile(waypoint);
        for (int passed = cursor; passed <= waypoint; ++passed) {
            avoids_doors = avoids_doors && !is_in_timed_door(grid, route->tile(passed));
            avoids_obstacles = avoids_obstacles && !obstacles.covers(route->tile(passed));
        }
    }
    const auto step = static_cast<double>(grid.cost(here).value() * distance_per_cost);
    const bool minds_traffic = crowd_.is_under_way(index) && course.loans_in_vain == 0;
    LocalField field(grid, foot, here, [&](Point tile, int direction) {
        if ((avoids_doors && is_in_timed_door(grid, tile)) ||
            (avoids_obstacles && obstacles.bar(grid, tile + steps[direction], tile)))
            return 16 * dearest_step;
        return minds_traffic ? static_cast<Distance>(
                                   step * toll_for(grid.tiles(), tile, tile + steps[direction]))
                             : 0;
    });
    // It runs to its end, which later frames pay for.
    Work work = unlimited;
    const bool is_found = field.cost_from(here, work).has_value();
    allowance_ -= unlimited - work;
    if (!is_found) return false;
    const double before = crowd_.steps_to_go(index);
    course.detour = field.way_from(here);
    std::ranges::reverse(course.detour);
    course.rejoins_at = waypoint;
    course.least_to_go += crowd_.steps_to_go(index) - before;
    return true;
}

int Rerouting::count_of(Booking booking) const {
    const auto found = counts_.find(booking);
    return found == counts_.end() ? 0 : found->second;
}

double Rerouting::toll_for(const Tiles& tiles, Point from, Point to) const {
    constexpr double dearest = 60;
    constexpr double for_each_contrary = 1.2;
    constexpr int longest_push = 30;
    const int direction = direction_of(to - from);
    if (direction < 0 || direction >= 4 || !is_in_passage(tiles, tiles.index_of(from))) return 0;
    // One that rests in the way must be pushed out of the passage, and then come back.
    const double in_the_way = count_of(booking(from, parked)) == 0
                                  ? 0
                                  : 4 + 1.5 * std::min(passage_length(tiles, from), longest_push);
    return in_the_way +
           std::min(for_each_contrary * count_of(booking(from, direction ^ 1)), dearest);
}

void Rerouting::review(AgentIndex index) {
    constexpr int horizon = 64;
    constexpr double bearable = 1;
    const Tiles& tiles = crowd_.grid_of(index).tiles();
    const Walker& walker = crowd_.walkers[index];
    const auto is_narrow = [&](Point tile) { return is_in_passage(tiles, tiles.index_of(tile)); };
    cancel_bookings(index);
    if (!crowd_.takes_room(index)) return;
    bookings_.resize(crowd_.modes.size());
    std::vector<Booking>& booked = bookings_[index];
    if (!crowd_.is_under_way(index)) {
        const Point place =
            crowd_.has_place(index) ? Point(walker.target) : crowd_.bodies[index].tile;
        if (is_narrow(place)) ++counts_[booked.emplace_back(booking(place, parked))];
        return;
    }

    std::vector<Point> way = tiles_ahead(index, horizon);
    double toll = 0;
    for (std::size_t step = 1; step < way.size(); ++step)
        toll += toll_for(tiles, way[step - 1], way[step]);
    const Passages::Claim* const claim = crowd_.passages.asked_by(index);
    const bool is_committed =
        crowd_.passages.is_inside(index) || (claim != nullptr && claim->is_granted);
    if (toll > bearable && !is_committed && walker.corridor.route() != nullptr &&
        find(index, horizon))
        way = tiles_ahead(index, horizon);
    for (std::size_t step = 1; step < way.size(); ++step) {
        const int direction = direction_of(way[step] - way[step - 1]);
        if (direction >= 0 && direction < 4 && is_narrow(way[step - 1]))
            ++counts_[booked.emplace_back(booking(way[step - 1], direction))];
    }
}

void Rerouting::cancel_bookings(AgentIndex index) {
    if (index >= bookings_.size()) return;
    for (const Booking booked : bookings_[index]) {
        if (--counts_[booked] == 0) counts_.erase(booked);
    }
    bookings_[index].clear();
}

}  // namespace wayfare::pathing::detail
