// What a SteeringMover tells the planner and the game.

#include <numbers>

#include "pathing/navigate/move/steer/steering_mover.hpp"

namespace wayfare::pathing::detail {

void SteeringMover::report_progress(AgentIndex index, bool has_new_tile) {
    constexpr double near_centre = 0.2;
    const Agent& agent = agents_[index];
    const Walker& walker = walkers_[index];
    const Body& body = crowd_.bodies[index];
    const Course& course = crowd_.courses[index];
    if (!has_new_tile && period_ == 0) return;
    count_holdup(index);
    const bool is_on_target = body.tile == Point(walker.target);

    if (agent.travelling()) {
        const bool is_at_end =
            is_on_target ||
            (agent.state == State::moving && course.stops_at_aim &&
             tile_under(course.aim) == body.tile && walker.corridor.ends_at(body.tile));
        const bool is_near =
            squared(vec_of(body.tile) - body.position) < near_centre * near_centre ||
            !agent.order.goal.is_tile() || agent.order.is_standing() || course.is_hindered ||
            agent.state != State::moving;
        if (is_at_end ? is_near : has_new_tile && walker.is_at_checkpoint())
            report({index, MoveReport::Type::checkpoint});
        if (is_at_end && is_near && !is_on_target) report({index, MoveReport::Type::blocked});
    } else if (has_new_tile && agent.state == State::arrived && !is_on_target &&
               !course.has_gathered &&
               (crowd_.drifts(index) ||
                !crowd_.grid_of(index).connected(body.tile, walker.target))) {
        // It has been pushed to another tile of its goal, or its place has been shut off.
        return report({index, MoveReport::Type::off_corridor});
    }
    const Hindrance hindrance{.steps_aside = !is_on_target && crowd_.has_place(index)};
    if (hindrance != agent.hindrance)
        report({.agent = index, .type = MoveReport::Type::hindered, .hindrance = hindrance});
}

/// A holdup is put down to the narrowest of the tiles where it ends, which is what the queue was
/// for.
void SteeringMover::count_holdup(AgentIndex index) {
    constexpr int clear_run = 4;
    constexpr int ways_by_a_wall = 5;
    const Body& body = crowd_.bodies[index];
    Course& course = crowd_.courses[index];
    const bool is_hindered = course.is_hindered && crowd_.is_under_way(index);
    if (course.held_up_since < 0) {
        if (!is_hindered) return;
        course.held_up_since = course.counted_at = crowd_.now;
        course.lost = 0;
        course.narrowest = body.tile;
    }
    const Grid& grid = crowd_.grid_of(index);
    const bool is_left_behind =
        is_hindered && squared_tiles_apart(course.narrowest, body.tile) > clear_run * clear_run;
    const int narrower = ways_out_of(grid, course.narrowest) - ways_out_of(grid, body.tile);
    const bool was_a_gap = narrower < 0 && ways_out_of(grid, course.narrowest) < ways_by_a_wall;
    if (is_left_behind && was_a_gap && course.lost > 1) return end_holdup(index);
    if (is_left_behind || narrower > (is_hindered ? -1 : 0)) course.narrowest = body.tile;
    const double slowness = 1 - dot(body.velocity, course.direction) / body.pace;
    course.lost +=
        std::max(slowness, 0.0) * (crowd_.now - std::exchange(course.counted_at, crowd_.now));
    if (is_hindered || slowness > 0.5) course.slowed_at = crowd_.now;
    if (crowd_.now > course.slowed_at + clear_run * body.beat() || !crowd_.is_under_way(index))
        end_holdup(index);
}

void SteeringMover::end_holdup(AgentIndex index) {
    Course& course = crowd_.courses[index];
    const double since = std::exchange(course.held_up_since, -1);
    // A brush with a passer-by is no queue.
    if (since >= 0 && agents_.exists(index) && course.lost > crowd_.bodies[index].beat() / 2)
        walkers_.holdups.push_back(
            {agents_.handle_of(index), course.narrowest, crowd_.now - since, course.lost});
}

bool SteeringMover::rests_at_goal_of(AgentIndex index, AgentIndex other) const {
    const Order& order = agents_[index].order;
    const Agent& rester = agents_[other];
    const bool is_fixed = !rester.yields();
    if (!is_fixed && (rester.state != State::arrived || rester.hindrance.steps_aside)) return false;
    if (order.type == Order::Type::follow && !order.place &&
        (order.leader.index == other || order.leader == rester.order.leader))
        return true;
    // A follower is there only for its leader's sake, and makes room.
    if (rester.order.type == Order::Type::follow && order.type != Order::Type::follow && !is_fixed)
        return false;
    if (order.has_wide_aim()) return !is_fixed && order.goal == rester.order.goal;
    // Wide bodies can want the same ground from different tiles.
    const Point place = is_fixed ? crowd_.bodies[other].tile : Point(walkers_[other].target);
    return !intersection(crowd_.grid_of(index).body_at(walkers_[index].target),
                         crowd_.grid_of(other).body_at(place))
                .empty();
}

/// An agent joins the crowd round its goal where it meets it, if that leaves the crowd round, or if
/// it can get no nearer. A goal of many tiles is left to the tile solver, which fills it first.
void SteeringMover::report_gatherings() {
    std::map<Point, double> areas;
    const auto reach_at = [&](Point target) {
        if (areas.empty()) {
            for (AgentIndex index = 0; index < crowd_.modes.size(); ++index) {
                if (crowd_.courses[index].has_gathered && crowd_.takes_room(index))
                    areas[walkers_[index].target] +=
                        crowd_.bodies[index].size * crowd_.bodies[index].size;
            }
        }
        return std::sqrt((areas[target] + 1) / std::numbers::pi);
    };
    for (const auto& [index, other] : avoidance_.meetings()) {
        const Agent& agent = agents_[index];
        const Body& body = crowd_.bodies[index];
        const Course& course = crowd_.courses[index];
        if (course.has_gathered || crowd_.modes[index] != Mode::steers ||
            agent.order.has_wide_aim() ||
            !(agent.state == State::moving || crowd_.has_place(index)) ||
            !rests_at_goal_of(index, other))
            continue;
        const Point target = walkers_[index].target;
        const double braking = squared(body.velocity) / (2 * body.acceleration());
        const bool is_near = course.stops_at_aim && length(vec_of(target) - body.position) <
                                                        reach_at(target) + body.size + braking;
        if (!is_near && agent.order.type != Order::Type::follow &&
            crowd_.now < course.progress_at + 4 * body.slow_beat())
            continue;
        gather(index);
        crowd_.redirect(index);
        report({index, MoveReport::Type::gathered, target});
    }
}

void SteeringMover::describe(AgentIndex index, AgentStatus& status) const {
    if (!walkers_.is_off_its_leg(index)) return;
    const Body& body = crowd_.bodies[index];
    const Course& course = crowd_.courses[index];
    status.heading = {body.facing.x, body.facing.y};
    status.velocity = {body.velocity.x, body.velocity.y};
    if (!crowd_.is_awake(index)) return;
    if (const Passages::Claim* const claim = crowd_.passages.asked_by(index))
        status.turn = {claim->entrance, claim->is_granted};
    if (crowd_.modes[index] == Mode::lent) return tile_steps_.solver().describe(index, status);
    const bool stands = squared(body.velocity) < body.pace * body.pace / 9;
    status.at_door = course.at_door && stands;
    status.queues = course.is_hindered && stands && !course.at_door &&
                    (crowd_.is_under_way(index) || status.steps_aside);
}

std::optional<Location> SteeringMover::aim_of(AgentIndex index) const {
    const Vec aim = crowd_.courses[index].aim;
    return crowd_.is_under_way(index) ? std::optional(Location{aim.x, aim.y}) : std::nullopt;
}

std::vector<AgentIndex> SteeringMover::agents_in(Rect area) const {
    std::vector<AgentIndex> found;
    const Vec middle{area.x + (area.width - 1) / 2.0, area.y + (area.height - 1) / 2.0};
    index_.for_each_near(middle, std::max(area.width, area.height) / 2.0 + index_.widest_radius(),
                         [&](AgentIndex index) {
                             if (crowd_.takes_room(index)) found.push_back(index);
                         });
    return found;
}

Mover::WayBack SteeringMover::way_back(AgentIndex index) const {
    const Walker& walker = walkers_[index];
    if (crowd_.modes[index] == Mode::lent) return tile_steps_.solver().way_back(index);
    const Course& course = crowd_.courses[index];
    const bool has_detour = !course.detour.empty() && course.way_serial == walker.way_serial;
    const int waypoint = has_detour ? course.rejoins_at : walker.corridor.cursor();
    const Point first = has_detour ? course.detour.back() : walker.corridor.route()->tile(waypoint);
    LocalField field(crowd_.grid_of(index), first, walker.tile(), [](Point, int) { return 0; });
    Work allowance = 2000;
    if (!field.cost_from(walker.tile(), allowance)) return {};
    WayBack way{field.way_from(walker.tile()), waypoint};
    if (has_detour)
        way.tiles.insert(way.tiles.end(), course.detour.rbegin() + 1, course.detour.rend());
    return way;
}

}  // namespace wayfare::pathing::detail
