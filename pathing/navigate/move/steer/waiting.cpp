// Where a steering agent waits: at a timed door, and for its turn at a passage.

#include <utility>

#include "pathing/grid/door_times.hpp"
#include "pathing/navigate/move/steer/aiming.hpp"
#include "pathing/navigate/move/tile/striding.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr double asking_range = 3;  // In tiles from a passage or a door.

bool is_beside_breakable(const Grid& grid, Point tile) {
    bool is_beside = false;
    for_each_way_on(grid.tiles(), tile,
                    [&](Point next) { is_beside = is_beside || is_in_breakable(grid, next); });
    return is_beside;
}

}  // namespace

/// The seconds that the agent would have to wait at the end of the way, were it to walk on now.
double Aiming::wait_for_door(AgentIndex index) const {
    const Grid& grid = crowd_.grid_of(index);
    const Body& body = crowd_.bodies[index];
    const double speed = crowd_.agents[index].speed;
    const std::vector<Point> way = rerouting_.tiles_ahead(index, 2 * most_look);
    auto place = static_cast<std::size_t>(std::ranges::find(way, way_.beyond()) - way.begin());
    const std::vector<Point> through = way_through_doors(
        grid, way_.tiles().back(), way_.beyond(),
        [&](Point) { return ++place < way.size() ? std::optional(way[place]) : std::nullopt; });

    const Vec to_door = vec_of(way_.beyond()) - body.position;
    const double ahead =
        grid.takes_link(way_.tiles().back(), way_.beyond()) ? 0 : length(to_door) - 1;
    const double soonest = crowd_.now + ahead * body.beat();
    const double lag = body.reaction * (1 - dot(body.velocity, unit(to_door)) / body.pace);
    const auto wait_from = [&](double time) {
        return wait_at_doors(grid, through, std::max(time, 0.0), speed, -1);
    };
    const double wait = wait_from(soonest);
    if (wait > 0 || had_leave_) return wait;
    // It must also be through in time if it is slow to start, where the door allows for that.
    const bool has_just_opened = wait_from(soonest - 0.5 * body.beat()) > 0;
    return has_just_opened ? 0 : wait_from(soonest + lag);
}

void Aiming::stop_at_door(AgentIndex index, Finding& finding) {
    const Body& body = crowd_.bodies[index];
    Course& course = crowd_.courses[index];
    const double distance = length(vec_of(way_.tiles().back()) - body.position);
    if (distance > asking_range || way_.tiles().size() > Passages::notice) return;
    // A wall falls only to one that stands beside it, so to wait any farther off would be for ever.
    const Grid& grid = crowd_.grid_of(index);
    const bool must_break = is_in_breakable(grid, way_.beyond());
    if (must_break && body.tile != way_.tiles().back() && !is_beside_breakable(grid, body.tile))
        return;
    // A door may be open for hardly longer than it takes. So one that has stood at it for the
    // opening has the time that it needs to get going.
    const bool is_next = distance < 1.25;
    const double since_opening = crowd_.now - course.door_opens_at;
    const bool is_starting = is_next && !must_break && since_opening >= 0 &&
                             since_opening < body.beat() / 2 + std::sqrt(2 / body.acceleration);
    const double wait = is_starting ? 0 : wait_for_door(index);
    if (wait == 0) {
        course.may_enter_door = true;
        return way_.look_along(crowd_, index);
    }
    course.at_door = true;
    course.door_opens_at = is_next ? crowd_.now + wait : Course::long_ago;
    course.aim_again_at = std::min(course.aim_again_at, crowd_.now + wait);
    if (wait >= endless_wait && crowd_.is_under_way(index) &&
        (is_next || length(body.velocity) < body.pace / 4))
        finding.report = MoveReport::Type::shut_out;
}

void Aiming::ask_for_passage(AgentIndex index) {
    constexpr double beats_held_up = 3;
    const Body& body = crowd_.bodies[index];
    Course& course = crowd_.courses[index];
    Passages& passages = crowd_.passages;
    if (crowd_.options_of(index).passes_through) return;
    // A doorway is a passage whether its door is open or not.
    const std::vector<Point> through = way_.end() == End::door
                                           ? rerouting_.tiles_ahead(index, 2 * Passages::notice)
                                           : std::vector<Point>();
    const auto is_near = [&](Point entrance) {
        return squared(vec_of(entrance) - body.position) < asking_range * asking_range;
    };
    const bool must_wait = passages.must_wait(
        index,
        {crowd_.grid_of(index).tiles(), way_.end() == End::door ? std::span(through) : way_.tiles(),
         crowd_.walkers.now, time_of(body.beat()),
         course.is_hindered && crowd_.beats_without_progress(index) > beats_held_up,
         course.at_door},
        is_near);
    if (const Passages::Claim* const claim = passages.asked_by(index)) {
        course.queue = must_wait ? std::optional(*claim) : std::nullopt;
    } else if (course.queue && !passages.has_queue(course.queue->direction)) {
        course.queue.reset();
    } else {
        join_queue(index);
    }
    // One that stood in a passage would shut it for both sides.
    if (passages.holds_any(index)) course.queue.reset();
    // One that is caught in a gate lets those whose turn it is sweep it out.
    course.waits =
        course.queue.has_value() ||
        (passages.is_out_of_turn(index) && crowd_.beats_without_progress(index) > beats_held_up);
}

/// One that comes up against a queue for a passage on its own way stands too. So a crowd waits
/// loosely, and those who come out can push through it.
void Aiming::join_queue(AgentIndex index) {
    constexpr int longest_queue = 48;
    Course& course = crowd_.courses[index];
    const std::optional<Passages::Claim> met = std::exchange(course.queue_met, std::nullopt);
    if (met && !course.queue && crowd_.is_under_way(index) &&
        crowd_.passages.has_queue(met->direction) &&
        Passages::leads_through(crowd_.grid_of(index).tiles(),
                                rerouting_.tiles_ahead(index, longest_queue), *met))
        course.queue = met;
}

/// An agent that is lent takes no turns, but those that steer must know which way it goes.
void Aiming::hold_passage(AgentIndex index, std::span<const Point> step) {
    if (!crowd_.passages.holds_any(index)) join_queue(index);
    if (crowd_.courses[index].queue) return;
    crowd_.passages.must_wait(index, {crowd_.grid_of(index).tiles(), step, crowd_.walkers.now, 1},
                              [](Point /*entrance*/) { return false; });
}

}  // namespace wayfare::pathing::detail
