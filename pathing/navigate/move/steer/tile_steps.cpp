#include "pathing/navigate/move/steer/tile_steps.hpp"

#include <algorithm>

namespace wayfare::pathing::detail {

bool TileSteps::is_stalled(AgentIndex index) const {
    // In beats.
    constexpr double by_a_passage = 6;
    constexpr double in_the_open = 16;
    constexpr double in_any_queue = 200;
    const Body& body = crowd_.bodies[index];
    const Course& course = crowd_.courses[index];
    const double alone = crowd_.beats_without_progress(index);
    const bool is_overdue = course.headway.needs_tile_steps();
    if ((alone < by_a_passage && !is_overdue) || course.waits || course.headway.has_given_up() ||
        crowd_.modes[index] != Mode::steers || !crowd_.takes_room(index) ||
        (!crowd_.is_under_way(index) && body.tile == Point(crowd_.walkers[index].target)))
        return false;
    const double stood = crowd_.beats_queue_has_stood(index);
    if (is_overdue || stood > in_the_open || alone > in_any_queue) return true;
    const Tiles& tiles = crowd_.grid_of(index).tiles();
    const Index here = tiles.index_of(body.tile);
    const auto is_narrow = [&](Index offset) { return is_in_passage(tiles, here + offset); };
    return stood > by_a_passage &&
           (is_narrow(0) || std::ranges::any_of(std::span(tiles.offsets).first(4), is_narrow));
}

void TileSteps::lend_stalled(std::span<const AgentIndex> awake) {
    std::vector<AgentIndex> stalled;
    std::ranges::copy_if(awake, std::back_inserter(stalled),
                         [&](AgentIndex index) { return is_stalled(index); });
    if (stalled.empty() && lent_.empty()) return;
    match_tiles(stalled);
    for (const AgentIndex index : stalled) {
        Course& course = crowd_.courses[index];
        if (!solver_.occupancy().is_seated(index) || crowd_.modes[index] == Mode::lent) continue;
        // Steering may undo what the steps have gained, so each loan in vain makes the next longer.
        course.lent_until = crowd_.now + 8 * course.loans_in_vain * course.loans_in_vain *
                                             crowd_.bodies[index].beat();
        take_over(index);
        course.loans_in_vain = std::min(course.loans_in_vain + 1, 16);
    }
    for (const AgentIndex index : std::vector(lent_)) {
        const Course& course = crowd_.courses[index];
        if (solver_.is_jammed(index) || course.headway.needs_tile_steps() ||
            (course.loans_in_vain > 2 && crowd_.now < course.lent_until) ||
            (crowd_.now < course.lends_until && !walks_freely(index, crowd_.walkers.now)))
            lend_neighbours(index);
    }
}

/// Where loans keep failing, bodies that steer would only disturb the solver.
void TileSteps::lend_neighbours(AgentIndex index) {
    index_.for_each_neighbour(crowd_, index, [&](AgentIndex other) {
        const bool waits = crowd_.courses[other].waits && crowd_.is_under_way(other);
        if (other != index && solver_.occupancy().is_seated(other) && !waits &&
            crowd_.agents[other].yields())
            keep_lent(other, crowd_.courses[index].lends_until);
    });
}

void TileSteps::keep_lent(AgentIndex index, double lends_until) {
    Course& course = crowd_.courses[index];
    course.stays_lent_until = crowd_.now + 4 * crowd_.bodies[index].beat();
    course.lends_until = std::max(course.lends_until, lends_until);
    if (crowd_.modes[index] != Mode::lent) take_over(index);
}

void TileSteps::take_over(AgentIndex index) {
    solver_.take_over(index, crowd_.courses[index].loans_in_vain == 0);
    // That has put its place back on its leg.
    crowd_.put(index, crowd_.bodies[index].position);
    lend(index);
}

void TileSteps::lend(AgentIndex index) {
    Course& course = crowd_.courses[index];
    crowd_.modes[index] = Mode::lent;
    course.late_since = -1;
    course.swerve = 0;
    course.detour.clear();
    lent_.insert(std::ranges::lower_bound(lent_, index), index);
}

void TileSteps::lend_pushed() {
    const Occupancy& occupancy = solver_.occupancy();
    for (AgentIndex index = 0; index < crowd_.modes.size(); ++index) {
        const Mode mode = crowd_.modes[index];
        if ((mode == Mode::steers || mode == Mode::asleep) && occupancy.is_seated(index) &&
            (crowd_.walkers.dues[index] != never || solver_.is_scripted(index))) {
            if (!occupancy.stride_of(index).is_under_way())
                crowd_.walkers[index].leg = Leg::standing_at({occupancy.stride_of(index).to});
            solver_.take_on_pushed(index, crowd_.courses[index].loans_in_vain == 0);
            lend(index);
        }
    }
}

void TileSteps::keep_in_step(Time until, bool will_match) {
    constexpr double lag_at_full_pace = 0.5;
    constexpr double longest_lag_at_rest = 0.3;
    constexpr double most_beats_late = 7;
    for (const AgentIndex index : std::vector(lent_)) {
        const Body& body = crowd_.bodies[index];
        Course& course = crowd_.courses[index];
        const Time due = crowd_.walkers.dues[index];
        if (due > until && due != never) continue;
        const Point tile = solver_.occupancy().stride_of(index).to;
        // It must not be said to have arrived before its body has.
        const bool may_lag = tile != Point(crowd_.walkers[index].target) || tile == body.tile;
        if (may_lag &&
            length(vec_of(tile) - body.position) <=
                longest_lag_at_rest + lag_at_full_pace * length(body.velocity) / body.pace) {
            course.late_since = -1;
            if (may_hand_back(index, until)) hand_back(index);
            continue;
        }
        if (course.late_since < 0) course.late_since = crowd_.now;
        if (crowd_.beats_late(index) >= most_beats_late && will_match) {
            drop(index);
        } else if (due != never) {
            solver_.delay(index, until + 1);
        }
    }
}

bool TileSteps::walks_freely(AgentIndex index, Time now) const {
    return solver_.walks_freely(index, now - time_of(2 * crowd_.bodies[index].beat()));
}

bool TileSteps::may_hand_back(AgentIndex index, Time until) const {
    const Course& course = crowd_.courses[index];
    if ((course.queue || course.headway.has_given_up()) && !solver_.is_scripted(index)) return true;
    if (course.headway.needs_tile_steps()) return false;
    if (crowd_.now < course.stays_lent_until) return false;
    const Tiles& tiles = crowd_.grid_of(index).tiles();
    // Whoever it has pushed along a passage would come straight back.
    const bool is_clear = crowd_.now >= course.lent_until &&
                          !is_in_passage(tiles, tiles.index_of(crowd_.walkers[index].tile()));
    return walks_freely(index, until) && (is_clear || crowd_.walkers.dues[index] == never);
}

/// It goes on by the way that the solver was leading it.
void TileSteps::hand_back(AgentIndex index) {
    Mover::WayBack way = solver_.way_back(index);
    release(index);
    if (crowd_.walkers[index].corridor.route() == nullptr || way.tiles.size() < 2) return;
    Course& course = crowd_.courses[index];
    course.detour.assign(way.tiles.rbegin(), way.tiles.rend());
    course.rejoins_at = way.waypoint;
    if (course.way_serial != crowd_.walkers[index].way_serial) course.detour.clear();
}

void TileSteps::release(AgentIndex index) {
    if (!solver_.occupancy().is_seated(index)) return;
    if (!std::ranges::binary_search(lent_, index)) return solver_.unseat_guest(index);
    solver_.hand_back(index);
    std::erase(lent_, index);
    crowd_.courses[index].lent_until = crowd_.now;
    crowd_.courses[index].review_again_at = 0;
    crowd_.modes[index] = Mode::steers;
    crowd_.redirect(index);
    crowd_.courses[index].progress_at = crowd_.courses[index].stirred_at = crowd_.now;
    // One that has been put somewhere has its new leg already.
    if (crowd_.walkers.places[index].within)
        crowd_.walkers[index].leg = Leg::standing_at({crowd_.bodies[index].tile});
}

/// It is still stalled, and will be matched with another tile.
void TileSteps::drop(AgentIndex index) {
    const double progress_at = crowd_.courses[index].progress_at;
    release(index);
    crowd_.courses[index].progress_at = progress_at;
}

}  // namespace wayfare::pathing::detail
