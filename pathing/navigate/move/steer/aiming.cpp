#include "pathing/navigate/move/steer/aiming.hpp"

#include <utility>

#include "pathing/grid/door_times.hpp"

namespace wayfare::pathing::detail {

Aiming::Finding Aiming::aim(AgentIndex index) {
    const Agent& agent = crowd_.agents[index];
    const std::uint32_t way_serial = crowd_.walkers[index].way_serial;
    const bool is_new_way =
        std::exchange(crowd_.courses[index].way_serial, way_serial) != way_serial;
    catch_up(index, is_new_way);
    if (crowd_.courses[index].headway.has_given_up() ||
        (agent.state != State::moving && !crowd_.has_place(index))) {
        stand(index);
        return {};
    }
    note_progress(index, is_new_way);

    constexpr int lead = 8;
    Finding finding;
    std::optional<double> reach = look_ahead(index, finding);
    if (!reach && way_.tiles().front() != crowd_.bodies[index].tile) {
        const bool may_search = rerouting_.has_work_left();
        if (!rerouting_.find(index, lead)) {
            stand(index);
            if (!may_search) return {};
            return {agent.travelling() ? MoveReport::Type::blocked
                                       : MoveReport::Type::off_corridor};
        }
        reach = look_ahead(index, finding);
    }
    if (is_on_another_link(index) && rerouting_.find(index, lead + int{Passages::notice}))
        reach = look_ahead(index, finding);
    set_aim(index, reach);
    ask_for_passage(index);
    put_off_next_aim(index);
    if (way_.tiles().back() == crowd_.bodies[index].tile) look_at_end(index, finding);
    if (!crowd_.takes_room(index) && !finding.crossing) finding.crossing = step_if_caught(index);
    return finding;
}

SightLines Aiming::sight_of(AgentIndex index, std::span<const Point> way) const {
    constexpr double margin = 0.1;
    constexpr double fits_a_door = 0.48;
    const Obstacles& obstacles = crowd_.agents.obstacles;
    const Body& body = crowd_.bodies[index];
    return {crowd_.grid_of(index), body.position, std::min(body.clearance + margin, fits_a_door),
            way, obstacles.empty() ? nullptr : &obstacles};
}

/// Takes in what has happened since the agent last aimed.
void Aiming::catch_up(AgentIndex index, bool is_new_way) {
    constexpr double beats_between_aims = 0.4;
    constexpr double beats_between_reviews = 12;
    const Agent& agent = crowd_.agents[index];
    const Body& body = crowd_.bodies[index];
    Course& course = crowd_.courses[index];
    const bool is_new_state = std::exchange(course.state, agent.state) != agent.state;
    if (is_new_state || is_new_way) {
        course.detour.clear();
        course.look = most_look;
        course.queue.reset();
        course.review_again_at = 0;
        if (is_new_state) course.progress_at = crowd_.now;
    }
    // To wait is neither to get on nor to be stuck.
    const double elapsed = crowd_.now - std::exchange(course.aimed_at, crowd_.now);
    if (course.waits || course.at_door || crowd_.lets_others_by(index)) {
        course.progress_at = std::min(course.progress_at + elapsed, crowd_.now);
        course.queue_at = crowd_.now;
    }
    course.aim_again_at = crowd_.now + beats_between_aims * body.beat();
    course.waits = course.at_door = false;
    had_leave_ = std::exchange(course.may_enter_door, false) && !is_new_way;
    if (agent.travelling()) course.has_gathered = false;
    follow_detour(index);
    follow_route(index);
    if (course.review_again_at <= crowd_.now) {
        course.review_again_at = crowd_.now + beats_between_reviews * body.beat();
        rerouting_.review(index);
    }
}

/// Drops the tiles of a detour that the agent has passed.
void Aiming::follow_detour(AgentIndex index) {
    const Body& body = crowd_.bodies[index];
    Course& course = crowd_.courses[index];
    std::vector<Point>& detour = course.detour;
    const auto gap_to = [&](Point tile) { return squared(vec_of(tile) - body.position); };
    while (detour.size() > 1 && gap_to(detour.end()[-2]) < gap_to(detour.back())) detour.pop_back();
    if (detour.size() != 1) return;
    detour.clear();
    Corridor& corridor = crowd_.walkers[index].corridor;
    if (corridor.route() != nullptr) corridor.skip_to(course.rejoins_at);
}

/// Moves the cursor to the waypoint nearest the agent, without passing any that is farther.
void Aiming::follow_route(AgentIndex index) {
    Walker& walker = crowd_.walkers[index];
    const Route* const route = walker.corridor.route();
    if (route == nullptr) return;
    const Grid& grid = crowd_.grid_of(index);
    const Course& course = crowd_.courses[index];
    const Vec position = crowd_.bodies[index].position;
    const auto gap_to = [&](int waypoint) {
        return squared(vec_of(route->tile(waypoint)) - position);
    };
    const int last = course.detour.empty() ? route->last() : course.rejoins_at;
    int cursor = walker.corridor.cursor();
    for (; cursor < last && gap_to(cursor + 1) < gap_to(cursor); ++cursor) {
        const std::optional<Distance> step =
            grid.step_cost(route->tile(cursor), route->tile(cursor + 1));
        if (!step) break;
        walker.detours -= *step;
    }
    walker.corridor.skip_to(cursor);
}

void Aiming::note_progress(AgentIndex index, bool is_new_way) {
    const Body& body = crowd_.bodies[index];
    Course& course = crowd_.courses[index];
    Walker& walker = crowd_.walkers[index];
    const Corridor& corridor = walker.corridor;
    double to_go = length(vec_of(walker.target) - body.position);
    double stride = 0.5;
    if (corridor.field() != nullptr) {
        to_go = corridor.field()->cost_from(body.tile).value_or(course.least_to_go);
        stride *= crowd_.grid_of(index).cheapest().value();
        if (!is_new_way && to_go < course.least_to_go - stride)
            walker.detours -=
                std::llround(std::min(course.least_to_go - to_go, 1e6) * distance_per_cost);
    } else if (corridor.route() != nullptr) {
        to_go = crowd_.steps_to_go(index);
    } else if (!crowd_.is_astray(index) && crowd_.has_settled(index)) {
        course.progress_at = crowd_.now;
        is_new_way = true;
    }
    if (!is_new_way && to_go >= course.least_to_go - stride) return;
    course.least_to_go = to_go;
    if (is_new_way) return;
    course.progress_at = crowd_.now;
    if (crowd_.now > course.lent_until + settling_beats * body.beat()) course.loans_in_vain = 0;
}

/// Returns how far along its way the agent can see.
std::optional<double> Aiming::look_ahead(AgentIndex index, Finding& finding) {
    way_.look_along(crowd_, index);
    // One that has been pushed out of a timed door must ask to go in again.
    const Grid& grid = crowd_.grid_of(index);
    if (is_in_timed_door(grid, way_.tiles().front()) && !had_leave_ &&
        !is_in_timed_door(grid, crowd_.bodies[index].tile))
        return std::nullopt;
    if (way_.end() == End::door) stop_at_door(index, finding);
    return way_.farthest_in_sight(sight_of(index, way_.tiles()));
}

/// Whether it queues for a link on its route, and stands at another, such as the next lane of the
/// same stairs. A flow field knows by itself whether that one will do.
bool Aiming::is_on_another_link(AgentIndex index) const {
    const Tiles& tiles = crowd_.grid_of(index).tiles();
    const Point here = crowd_.bodies[index].tile;
    return way_.end() == End::crossing && way_.tiles().size() <= Passages::notice &&
           way_.tiles().back() != here && tiles.is_port(tiles.index_of(here)) &&
           crowd_.courses[index].queue_time.is_open() &&
           crowd_.walkers[index].corridor.route() != nullptr;
}

void Aiming::set_aim(AgentIndex index, std::optional<double> reach) {
    constexpr int least_look = 10;
    constexpr double past_the_bend = 1.5;
    constexpr double at_a_right_angle = 0.7;  // The share of its pace.
    Course& course = crowd_.courses[index];
    const double seen = reach.value_or(0);
    // Wherever it is in its own tile, it can slide along the walls towards the next.
    course.aim = way_.point_at(reach.value_or(std::min(way_.last(), 0.5)));
    course.stops_at_aim =
        seen == way_.last() && way_.end() != End::goes_on && way_.end() != End::crossing;
    const Vec onward =
        unit(way_.point_at(std::min(seen + past_the_bend, way_.last())) - course.aim);
    const double straightness =
        onward == Vec{} ? 1 : dot(onward, unit(course.aim - crowd_.bodies[index].position));
    course.cornering =
        std::min(1.0, at_a_right_angle + at_a_right_angle * std::max(straightness, 0.0));
    course.look = std::clamp(2 * static_cast<int>(seen) + 4, least_look, most_look);
}

/// A far aim hardly moves.
void Aiming::put_off_next_aim(AgentIndex index) {
    const Body& body = crowd_.bodies[index];
    Course& course = crowd_.courses[index];
    const double distance = length(course.aim - body.position);
    if (distance <= 4 || way_.end() == End::door || course.is_hindered) return;
    const Tiles& tiles = crowd_.grid_of(index).tiles();
    const auto is_narrow = [&](Point tile) { return is_in_passage(tiles, tiles.index_of(tile)); };
    const std::span<const Point> way = way_.tiles();
    if (std::ranges::none_of(way.first(std::min<std::size_t>(way.size(), 8)), is_narrow))
        course.aim_again_at = crowd_.now + std::min(distance / 8, 2.0) * body.beat();
}

/// For an agent that stands on the last tile of its way.
void Aiming::look_at_end(AgentIndex index, Finding& finding) {
    constexpr double near_centre = 0.3;
    const Walker& walker = crowd_.walkers[index];
    const Body& body = crowd_.bodies[index];
    Course& course = crowd_.courses[index];
    if (way_.end() == End::crossing) {
        course.aim_again_at = 0;
        const Vec onward = vec_of(span_between(body.tile, way_.beyond()));
        const Vec offset = body.position - course.aim;
        const bool is_past = squared(onward) < 3 && dot(offset, onward) > 0;
        // In a queue, all press towards the centre, and so keep each other from it.
        const bool is_near_enough = length(offset) < near_centre ||
                                    (course.queue_time.is_open() &&
                                     crowd_.grid_of(index).takes_link(body.tile, way_.beyond()));
        if ((is_near_enough || is_past) && !course.waits) finding.crossing = way_.beyond();
    } else if (crowd_.agents[index].travelling() && way_.end() != End::door &&
               way_.end() != End::goes_on && body.tile != Point(walker.target) &&
               !walker.corridor.ends_at(body.tile)) {
        finding.report = MoveReport::Type::blocked;
    }
}

/// A wide body can be caught between arrows. One that passes through others cannot be lent to the
/// TileMover for that, but needs nobody's leave to slide on to its next tile.
std::optional<Point> Aiming::step_if_caught(AgentIndex index) const {
    constexpr double beats_caught = 16;
    if (!crowd_.is_under_way(index) || (crowd_.beats_without_progress(index) < beats_caught &&
                                        !crowd_.courses[index].headway.needs_tile_steps()))
        return std::nullopt;
    const std::span<const Point> way = way_.tiles();
    if (way.front() != crowd_.bodies[index].tile) return way.front();
    if (way.size() > 1) return way[1];
    return way_.end() == End::crossing ? std::optional(way_.beyond()) : std::nullopt;
}

void Aiming::stand(AgentIndex index) {
    Course& course = crowd_.courses[index];
    course.aim = crowd_.bodies[index].position;
    course.waits = true;
    course.progress_at = crowd_.now;
    course.queue.reset();
    crowd_.passages.withdraw(index);
}

void Aiming::aim_at_step(AgentIndex index, Point from, Point to) {
    const Grid& grid = crowd_.grid_of(index);
    const Body& body = crowd_.bodies[index];
    Course& course = crowd_.courses[index];
    course.waits = course.at_door = false;
    course.may_enter_door = meets_timed_door(grid, from, to);
    const Point corner = body.tile == to ? to : way_to_walk(grid, from, to).value_or(to);
    const std::array way{body.tile, from, to, corner};
    hold_passage(index, std::span(way).subspan(1, from == to ? 1 : 2));
    course.stops_at_aim = corner == to;
    if (body.tile != corner) to = corner;

    SightLines sight = sight_of(index, way);
    sight.clearance = body.clearance;
    const Point apart = to - body.tile;
    const Vec start = vec_of(std::abs(apart.x) + std::abs(apart.y) <= 1 ? body.tile : from);
    for (const double share : {1.0, 0.75, 0.5, 0.25, 0.0}) {
        course.aim = start + (vec_of(to) - start) * share;
        if (sight.cost_to(course.aim)) return;
        course.stops_at_aim = false;
    }
}

}  // namespace wayfare::pathing::detail
