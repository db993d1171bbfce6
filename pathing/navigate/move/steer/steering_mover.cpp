// A SteeringMover's frame.

#include "pathing/navigate/move/steer/steering_mover.hpp"

#include <utility>

namespace wayfare::pathing::detail {

void SteeringMover::begin_frame(Time until, Work budget) {
    constexpr std::size_t most_retries = 4;
    for (std::size_t tries = 0; tries < most_retries && !homeless_.empty(); ++tries) {
        if (agents_.contains(homeless_.back())) walkers_.note_displaced(homeless_.back().index);
        homeless_.pop_back();
    }
    reseat();
    until_ = until;
    budget_ = budget / 2;
    spent_ = 0;
    rerouting_.refill(budget - budget_);
    phase_ = Phase::aiming;
}

Work SteeringMover::end_frame() {
    return spent_ + rerouting_.refill(0);
}

void SteeringMover::go_on() {
    while (phase_ != Phase::idle && !has_reports()) {
        switch (phase_) {
            case Phase::aiming:
                phase_ = begin_step() ? Phase::lending : Phase::idle;
                if (phase_ == Phase::idle) break;
                for (const AgentIndex index : awake_) take_aim(index);
                break;
            case Phase::lending:
                begin_tile_steps();
                phase_ = tile_steps_.is_busy() ? Phase::stepping : Phase::moving;
                break;
            case Phase::stepping:
                for (const MoveReport& its : tile_steps_.solver().move()) {
                    if (its.type == MoveReport::Type::gathered) gather(its.agent);
                    report(its);
                }
                if (has_reports()) break;
                end_tile_steps();
                phase_ = Phase::moving;
                break;
            default:
                if (period_ > 0) choose_velocities();
                contacts_.settle_velocities(awake_, seconds_);
                walkers_.now = step_end_;
                index_.drift += std::min(fastest_ * seconds_, 0.5) + 0.01;
                for (const AgentIndex index : awake_) move_body(index);
                placing_.forget();
                for (const AgentIndex index : crossing_) go_on_crossing(index);
                if (period_ > 0) report_gatherings();
                phase_ = Phase::aiming;
        }
    }
}

void SteeringMover::resume(const MoveReport& answered) {
    if (answered.type == MoveReport::Type::shut_out)
        crowd_.courses[answered.agent].shut_out_on = agents_[answered.agent].ordered_at;
}

void SteeringMover::list_awake() {
    awake_.clear();
    crossing_.clear();
    for (AgentIndex index = 0; index < crowd_.modes.size(); ++index) {
        if (crowd_.is_awake(index)) awake_.push_back(index);
        if (crowd_.modes[index] == Mode::crosses && !agents_[index].paused())
            crossing_.push_back(index);
    }
}

/// Returns false if the frame is done.
bool SteeringMover::begin_step() {
    constexpr double longest_step = 1.0 / 50;
    constexpr double shortest_step = 1.0 / 1000;
    constexpr double longest_period = 0.05;
    constexpr double reactions_between_choices = 0.4;
    constexpr double driven_for = 0.1;
    const Time now = walkers_.now;
    if (now >= until_) return false;
    crowd_.now = seconds_of(now);
    for (AgentIndex index = 0; index < crowd_.modes.size(); ++index) {
        const Mode mode = crowd_.modes[index];
        if (mode == Mode::asleep && walkers_.dues[index] != never) {
            walkers_.dues[index] = never;
            crowd_.wake(index);
        } else if (mode == Mode::fixed &&
                   crowd_.now > crowd_.courses[index].stirred_at + driven_for) {
            crowd_.bodies[index].velocity = {};
        }
    }
    list_awake();

    // Nobody may go over a quarter of a tile in a step.
    double beat = 1;
    double reaction = 1;
    for (const AgentIndex index : awake_) {
        beat = std::min(beat, crowd_.bodies[index].beat());
        reaction = std::min(reaction, crowd_.bodies[index].reaction);
    }
    fastest_ = 1.05 / beat;
    Time longest = time_of(std::clamp(beat / 4, shortest_step, longest_step));
    if (awake_.empty() && crossing_.empty()) longest = until_ - now;
    const Time step = (until_ - now) / ((until_ - now + longest - 1) / longest);
    step_end_ = now + step;
    seconds_ = seconds_of(step);
    period_ = 0;
    if (now + step / 2 >= choose_again_at_) {
        const double wanted =
            std::min(reactions_between_choices * std::min(reaction, beat), longest_period);
        choose_again_at_ = now + time_of(wanted);
        period_ = wanted + std::min(seconds_, longest_step);
    }
    return true;
}

void SteeringMover::take_aim(AgentIndex index) {
    const Course& course = crowd_.courses[index];
    if (period_ == 0 || crowd_.modes[index] != Mode::steers) return;
    if (course.aim_again_at > crowd_.now + seconds_ / 2 &&
        course.way_serial == walkers_[index].way_serial && course.state == agents_[index].state)
        return;
    const Aiming::Finding finding = aiming_.aim(index);
    if (finding.report) report({index, *finding.report});
    if (finding.crossing && !tile_steps_.is_stalled(index))
        begin_crossing(index, crowd_.bodies[index].tile, *finding.crossing);
}

void SteeringMover::begin_tile_steps() {
    for (const std::vector<AgentIndex>* list : {&awake_, &crossing_}) {
        for (const AgentIndex index : *list) {
            // The planner has asked for it to be looked at, but the tile solver must not take that
            // up.
            if (crowd_.modes[index] != Mode::lent) walkers_.dues[index] = never;
        }
    }
    std::erase_if(awake_, [&](AgentIndex index) { return !crowd_.is_awake(index); });
    tile_steps_.keep_in_step(step_end_, period_ > 0);
    if (period_ > 0) {
        index_.rebuild(crowd_);
        tile_steps_.lend_stalled(awake_);
    }
    if (!tile_steps_.is_busy()) return;
    const Work share = std::max<Work>(budget_ - spent_, 0);
    tile_steps_.solver().begin_frame(step_end_, step_end_ == until_ ? share : share / 2);
}

void SteeringMover::end_tile_steps() {
    spent_ += tile_steps_.solver().end_frame();
    tile_steps_.lend_pushed();
    for (const AgentIndex index :
         std::vector(tile_steps_.lent().begin(), tile_steps_.lent().end())) {
        const Stride stride = tile_steps_.solver().occupancy().stride_of(index);
        // To the solver, a step that cuts a corner needs no other tile.
        const std::optional<Point> first =
            way_to_walk(crowd_.grid_of(index), stride.from, stride.to);
        const AgentIndex holder = first ? tile_steps_.solver().occupancy().holder(*first) : nobody;
        if (stride.is_under_way() && (!first || (holder != nobody && holder != index))) {
            begin_crossing(index, stride.from, stride.to);
        } else {
            aiming_.aim_at_step(index, stride.from,
                                stride.start < step_end_ ? stride.to : stride.from);
        }
    }
    list_awake();
}

void SteeringMover::choose_velocities() {
    constexpr double between_swerves = 0.09;
    for (const AgentIndex index : awake_) {
        Course& course = crowd_.courses[index];
        course.direction = course.waits ? Vec{} : unit(course.aim - crowd_.bodies[index].position);
    }
    if (walkers_.now >= swerve_again_at_) {
        swerve_again_at_ = walkers_.now + time_of(between_swerves);
        streams_.choose_swerves(awake_);
    }
    avoidance_.choose_velocities(awake_, period_, contacts_.close);
    if (crowd_.woken.empty()) return;
    for (const AgentIndex index : std::exchange(crowd_.woken, {})) crowd_.wake(index);
    list_awake();
}

void SteeringMover::move_body(AgentIndex index) {
    Body& body = crowd_.bodies[index];
    Course& course = crowd_.courses[index];
    Walker& walker = walkers_[index];
    const bool steers = crowd_.modes[index] == Mode::steers;
    double speed = length(body.velocity);
    Vec position = body.position + body.velocity * seconds_;
    if (speed < body.pace / 32) {
        const bool is_there =
            course.stops_at_aim && !course.waits && squared(course.aim - position) < 0.005 * 0.005;
        if (is_there) position = course.aim;
        if (is_there || (speed < body.pace / 256 && squared(body.chosen) <= speed * speed)) {
            body.velocity = body.chosen = {};
            speed = 0;
        }
    }

    const Point before = body.tile;
    crowd_.put(index, position);
    if (speed > body.pace / 8) {
        // It turns to where it goes in about a step of its own, and no sooner while it only
        // shuffles.
        const Vec heading = body.velocity * (1 / speed);
        const double turn = std::min(1.0, 4 * speed * seconds_);
        const Vec wanted = dot(body.facing, heading) > -0.9 ? heading : right_of(body.facing);
        body.facing = unit(body.facing + (wanted - body.facing) * turn);
    }
    if (steers) {
        const auto cost = static_cast<Distance>(speed / body.full_pace * agents_[index].speed *
                                                seconds_ * distance_per_cost);
        walker.paid += cost;
        walker.detours += cost;
        walker.since = walkers_.now;
    }
    if (body.tile != before) {
        crowd_.fit(index);
        if (steers) {
            walker.leg = Leg::standing_at({body.tile});
            walkers_.entered.push_back(body.tile);
        }
    } else if (body.full_pace * body.full_pace > 2 * body.acceleration) {
        body.adapt_pace();
    }
    if (period_ > 0 || body.tile != before) {
        // It may have slept since it was last counted.
        const double seconds =
            std::min(crowd_.now - std::exchange(course.counted_at, crowd_.now), 0.1);
        watch_headway(index, seconds * body.pace);
        count_loss(index, seconds);
        if (steers) report_progress(index, body.tile != before);
    }
    if (!steers) return;

    const bool may_sleep = !crowd_.is_under_way(index) && course.state == agents_[index].state &&
                           !crowd_.is_astray(index);
    if (may_sleep && speed == 0 && crowd_.now > course.stirred_at + 0.25 && period_ > 0 &&
        body.chosen == Vec{})
        crowd_.modes[index] = Mode::asleep;
}

}  // namespace wayfare::pathing::detail
