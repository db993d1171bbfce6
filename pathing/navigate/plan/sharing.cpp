// How the planner puts agents on the flow field of a crowd, and takes them off it.

#include <algorithm>

#include "pathing/grid/door_times.hpp"
#include "pathing/navigate/plan/joining.hpp"
#include "pathing/navigate/plan/planner.hpp"

namespace wayfare::pathing::detail {

/// An agent that cannot reach its goal shares a field to the tile that it makes do with.
Goal Planner::field_goal(AgentIndex index) const {
    const Trip& trip = agents_[index].trip;
    const Point target = agents_.walker(index).target;
    return trip.has_wide_aim() && trip.goal.contains(agents_.grid_of(index), target) ? trip.goal
                                                                                     : target;
}

/// Returns whether the agent now follows a field, or waits for one.
bool Planner::ask_for_field(AgentIndex index, PlanRequest request) {
    const Agent& agent = agents_[index];
    // A leader on the move would need a new field at every step.
    if (agent.stall_guard.committed() || agent.goal_rests_from > agents_.now()) return false;
    // A field knows no clock, and no obstacles.
    if (request.reason == PlanReason::timetable || agent.estimate.goes_round) return false;
    const Walker& walker = agents_.walker(index);
    const std::shared_ptr<SharedField> shared = kind_of(index).fields.field_for(
        field_goal(index), agents_.fellow_travellers(index), agent.field != nullptr, settings_);
    if (!shared) return false;
    // A repair can take seconds. One that a wall has stopped does not wait for it, and one that has
    // found its own way round gains nothing by a field that would lead it back.
    const bool reached = shared->reaches(walker.tile());
    const bool seeks_gain = !request.replaces;
    if (request.is_for_a_wall() ? !reached : seeks_gain && !agent.field && !shared->field.ready())
        return false;

    request.field = shared;
    request.target = walker.target;
    const Ticket ticket = agents_.request(index, std::move(request));
    if (reached) {
        admit(index);
    } else {
        kind_of(index).fields.waiting.push_back(ticket);
    }
    return true;
}

Work Planner::admit_to_fields(Kind& kind, Work budget) {
    constexpr Work looks_per_work = 4;
    constexpr Work admission_price = 3 * looks_per_work;
    Work looks = 0;
    std::deque<Ticket>& waiting = kind.fields.waiting;
    for (auto left = waiting.size(); left > 0 && looks < budget * looks_per_work; --left, ++looks) {
        const Ticket ticket = waiting.front();
        waiting.pop_front();
        if (!agents_.holds(ticket) || agents_[ticket.index].searching()) continue;
        const SharedField& shared = *agents_[ticket.index].request->field;
        const bool reached = shared.reaches(agents_.walker(ticket.index).tile());
        if (!reached && !shared.field.ready()) {
            waiting.push_back(ticket);
        } else {
            looks += admission_price;
            reached ? admit(ticket.index) : ask_again(ticket.index);
        }
    }
    return (looks + looks_per_work - 1) / looks_per_work;
}

/// Has an agent follow the field that it asked for, which has reached it.
void Planner::admit(AgentIndex index) {
    const Agent& agent = agents_[index];
    const PlanRequest request = *agent.request;
    const FlowField& field = request.field->field;
    const Grid& grid = agents_.grid_of(index);
    agents_.withdraw(index);

    Leg leg = agents_.leg(index);
    if (agents_.walker(index).keeps_to_route() && leg.can_reverse(grid) &&
        field.next(leg.to.tile()) == leg.from.tile())
        leg = leg.reversed();
    const Point from = leg.to.tile();
    // Waiting for the repair of the field that it has is no new plan.
    if (request.field != agent.field || request.reason != PlanReason::blocked) {
        agents_.note_plan(index, {request.reason, Algorithm::flow_field, from,
                                  field.cost_from(from).value_or(0)});
    }
    // The field may be behind any of the edits.
    RouteEstimate estimate{
        .planned_on = grid.origin(), .reviewed_to = grid.origin(), .settings = agents_.settings()};
    if (grid.has_timetables()) estimate.doors_seen_to = Walker::every_leg;
    agents_.set_off(index, leg, nullptr, request.field, estimate);
    agents_.note_unblocked(index);
    // One that is turned round in mid-step, time and again, would never come to a milestone.
    note_progress(index);

    if (request.field->goal != field_goal(index) ||
        !kind_of(index).fields.is_worthwhile(agents_.fellow_travellers(index), true, settings_))
        ask(index, PlanReason::new_goal);
}

/// Gives an agent a route of its own: `path`, if any, and then the way that its field shows.
void Planner::leave_field(AgentIndex index, std::vector<Point> path) {
    const Agent& agent = agents_[index];
    Kind& kind = kind_of(index);
    const Walker walker = agents_.walker_now(index);
    const std::int64_t most_steps =
        std::int64_t{4} * (kind.grid.width() + kind.grid.height()) * kind.levels;
    const bool takes_detour = !path.empty();
    const Point joins_at = takes_detour ? path.back() : walker.tile();
    const std::vector<Point> rest =
        Corridor(nullptr, &agent.field->field).tiles_from({joins_at}, most_steps);
    path.insert(path.end(), rest.begin() + (takes_detour ? 1 : 0), rest.end());
    Survey survey = kind.index.survey(shape(kind.grid, walker.leg.to, walker.leg.heading, path,
                                            smoothing_for(index), unbudgeted_work_));
    unbudgeted_work_ += 2 * Route::price(survey.route.size());

    RouteEstimate estimate = agent.estimate;
    estimate.expect(walker, walker.leg, survey.walkable.cost);
    estimate.meets_doors = enters_timed_door(kind.grid, rest);
    if (!takes_detour || !estimate.meets_doors)
        estimate.doors_seen_to = RouteEstimate().doors_seen_to;
    if (takes_detour) estimate.planned_on = estimate.reviewed_to = kind.grid.version();
    take_route(index, walker.leg, survey, estimate);
}

bool Planner::wants_stretches(AgentIndex index) const {
    return agents_[index].field && agents_.walker(index).keeps_to_route() &&
           (smoothing_for(index) != Smoothing::none ||
            agents_.grid_of(index).movement().turn_cost > 0);
}

/// With no work left for that, the agent takes the field's own next step.
void Planner::refine_ahead(AgentIndex index) {
    const Agent& agent = agents_[index];
    const Walker& walker = agents_.walker(index);
    if (walker.progress() >= agent.estimate.doors_seen_to) look_at_doors(index);
    if (!agent.field || walker.corridor.route_goes_on()) return;
    std::shared_ptr<const Route> stretch;
    if (wants_stretches(index) && walker.leg.to.centred())
        stretch = refiner_.stretch(*agent.field, agents_.grid_of(index), walker.tile(),
                                   walker.leg.heading, smoothing_for(index));
    if (stretch || agent.route) agents_.splice(index, std::move(stretch));
}

/// The smaller the crowd, the farther each of its agents can afford to look.
void Planner::look_at_doors(AgentIndex index) {
    const Agent& agent = agents_[index];
    const Walker& walker = agents_.walker(index);
    const Grid& grid = agents_.grid_of(index);
    Distance& seen_to = agents_.estimate_of(index).doors_seen_to;
    if (!agent.field || !grid.has_timetables() || agent.speed == 0) {
        seen_to = RouteEstimate().doors_seen_to;
        // It has got round one door, and has another ahead.
        if (!agent.field) reconsider(index, PlanReason::timetable);
        return;
    }
    if (!refiner_.has_work_left() || !agent.field->field.next(walker.tile())) return;

    const auto most_steps = static_cast<int>(std::clamp<std::int64_t>(
        grid.extent().area() / (16 * std::max(1, agents_.fellow_travellers(index))), 64, 1024));
    FieldRefiner::DoorLook look = refiner_.look_at_doors(
        agent.field->field, grid, walker.tile(),
        {walker.leg.heading, agent.speed, seconds_of(walker.since)}, most_steps);
    seen_to = walker.progress() + std::max<Distance>(look.seen, 1);
    // A search that is under way is to be joined to the corridor that it has.
    if (agent.request || (look.detour.empty() && !look.needs_search)) return;
    leave_field(index, std::move(look.detour));
    if (look.needs_search) return reconsider(index, PlanReason::timetable);
    agents_.note_plan(index, {PlanReason::timetable, Algorithm::astar, walker.tile(),
                              to_cost(agent.estimate.to_go(walker))});
}

}  // namespace wayfare::pathing::detail
