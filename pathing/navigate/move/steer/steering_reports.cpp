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
    const bool is_on_target = body.tile == Point(walker.target);

    if (agent.travelling()) {
        const bool is_at_end =
            is_on_target ||
            (agent.state == State::moving && course.stops_at_aim &&
             tile_under(course.aim) == body.tile && walker.corridor.ends_at(body.tile));
        const bool is_near =
            squared(vec_of(body.tile) - body.position) < near_centre * near_centre ||
            (!agent.trip.place && (!agent.trip.goal.is_tile() || agent.trip.is_standing())) ||
            course.is_hindered || agent.state != State::moving;
        if (is_at_end ? is_near : has_new_tile && walker.is_at_milestone())
            report({index, MoveReport::Type::milestone});
        if (is_at_end && is_near && !is_on_target) report({index, MoveReport::Type::blocked});
    } else if (has_new_tile && agent.state == State::arrived && !is_on_target &&
               !course.has_gathered &&
               (crowd_.drifts(index) ||
                !crowd_.grid_of(index).connected(body.tile, walker.target))) {
        // It has been pushed to another tile of its goal, or its place has been shut off.
        return report({index, MoveReport::Type::off_corridor});
    }
    const Hindrance hindrance{
        .steps_aside = crowd_.is_astray(index),
        .jammed = (agent.travelling() || crowd_.is_astray(index)) && course.headway.is_jammed()};
    if (hindrance != agent.hindrance)
        report({.agent = index, .type = MoveReport::Type::hindered, .hindrance = hindrance});
}

void SteeringMover::watch_headway(AgentIndex index, double beats) {
    Course& course = crowd_.courses[index];
    if (crowd_.is_astray(index)) {
        course.astray_at = crowd_.now;
    } else if (!crowd_.is_under_way(index)) {
        if (!agents_[index].travelling() && crowd_.has_settled(index)) course.headway = {};
        return;
    }
    const bool waits = crowd_.modes[index] == Mode::lent
                           ? tile_steps_.solver().bides_its_time(index)
                           : course.queue || (course.at_door && course.door_opens_at > crowd_.now);
    // A new order must not wait for the next look.
    if (!course.headway.count(waits ? 0 : beats) && course.headway.is_of(agents_[index])) return;
    if (const std::optional<double> to_go = tiles_to_go(index))
        course.headway.note(agents_[index], *to_go);
    if (!course.headway.is_slow()) return;
    index_.for_each_neighbour(crowd_, index, [&](AgentIndex other) {
        if (crowd_.is_awake(other) && crowd_.is_under_way(other))
            course.headway.share(crowd_.courses[other].headway);
    });
}

std::optional<double> SteeringMover::tiles_to_go(AgentIndex index) const {
    const Corridor& corridor = walkers_[index].corridor;
    if (corridor.field() != nullptr) {
        const std::optional<double> cost = corridor.field()->cost_from(crowd_.bodies[index].tile);
        return cost ? std::optional(*cost / crowd_.grid_of(index).cheapest().value()) : cost;
    }
    if (corridor.route() == nullptr)
        return length(vec_of(walkers_[index].target) - crowd_.bodies[index].position);
    if (crowd_.modes[index] != Mode::lent) return crowd_.steps_to_go(index);
    const WayBack way = way_back(index);
    if (way.tiles.empty()) return std::nullopt;
    return corridor.route()->last() - way.waypoint + std::ssize(way.tiles) - 1;
}

