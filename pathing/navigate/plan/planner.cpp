// What an agent asks for. What becomes of a search's turn and its answer is in searching.cpp.

#include "pathing/navigate/plan/planner.hpp"

#include <cmath>

#include "pathing/navigate/plan/plan_job.hpp"
#include "pathing/navigate/plan/target.hpp"

namespace wayfare::pathing::detail {

Planner::Planner(Agents& agents, const Kinds& kinds, const NavigatorSettings& settings,
                 Workers& workers, Extent map)
    : agents_(agents), kinds_(kinds), settings_(settings), dispatcher_(*this, workers, map) {}

void Planner::plan(AgentIndex index, Need need) {
    if (choose_target(index)) ask(index, need);
}

void Planner::retarget(AgentIndex index) {
    const Point before = agents_.walker(index).target;
    if (choose_target(index) && Point(agents_.walker(index).target) != before)
        ask(index, {Priority::normal, PlanReason::new_goal, true});
}

void Planner::reconsider(AgentIndex index, Need need) {
    const Agent& agent = agents_[index];
    if (!agent.travelling()) return;
    if (!agent.stall_guard.committed()) return plan(index, need);
    // It plans afresh when it relaxes.
    RouteEstimate estimate = agent.estimate;
    estimate.settings = agents_.settings();
    agents_.set_estimate(index, estimate);
}

void Planner::blocked(AgentIndex index, int after) {
    agents_.note_blocked(index);
    const auto* const job =
        static_cast<const PlanJob*>(dispatcher_.under_way(agents_.ticket_of(index)));
    if (job != nullptr && job->origin > after) agents_.withdraw(index);
    if (const Route* const route = agents_.walker(index).route)
        beware_dead_end(index, route->tile(std::min(after, route->last())));
    plan(index, {Priority::urgent, PlanReason::blocked, true});
}

/// An agent walks on while it plans, but not if its way ends where none leads to its target.
void Planner::beware_dead_end(AgentIndex index, Point end) {
    const Grid& grid = kind_of(index).grid;
    if (grid.tiles().directed() && !grid.connected(end, agents_.walker(index).target))
        drop_way(index);
}

void Planner::drop_way(AgentIndex index) {
    // A request that is only queued keeps its place.
    if (!agents_[index].searching() || dispatcher_.under_way(agents_.ticket_of(index)) != nullptr)
        agents_.withdraw(index);
    agents_.drop_way(index);
}

void Planner::leave_field(AgentIndex index) {
    const Agent& agent = agents_[index];
    Kind& kind = kind_of(index);
    const Walker walker = agents_.walker_now(index);
    const std::int64_t most_steps =
        std::int64_t{4} * (kind.grid.width() + kind.grid.height()) * kind.levels;
    const std::vector<Point> path = trace(*walker.field, walker.leg.to.tile(), most_steps);
    Route route =
        shape(kind.grid, walker.leg.to, path,
              agents_.gives_way(index) ? Smoothing::none : settings_.smoothing, unbudgeted_work_);
    route.set_first_heading(walker.leg.heading);
    const Survey survey = kind.index.survey(route);
    unbudgeted_work_ += 2 * Route::price(route.size());

    RouteEstimate estimate = agent.estimate;
    estimate.paid_on_arrival = walker.paid + walker.leg.left() + survey.walkable.cost;
    estimate.tolerance = tolerance_for(survey.walkable.cost);
    agents_.take_route(index, walker.leg, std::move(route), estimate);
    kind.index.add(index, survey);
}

void Planner::start_over(AgentIndex index) {
    drop_way(index);
    if (agents_[index].travelling()) plan(index, {Priority::normal, PlanReason::settings, true});
}

void Planner::note_progress_on_field(AgentIndex index) {
    const Walker& walker = agents_.walker(index);
    const std::optional<double> to_go = walker.field->cost_from(walker.leg.to.tile());
    if (!to_go) return;
    agents_.note_progress(index, walker.leg.left() + std::llround(*to_go * distance_per_cost));
    if (agents_[index].stall_guard.committed()) leave_field(index);
}

Work Planner::admit_to_fields(Kind& kind, Work budget) {
    constexpr Work looks_per_work = 4;
    constexpr Work admission_price = 3 * looks_per_work;
    Work looks = 0;
    // Admitting can add fields and drop others.
    std::vector<std::shared_ptr<SharedField>> awaited;
    for (const auto& [goal, shared] : kind.fields.all()) {
        if (!shared->waiting.empty()) awaited.push_back(shared);
    }
    for (std::size_t turn = 0; turn < awaited.size(); ++turn) {
        SharedField& shared = *awaited[(turn + frames_) % awaited.size()];
        for (std::size_t left = shared.waiting.size(); left > 0 && looks < budget * looks_per_work;
             --left, ++looks) {
            const Ticket ticket = shared.waiting.front();
            shared.waiting.pop_front();
            const bool reached = shared.reaches(agents_.walker(ticket.index).leg.to.tile());
            if (!reached && !shared.field.ready()) {
                shared.waiting.push_back(ticket);
            } else if (agents_.holds(ticket)) {
                looks += admission_price;
                reached ? admit(ticket.index) : ask_again(ticket.index);
            }
        }
    }
    return (looks + looks_per_work - 1) / looks_per_work;
}

void Planner::ask_again(AgentIndex index) {
    const Need need = agents_[index].request->need;
    agents_.withdraw(index);
    plan(index, need);
}

void Planner::next_frame(Time duration, Work budget) {
    dispatcher_.next_frame();
    ++frames_;
    frame_ = duration;
    budget_ = budget;
}

void Planner::forget(Kind& kind) {
    dispatcher_.forget(kind.guides);
    drop_steady_map(kind);
}

void Planner::drop_steady_map(Kind& kind) {
    if (kind.steady) dispatcher_.forget(kind.steady->guides);
    kind.steady = nullptr;
}

/// Returns whether the agent has somewhere to go. If not, it is left at rest.
bool Planner::choose_target(AgentIndex index) {
    const Agent& agent = agents_[index];
    const Walker& walker = agents_.walker(index);
    Kind& kind = kind_of(index);
    const Waypoint here = walker.leg.to;
    if (agent.state == State::buried && !kind.grid.is_open(here.tile())) return false;
    if (agent.order.type == Order::Type::none) {
        agents_.rest(index);
        return false;
    }
    if (agent.order.type == Order::Type::patrol) {
        if (const auto stop = stop_in_reach(kind, agent.order, here.tile()))
            agents_.move_goal(index, agent.order.places[*stop], *stop);
    }

    const bool stands = walker.leg.finished();
    const std::optional<Target> target =
        stands && is_close_enough(agent.order, here)
            ? Target{here.tile()}
            : target_for(kind, agent.order, here.tile(),
                         agent.travelling() ? std::optional<Point>(walker.target) : std::nullopt);
    const bool is_there =
        target && stands && (here.is_centre_of(target->tile) || is_close_enough(agent.order, here));
    if (!target || (is_there && target->falls_short && agent.order.type == Order::Type::follow)) {
        agents_.strand(index);
        return false;
    }
    if (is_there && agent.state == State::arrived) {
        agents_.stay(index, target->falls_short);
        return false;
    }
    agents_.aim(index, target->tile, target->falls_short);
    if (is_there) agents_.arrive(index);
    return !is_there;
}

void Planner::ask(AgentIndex index, Need need) {
    const Agent& agent = agents_[index];
    if (agents_.walker(index).has_way())
        beware_dead_end(index, agent.field ? agent.field->field.goal()
                                           : agent.route->tile(agent.route->last()));
    if (agent.state == State::waiting) need.priority = std::max(need.priority, Priority::normal);
    if (agent.stall_guard.wary()) prepare_steady_map(index);

    const Ticket ticket = agents_.ticket_of(index);
    const bool rises = !agent.request || need.priority > agent.request->need.priority;
    if (agent.request) {
        const bool replaces = need.replaces || agent.request->need.replaces;
        if (!rises) need = agent.request->need;
        need.replaces = replaces;
        agents_.revise(index, need);
        if (agent.request->field || dispatcher_.under_way(ticket) != nullptr) return;
    }
    if (ask_for_field(index, need)) return;
    if (agent.field) {
        // The answer will be joined to a route.
        agent.state == State::moving ? leave_field(index) : agents_.drop_way(index);
    }
    if (rises)
        dispatcher_.submit(agent.request ? ticket : agents_.request(index, {need}), need.priority);
}

/// Returns whether the agent now follows a field, or waits for one.
bool Planner::ask_for_field(AgentIndex index, Need need) {
    const Agent& agent = agents_[index];
    if (!agent.order.can_be_shared() || agent.stall_guard.committed()) return false;
    const Walker& walker = agents_.walker(index);
    const std::shared_ptr<SharedField> shared = kind_of(index).fields.field_for(
        walker.target, agents_.fellow_travellers(index), agent.field != nullptr, settings_);
    if (!shared) return false;
    // A repair can take seconds. One that a wall has stopped does not wait for it, and one that has
    // found its own way round gains nothing by a field that would lead it back.
    const bool reached = shared->reaches(walker.leg.to.tile());
    const bool seeks_gain =
        need.reason == PlanReason::shortcut || need.reason == PlanReason::dearer;
    if (need.is_for_a_wall() ? !reached : seeks_gain && !agent.field && !shared->field.ready())
        return false;

    const Ticket ticket = agents_.request(index, {need, shared});
    if (reached) {
        admit(index);
    } else {
        shared->waiting.push_back(ticket);
    }
    return true;
}

/// Has an agent follow the field that it asked for, which has reached it.
void Planner::admit(AgentIndex index) {
    const Agent& agent = agents_[index];
    const Request request = *agent.request;
    const FlowField& field = request.field->field;
    agents_.withdraw(index);

    Leg leg = agents_.leg(index);
    if (!agents_.gives_way(index) && leg.can_reverse(kind_of(index).grid) &&
        field.next(leg.to.tile()) == leg.from.tile())
        leg = leg.reversed();
    const Point from = leg.to.tile();
    // Waiting for the repair of the field that it has is no new plan.
    if (request.field != agent.field || request.need.reason != PlanReason::blocked) {
        agents_.note_plan(index, {request.need.reason, Algorithm::flow_field, from,
                                  field.cost_from(from).value_or(0)});
    }
    // The field may be behind any of the edits.
    const Version origin = kind_of(index).grid.origin();
    agents_.take_field(
        index, leg, request.field,
        {.planned_on = origin, .reviewed_to = origin, .settings = agents_.settings()});
    agents_.note_unblocked(index);
    // One that is turned round in mid-step, time and again, would never come to a checkpoint.
    note_progress_on_field(index);

    if (field.goal() != Point(agents_.walker(index).target) ||
        !allows_fields(settings_.search, kind_of(index).grid) || !agent.order.can_be_shared()) {
        ask(index, {Priority::normal, PlanReason::new_goal, true});
    }
}

void Planner::prepare_steady_map(AgentIndex index) {
    Kind& kind = kind_of(index);
    const Walker& walker = agents_.walker(index);
    if (kind.steady) {
        if (agents_.now() < kind.steady->kept_until ||
            kind.steady->grid.connected(walker.leg.to.tile(), walker.target)) {
            return;
        }
        // Each lasts longer than the one before, so one lasts long enough for any trip.
        steady_map_life_ = std::min(2 * steady_map_life_, never / 4);
        drop_steady_map(kind);
    } else {
        steady_map_life_ = StallGuard::least_patience;
    }
    kind.steady = std::make_unique<SteadyMap>(kind.grid, agents_.now() + steady_map_life_);
    kind.steady->guides.require(settings_.search);
}

}  // namespace wayfare::pathing::detail
