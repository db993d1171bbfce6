// How the planner takes a new trip, and carries on those that never end.

#include <algorithm>

#include "pathing/grid/archive.hpp"
#include "pathing/navigate/plan/joining.hpp"
#include "pathing/navigate/plan/planner.hpp"

namespace wayfare::pathing::detail {
namespace {

bool is_repeat(const Trip& trip, const Trip& before) {
    // The goal of a standing order moves on by itself.
    return trip.type == before.type && trip.nearest == before.nearest &&
           trip.holds == before.holds && trip.stops == before.stops &&
           trip.leader == before.leader && trip.goes_on == before.goes_on &&
           trip.spreads == before.spreads && trip.arrival == before.arrival &&
           trip.goal.line() == before.goal.line() &&
           (trip.is_standing() ? trip.goal.range() == before.goal.range()
                               : trip.goal == before.goal);
}

/// Whether a goal has moved by at most one part in `fraction` of its distance from `from`, which
/// hardly changes the way there.
bool has_only_shifted(Point from, Point before, Point goal, std::int64_t fraction) {
    return squared_tiles_apart(before, goal) * fraction * fraction <=
           squared_tiles_apart(from, goal);
}

}  // namespace

void Planner::follow_leader(AgentIndex index) {
    const Agent& agent = agents_[index];
    const Walker& walker = agents_.walker(index);
    if (!agents_.contains(agent.trip.leader)) {
        agents_.tell(index, AgentEvent::Type::lost_leader);
        return send(index, {});
    }
    const Point goal = agents_.place(agent.trip.leader.index).tile();
    if (goal == agent.trip.goal.anchor()) return;
    const bool had_place = agent.trip.place.has_value();
    agents_.move_goal(index, goal, 0);
    if (agent.trip.place) return;
    // A leader goes on moving, so a closer aim would be out of date just as soon.
    if (agent.state == State::moving && !had_place &&
        has_only_shifted(walker.tile(), walker.target, goal, 4))
        return;
    plan(index, PlanReason::new_goal);
}

void Planner::go_to_next_stop(AgentIndex index) {
    const Trip& trip = agents_[index].trip;
    if (agents_[index].state != State::arrived) return;
    const auto stop = static_cast<std::uint32_t>((trip.stop + 1) % trip.stops.size());
    agents_.move_goal(index, trip.stops[stop], stop);
    plan(index, PlanReason::new_goal);
}

void Planner::send(AgentIndex index, Trip trip) {
    const Agent& agent = agents_[index];
    if (is_repeat(trip, agent.trip)) return;

    const Point from = agents_.walker(index).tile();
    const Point before = agent.trip.goal.anchor();
    const Point goal = trip.goal.anchor();
    const bool is_nearer = agent.travelling() && trip.type != Trip::Type::none &&
                           squared_tiles_apart(before, goal) <= squared_tiles_apart(from, goal);
    constexpr std::int64_t nudge = 2;
    const bool same_trip =
        agent.state != State::arrived && (squared_tiles_apart(before, goal) <= nudge * nudge ||
                                          has_only_shifted(from, before, goal, 8));
    if (!is_nearer) close_corridor(index);
    const bool sets_out = trip.type != Trip::Type::none && agent.state == State::arrived;
    agents_.give_trip(index, std::move(trip), same_trip);
    // Even one that is there already tells that it has arrived.
    if (sets_out) agents_.aim(index, from, false);
    plan(index, PlanReason::new_goal);
}

void Planner::lead(AgentIndex index, std::span<const Point> path) {
    agents_.aim(index, path.back(), false);
    agents_.withdraw(index);
    agents_.set_stall_guard(index, {});
    Kind& kind = kind_of(index);
    const Walker walker = agents_.walker_now(index);
    const Waypoint start = walker.keeps_to_route() ? walker.leg.to : Waypoint{path.front()};
    const Smoothing smoothing = smoothing_for(index);
    Work work = 0;
    Survey survey =
        kind.index.survey(shape(kind.grid, start, walker.leg.heading, path, smoothing, work));
    if (smoothing != Smoothing::none) unbudgeted_work_ += work;
    const int walkable = survey.walkable.reaches;
    const bool is_whole = walkable == survey.route.last();

    RouteEstimate estimate{.planned_on = kind.grid.version(),
                           .reviewed_to = kind.grid.version(),
                           .settings = agents_.settings()};
    estimate.expect(walker, walker.leg, survey.walkable.cost);
    estimate.tolerance = Archive::most_amount;
    take_route(index, walker.leg, survey, estimate);
    if (!is_whole) return blocked(index, walkable);
    agents_.note_unblocked(index);
    note_progress(index);
}

void Planner::carry_on_standing_trips() {
    std::vector<AgentHandle>& listed = agents_.with_standing_trips;
    std::erase_if(listed, [&](AgentHandle handle) {
        return !agents_.contains(handle) || !agents_[handle.index].trip.is_standing();
    });
    std::ranges::sort(listed, {}, &AgentHandle::index);
    listed.erase(std::unique(listed.begin(), listed.end()), listed.end());
    for (const AgentHandle handle : listed) {
        const bool follows = agents_[handle.index].trip.type == Trip::Type::follow;
        follows ? follow_leader(handle.index) : go_to_next_stop(handle.index);
    }
}

}  // namespace wayfare::pathing::detail