void SteeringMover::count_loss(AgentIndex index, double seconds) {
    constexpr double held_up = 0.3;
    const Body& body = crowd_.bodies[index];
    Course& course = crowd_.courses[index];
    QueueTime& queue_time = course.queue_time;
    const bool is_under_way = crowd_.is_under_way(index);
    const bool is_hindered =
        (course.is_hindered || crowd_.modes[index] == Mode::lent) && is_under_way;
    const bool is_queuing = queue_time.is_open() || is_hindered;
    if (!is_queuing && !course.at_door) return;
    const double speed = dot(body.velocity, course.direction);
    if (is_under_way) {
        // To keep to the pace of its group or its leader is no loss.
        const double pace = body.full_pace * agents_.cruising_speed(index) / agents_[index].speed;
        const double loss = 1 - speed / std::min(body.pace, pace);
        Delay& delay = walkers_.delays[index];
        if (loss > 0) delay.lost += time_of(std::min(loss, 2.0) * seconds);
        if (loss > held_up && (is_hindered || course.at_door))
            delay.hold_up(body.tile, walkers_.now);
    }
    if (!is_queuing) return;

    const double slowness = 1 - speed / body.pace;
    if (queue_time.is_open()) queue_time.lost += time_of(std::max(slowness, 0.0) * seconds);
    queue_time.pass(crowd_.grid_of(index), body.tile, is_hindered, walkers_.now);
    if (is_hindered || slowness > 0.5) course.slowed_at = crowd_.now;
    if (crowd_.beats_since(index, course.slowed_at) > QueueTime::clear_run || !is_under_way)
        queue_time.end();
}

bool SteeringMover::rests_at_goal_of(AgentIndex index, AgentIndex other) const {
    const Agent& rester = agents_[other];
    if (rester.yields() && (rester.state != State::arrived || rester.hindrance.steps_aside))
        return false;
    const Point place = rester.yields() ? Point(walkers_[other].target) : crowd_.bodies[other].tile;
    return is_on_goal_of(agents_, index, other, crowd_.grid_of(other).body_at(place));
}

/// An agent joins the crowd round its goal where it meets it, if that leaves the crowd round, or if
/// it can get no nearer. A goal of many tiles is left to the tile solver, which fills it first.
void SteeringMover::report_gatherings() {
    constexpr double beats_crowded_out = 8;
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
        // More may have got into a goal than fit, and keep pushing each other out.
        const bool is_crowded_out =
            crowd_.has_place(index) && course.headway.beats_in_vain() > beats_crowded_out;
        if (course.has_gathered || crowd_.modes[index] != Mode::steers ||
            (agent.trip.has_wide_aim() && !is_crowded_out) ||
            !(agent.state == State::moving || crowd_.has_place(index)) ||
            !rests_at_goal_of(index, other))
            continue;
        const Point target = walkers_[index].target;
        const double braking = squared(body.velocity) / (2 * body.acceleration);
        const bool is_near = course.stops_at_aim && length(vec_of(target) - body.position) <
                                                        reach_at(target) + body.size + braking;
        if (!is_near && agent.trip.type != Trip::Type::follow &&
            crowd_.now < course.progress_at + 4 * body.beat())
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
    if (crowd_.modes[index] == Mode::lent) {
        tile_steps_.solver().describe(index, status);
    } else if (squared(body.velocity) < body.pace * body.pace / 9) {
        status.at_door = course.at_door;
        status.queues = course.is_hindered && !course.at_door &&
                        (crowd_.is_under_way(index) || status.steps_aside);
    }
    // Any edit has those that a door has shut out try it again. If they counted as a queue, its
    // tolls would be the next edit.
    if (course.shut_out_on == agents_[index].ordered_at && agents_[index].estimate.meets_doors)
        status.at_door = std::exchange(status.queues, false) || status.at_door;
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

void SteeringMover::list_way(AgentIndex index, std::size_t most_steps,
                             std::vector<Point>& way) const {
    const Mode mode = crowd_.modes[index];
    if (mode == Mode::lent) return tile_steps_.solver().list_way(index, most_steps, way);
    if (mode == Mode::crosses) {
        way = {crowd_.courses[index].crossing.from, crowd_.courses[index].crossing.to};
        return;
    }
    const Point here = agents_.place(index).tile();
    way.assign(1, here);
    if (mode != Mode::steers || crowd_.courses[index].way_serial != walkers_[index].way_serial)
        return;
    way = rerouting_.tiles_ahead(index, static_cast<int>(most_steps) + 1);
    // It may be beside its way, but only the end of a link leads over that.
    if (way.size() > 1 && way[0] != here && crowd_.grid_of(index).takes_link(way[0], way[1]))
        way.insert(way.begin(), here);
    way.front() = here;
    way.resize(std::min(way.size(), most_steps + 1));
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
