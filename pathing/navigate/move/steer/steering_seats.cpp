// How a SteeringMover puts bodies down: new ones, and those that have been moved.

#include <utility>

#include "pathing/navigate/agents/sorting.hpp"
#include "pathing/navigate/move/steer/steering_mover.hpp"
#include "pathing/navigate/move/steer/walls.hpp"

namespace wayfare::pathing::detail {

void SteeringMover::seat_all() {
    tile_steps_.solver().clear_seats();
    walkers_.displaced.clear();
    for (AgentIndex index = 0; index < agents_.slots(); ++index) walkers_.note_displaced(index);
    reseat();
}

void SteeringMover::make_room() {
    crowd_.modes.resize(agents_.slots());
    crowd_.bodies.resize(agents_.slots());
    crowd_.courses.resize(agents_.slots());
    walkers_.places.resize(agents_.slots());
    tile_steps_.solver().make_room();
}

void SteeringMover::reseat() {
    if (walkers_.displaced.empty()) return;
    crowd_.now = seconds_of(agents_.now());
    make_room();
    std::vector<AgentIndex> listed = std::exchange(walkers_.displaced, {});
    // Those that cannot be moved come first.
    std::ranges::stable_partition(listed, [&](AgentIndex index) { return !crowd_.steers(index); });
    for (const AgentIndex index : listed) {
        if (crowd_.modes[index] == Mode::absent) continue;
        tile_steps_.release(index);
        tile_steps_.solver().forget_guest(index);
        crowd_.passages.withdraw(index);
        rerouting_.cancel_bookings(index);
        crowd_.courses[index].queue_time.end();
        placing_.forget();
        if (!agents_.exists(index) || agents_[index].state == State::buried) {
            crowd_.bodies[index] = {};
            crowd_.courses[index] = {};
        }
        if (crowd_.modes[index] != Mode::fixed || !agents_.exists(index) || crowd_.steers(index))
            crowd_.modes[index] = Mode::absent;
    }
    for (const AgentIndex index : listed) {
        if (agents_.exists(index) && crowd_.modes[index] <= Mode::fixed) seat(index);
    }
    if (index_.is_overgrown()) index_.rebuild(crowd_);
}

void SteeringMover::seat(AgentIndex index) {
    constexpr double slack = 0.05;
    const Agent& agent = agents_[index];
    const Waypoint place = agents_.place(index);
    const Location at = to_location(place.position());
    if (agent.hindrance != Hindrance{}) report({index, MoveReport::Type::hindered});
    if (agent.state == State::buried) {
        if (walkers_.is_off_its_leg(index)) walkers_.put(index, Leg::standing_at({place.tile()}));
        crowd_.modes[index] = Mode::absent;
        return;
    }
    if (!crowd_.steers(index)) return seat_fixed(index, {at.x, at.y});

    Body& body = crowd_.bodies[index];
    body = {.position = {at.x, at.y}, .facing = body.facing, .tile = place.tile()};
    crowd_.courses[index] = {
        .aim = body.position,
        .waits = true,
        .has_gathered = crowd_.courses[index].has_gathered && agent.trip.type != Trip::Type::none,
        .aimed_at = crowd_.now,
        .stirred_at = crowd_.now};
    crowd_.fit(index);
    for (const Walls::Edge& edge : Walls(crowd_, index))
        body.position -= edge.away * std::min(edge.gap, 0.0);
    const std::uint16_t kind = walkers_[index].kind;
    std::optional<Point> free = body.tile;
    if (!placing_.is_free(kind, body.position, slack)) {
        free = placing_.nearest_free(kind, body.tile);
        body.position = vec_of(free.value_or(body.tile));
    }
    walkers_.put(index, Leg::standing_at({free.value_or(body.tile)}));
    walkers_.dues[index] = never;
    if (!free) return homeless_.push_back(agents_.handle_of(index));
    put_down(index, body.position);
    if (agent.state == State::arrived && agent.trip.type == Trip::Type::none &&
        *free != Point(walkers_[index].target))
        report({index, MoveReport::Type::off_corridor});
}

/// Others must know how one that the game drives is moving, which shows in how far it has come.
void SteeringMover::seat_fixed(AgentIndex index, Vec position) {
    constexpr double longest_pause = 0.25;
    constexpr double longest_move = 2;
    Body& body = crowd_.bodies[index];
    Course& course = crowd_.courses[index];
    const double seconds = crowd_.now - course.stirred_at;
    const Vec move = position - body.position;
    if (crowd_.modes[index] != Mode::fixed || seconds > longest_pause ||
        length(move) > longest_move) {
        body.velocity = {};
    } else if (seconds > 0) {
        body.velocity = move * (1 / seconds);
    }
    if (body.velocity != Vec{}) body.facing = unit(body.velocity);
    course = {.aim = position, .stirred_at = crowd_.now};
    put_down(index, position);
    crowd_.modes[index] = Mode::fixed;
    if (walkers_[index].keeps_to_route()) walkers_.places[index] = {};
}

void SteeringMover::put_down(AgentIndex index, Vec position) {
    Body& body = crowd_.bodies[index];
    crowd_.put(index, position);
    crowd_.fit(index);
    crowd_.modes[index] = agents_[index].paused() ? Mode::asleep : Mode::steers;
    crowd_.courses[index].progress_at = crowd_.now;
    crowd_.redirect(index);
    if (!crowd_.takes_room(index)) return;
    // It has no part in the last choice of velocities, but must touch nobody until the next.
    const double reach = body.radius + index_.widest_radius() + 1;
    std::vector<AgentIndex> near;
    index_.for_each_near(middle_of(body), reach, [&](AgentIndex other) {
        if (other != index && crowd_.takes_room(other) &&
            length(middle_of(crowd_.bodies[other]) - middle_of(body)) <
                body.radius + crowd_.bodies[other].radius + 1)
            near.push_back(other);
    });
    sort_once_each(near);
    for (const AgentIndex other : near) contacts_.close.emplace_back(index, other);
    index_.add(index, body);
}

void SteeringMover::notice_pace(AgentIndex index) {
    crowd_.now = seconds_of(agents_.now());
    Mode& mode = crowd_.modes[index];
    if (mode != Mode::asleep && !crowd_.is_awake(index)) return;
    tile_steps_.release(index);
    Body& body = crowd_.bodies[index];
    if (agents_[index].paused()) {
        if (mode != Mode::asleep) body.resumes_with = std::exchange(body.velocity, {});
        mode = Mode::asleep;
        crowd_.passages.withdraw(index);
        return;
    }
    const double before = body.full_pace;
    crowd_.fit(index);
    if (mode == Mode::asleep) body.velocity = std::exchange(body.resumes_with, {});
    body.velocity = body.chosen = capped(body.velocity * (body.full_pace / before), body.full_pace);
    body.adapt_pace();
    crowd_.wake(index);
    crowd_.courses[index].aim_again_at = 0;
    choose_again_at_ = 0;
}

void SteeringMover::forget_grids() {
    placing_.forget();
    tile_steps_.solver().forget_grids();
}

/// Whoever is near an edit, or aims past it, looks again.
void SteeringMover::notice_edits(const Grid& grid, Version since) {
    tile_steps_.solver().notice_edits(grid, since);
    crowd_.now = seconds_of(agents_.now());
    Rect touched;
    for (const Change& change : grid.changes_since(since))
        touched = enclosing(touched, change.area.grown(3));
    for (AgentIndex index = 0; index < crowd_.modes.size(); ++index) {
        if (crowd_.modes[index] < Mode::asleep || !agents_.exists(index) ||
            &crowd_.grid_of(index) != &grid)
            continue;
        crowd_.courses[index].headway.notice_edit();
        const Point here = crowd_.bodies[index].tile;
        const Point aim = tile_under(crowd_.courses[index].aim);
        const Rect line = enclosing({here.x, here.y, 1, 1}, {aim.x, aim.y, 1, 1});
        if (intersection(touched, line).empty() || !grid.has_changed(line.grown(2), since))
            continue;
        crowd_.courses[index].aim_again_at = 0;
        if (!grid.has_changed(Rect{here.x, here.y, 1, 1}.grown(2), since)) continue;
        // A loan outlasts an edit that leaves its step open, such as the toll for its own queue.
        const Stride& stride = tile_steps_.solver().occupancy().stride_of(index);
        if (stride.is_under_way() ? !grid.step_cost(stride.from, stride.to)
                                  : !grid.is_open(stride.to))
            tile_steps_.release(index);
        crowd_.fit(index);
        crowd_.wake(index);
        const auto cuts_it = [](const Walls::Edge& edge) { return edge.gap < -skin; };
        if (crowd_.modes[index] != Mode::crosses &&
            std::ranges::any_of(Walls(crowd_, index), cuts_it))
            walkers_.note_displaced(index);
    }
}

}  // namespace wayfare::pathing::detail
