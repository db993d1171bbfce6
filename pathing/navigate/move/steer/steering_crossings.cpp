// How a SteeringMover takes bodies over the steps that no disc can walk.
//
// A body keeps its room at the near end until it lands at the far one. As for agents that go tile
// by tile, the time that it has queued for a link counts towards its crossing. Where the far end is
// next door, as on a ramp, the body slides to the edge of its tile and goes on from there.

#include <utility>

#include "pathing/grid/door_times.hpp"
#include "pathing/navigate/move/steer/steering_mover.hpp"

namespace wayfare::pathing::detail {

void SteeringMover::begin_crossing(AgentIndex index, Point from, Point to) {
    const Grid& grid = crowd_.grid_of(index);
    const std::optional<Leg> leg = Leg::between(grid, {from}, {to});
    if (!leg) return;
    const bool was_lent = crowd_.modes[index] == Mode::lent;
    tile_steps_.release(index);
    crowd_.passages.withdraw(index);
    Course& course = crowd_.courses[index];
    Body& body = crowd_.bodies[index];
    const double speed = agents_[index].speed;
    const bool slides = leg->motion != Leg::Motion::jump && body.tile == from;
    const double cost = to_cost(leg->cost) / (slides ? 2 : 1);
    const double queued = !course.queue_time.is_open() || meets_timed_door(grid, from, to)
                              ? 0
                              : seconds_of(course.queue_time.lost) * speed;
    course.crossing = {from, to, slides,
                       std::max(cost - queued, std::min(cost, speed / body.full_pace / 2))};
    walkers_[index].paid += std::llround(cost * distance_per_cost);
    walkers_.delays[index].lost -= time_of((cost - course.crossing.cost_left) / speed);
    course.queue_time.end();
    body.velocity = body.chosen = {};
    crowd_.modes[index] = Mode::crosses;
    if (!was_lent) walkers_.entered.push_back(to);
}

void SteeringMover::go_on_crossing(AgentIndex index) {
    constexpr double to_edge = 0.49;
    Body& body = crowd_.bodies[index];
    Course& course = crowd_.courses[index];
    Traversal& crossing = course.crossing;
    const std::uint16_t kind = walkers_[index].kind;
    const double spent = agents_[index].pace() * seconds_;
    if (spent == 0) return;
    course.progress_at = std::min(course.progress_at + seconds_, crowd_.now);
    if (!crowd_.grid_of(index).step_cost(crossing.from, crossing.to))
        return put_down(index, body.position);

    // It is not in its own way.
    crowd_.modes[index] = Mode::absent;
    const Vec way = crossing.slides ? vec_of(span_between(crossing.from, crossing.to)) : Vec{};
    if (crossing.slides) {
        const Vec left = vec_of(crossing.from) + way * to_edge - body.position;
        const Vec next =
            body.position +
            capped(left * (spent / std::max(crossing.cost_left, spent)), body.pace * seconds_);
        if (placing_.is_free(kind, next)) crowd_.put(index, next);
        body.facing = unit(way);
    }
    crossing.cost_left -= spent;
    const Vec entry = vec_of(crossing.to) - way * to_edge;
    const bool has_room = crossing.cost_left <= 0 && placing_.is_free(kind, entry);
    placing_.forget();
    crowd_.modes[index] = Mode::crosses;
    if (has_room) {
        body.velocity = body.chosen = unit(way) * body.pace;
        land(index, entry);
    } else if (crossing.cost_left <= 0) {
        walkers_.delays[index].lost += time_of(seconds_);
        walkers_.delays[index].hold_up(body.tile, walkers_.now);
        land_in_a_crowd(index);
    }
}

/// It looks ever farther for room. If there is none, it has stalled, and tile steps take over.
void SteeringMover::land_in_a_crowd(AgentIndex index) {
    constexpr double first_tiles = 5;
    constexpr double most_tiles = 400;
    constexpr double most_beats_late = 20;
    const Body& body = crowd_.bodies[index];
    Course& course = crowd_.courses[index];
    const Traversal& crossing = course.crossing;
    const double beats_late =
        std::min(-crossing.cost_left / agents_[index].speed * body.pace, most_beats_late);
    const bool is_last_try = beats_late == most_beats_late;
    const double tiles = first_tiles + beats_late +
                         (is_last_try ? std::min(course.headway.beats_in_vain(), most_tiles) : 0);
    if (const auto free = placing_.landing(walkers_[index].kind, crossing.from, crossing.to,
                                           static_cast<std::size_t>(tiles)))
        return land(index, vec_of(*free));
    if (!is_last_try) return;
    watch_headway(index, most_beats_late);
    const double progress_at = course.progress_at - most_beats_late * body.beat();
    put_down(index, body.position);
    course.progress_at = progress_at;
}

void SteeringMover::land(AgentIndex index, Vec position) {
    constexpr double beats_for_a_crossing = 4;
    Walker& walker = walkers_[index];
    Course& course = crowd_.courses[index];
    const Point far_end = course.crossing.to;
    std::vector<Point> detour = std::move(course.detour);
    put_down(index, position);
    walker.leg = Leg::standing_at({crowd_.bodies[index].tile});
    if (const auto passed = std::ranges::find(detour, far_end); passed != detour.end()) {
        course.detour.assign(detour.begin(), passed + 1);
    } else {
        if (!detour.empty() && course.way_serial == walker.way_serial &&
            walker.corridor.route() != nullptr)
            walker.corridor.skip_to(course.rejoins_at);
        walker.corridor.move_to(crowd_.grid_of(index), far_end);
    }
    choose_again_at_ = 0;
    watch_headway(index, beats_for_a_crossing);
    report_progress(index, true);
}

}  // namespace wayfare::pathing::detail
