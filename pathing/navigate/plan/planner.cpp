// When an agent plans, and what for. Flow fields are in sharing.cpp, and searches in searching.cpp.

#include "pathing/navigate/plan/planner.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "pathing/navigate/plan/plan_job.hpp"

namespace wayfare::pathing::detail {

Planner::Planner(Agents& agents, const Kinds& kinds, const NavigatorSettings& settings,
                 Workers& workers, Extent map)
    : agents_(agents),
      kinds_(kinds),
      settings_(settings),
      workers_(workers),
      dispatcher_(*this, workers, map) {}

void Planner::plan(AgentIndex index, PlanRequest request) {
    if (choose_target(index)) ask(index, std::move(request));
}

void Planner::retarget(AgentIndex index) {
    const Point before = agents_.walker(index).target;
    if (choose_target(index) && Point(agents_.walker(index).target) != before)
        ask(index, PlanReason::new_goal);
}

void Planner::ask_again(AgentIndex index) {
    const PlanRequest request = *agents_[index].request;
    agents_.withdraw(index);
    plan(index, request);
}

void Planner::reconsider(AgentIndex index, PlanRequest request) {
    const Agent& agent = agents_[index];
    if (!agent.travelling()) return;
    if (!agent.stall_guard.committed()) return plan(index, std::move(request));
    // It plans afresh when it relaxes.
    RouteEstimate estimate = agent.estimate;
    estimate.settings = agents_.settings();
    agents_.set_estimate(index, estimate);
}

void Planner::insist(AgentIndex index) {
    const Agent& agent = agents_[index];
    if (!agent.travelling()) return;
    // A search that is under way for a wary agent may be blind to the ways that have opened.
    const StallGuard guard = agent.stall_guard.overruled();
    if (agent.stall_guard.wary() && !guard.wary()) agents_.withdraw(index);
    agents_.set_stall_guard(index, guard);
    PlanRequest request(PlanReason::asked);
    if (agent.estimate.settings != agents_.settings()) request.reason = PlanReason::settings;
    plan(index, request);
}

void Planner::blocked(AgentIndex index, int after) {
    agents_.note_blocked(index);
    const auto* const job =
        static_cast<const PlanJob*>(dispatcher_.under_way(agents_.ticket_of(index)));
    if (job != nullptr && job->origin > after) agents_.withdraw(index);
    agents_.estimate_of(index).wall_after = after;
    if (const Route* const route = agents_.walker(index).corridor.route())
        beware_dead_end(index, route->tile(std::min(after, route->last())));
    plan(index, PlanReason::blocked);
}

/// An agent walks on while it plans, but not if its corridor ends where none leads to its target.
void Planner::beware_dead_end(AgentIndex index, Point end) {
    const Grid& grid = agents_.grid_of(index);
    if (grid.tiles().directed() && !grid.connected(end, agents_.walker(index).target))
        close_corridor(index);
}

void Planner::close_corridor(AgentIndex index) {
    // A request that is only queued keeps its turn.
    if (!agents_[index].searching() || dispatcher_.under_way(agents_.ticket_of(index)) != nullptr)
        agents_.withdraw(index);
    agents_.close_corridor(index);
}

void Planner::start_over(AgentIndex index) {
    close_corridor(index);
    if (agents_[index].travelling()) plan(index, PlanReason::settings);
}

void Planner::displace(AgentIndex index, const Leg& leg, PlanReason reason) {
    close_corridor(index);
    agents_.put(index, leg);
    plan(index, reason);
}

void Planner::take_in(const MoveReport& report) {
    const AgentIndex index = report.agent;
    switch (report.type) {
        case MoveReport::Type::milestone:
            return reach_milestone(index);
        case MoveReport::Type::blocked:
            return meet_end_of_corridor(index);
        case MoveReport::Type::shut_out:
            return meet_shut_door(index);
        case MoveReport::Type::off_corridor:
            return plan(index, PlanReason::new_goal);
        case MoveReport::Type::gathered:
            agents_.stay(index, report.tile, agents_[index].falls_short);
            if (agents_[index].travelling()) agents_.arrive(index);
            return;
        case MoveReport::Type::hindered:
            return agents_.set_hindrance(index, report.hindrance);
    }
}

void Planner::reach_milestone(AgentIndex index) {
    const Agent& agent = agents_[index];
    const Walker& walker = agents_.walker(index);
    if (agent.travelling() && (walker.leg.to.is_centre_of(walker.target) || is_at_goal(index)))
        retarget(index);
    if (agent.state == State::moving) refine_ahead(index);
    if (agent.state == State::moving) look_for_obstacles(index);
    if (agent.state == State::moving) note_progress(index);
}

void Planner::meet_end_of_corridor(AgentIndex index) {
    const Walker& walker = agents_.walker(index);
    if (agents_[index].state != State::moving) return;
    // Where a wall has closed a refined stretch, the field's own steps may still lead on.
    if (agents_[index].field && walker.corridor.route_goes_on())
        return agents_.splice(index, nullptr);
    agents_.halt(index);
    if (agents_[index].estimate.head_start || walker.corridor.ends_at(walker.tile()))
        return plan(index, PlanReason::new_goal);
    blocked(index, walker.corridor.cursor());
}

/// The regions take a timed door for open, so only a search by the clock can tell that it cuts an
/// agent off.
void Planner::meet_shut_door(AgentIndex index) {
    const RouteEstimate& estimate = agents_[index].estimate;
    if (estimate.is_last_resort && estimate.planned_on == agents_.grid_of(index).version() &&
        estimate.settings == agents_.settings() && !agents_[index].request)
        return agents_.strand(index);
    agents_.withdraw(index);
    agents_.close_corridor(index);
    plan(index, PlanReason::timetable);
}

/// Tells the agent's StallGuard how it is getting on, and sets its next milestone.
void Planner::note_progress(AgentIndex index) {
    const Agent& agent = agents_[index];
    Walker& walker = agents_.walkers()[index];
    Distance to_go = agent.estimate.to_go(walker);
    if (agent.field) {
        const std::optional<double> cost = agent.field->field.cost_from(walker.tile());
        if (!cost) return;
        to_go = walker.leg.left() + std::llround(*cost * distance_per_cost);
    }
    // How far there is to go after a head start is not known.
    walker.milestone = agent.estimate.head_start ? std::numeric_limits<Distance>::max()
                                                 : agents_.note_progress(index, to_go);
    // Once committed, it keeps to the way that the field shows now.
    if (agent.field && agent.stall_guard.committed()) leave_field(index);

    walker.milestone = std::min(walker.milestone, agent.estimate.doors_seen_to);
    if (!agents_.obstacles.empty())
        walker.milestone = std::min(walker.milestone, agent.estimate.obstacles_seen_to);
    const bool may_enter_goal_anywhere =
        agent.trip.stops_short() || (agent.trip.has_wide_aim() && !walker.keeps_to_route());
    if (may_enter_goal_anywhere || (wants_stretches(index) && !walker.corridor.route_goes_on()))
        walker.milestone = Walker::every_leg;
}

void Planner::next_frame(Time duration, Work budget) {
    dispatcher_.next_frame();
    frame_ = duration;
    budget_ = budget;
}

void Planner::forget(Kind& kind) {
    dispatcher_.forget(kind.guides);
    drop(kind.obstacle_map);
    drop(kind.steady);
}

void Planner::drop(std::unique_ptr<MapCopy>& copy) {
    if (copy) dispatcher_.forget(copy->guides);
    copy = nullptr;
}

/// Where an edit has given the grid rules that refuse the smoothing, there is none.
Smoothing Planner::smoothing_for(AgentIndex index) const {
    const bool is_smoothed = agents_.walker(index).keeps_to_route() &&
                             !refusal(settings_.smoothing, agents_.grid_of(index).movement());
    return is_smoothed ? settings_.smoothing : Smoothing::none;
}

/// Whether an agent stands on a tile of a goal that is more than one.
bool Planner::is_at_goal(AgentIndex index) const {
    const Trip& trip = agents_[index].trip;
    const Leg& leg = agents_.walker(index).leg;
    if (trip.goal.is_tile() || trip.place || !leg.finished()) return false;
    const double range = trip.goal.range() * units_per_tile;
    const auto gap = squared_distance(leg.to.position(), Waypoint{trip.goal.anchor()}.position());
    const bool stands_well =
        leg.to.centred() || (trip.stops_short() && static_cast<double>(gap) <= range * range);
    return stands_well && trip.goal.contains(agents_.grid_of(index), leg.to.tile());
}

/// Returns whether the agent has somewhere to go. If not, it is left at rest.
bool Planner::choose_target(AgentIndex index) {
    const Agent& agent = agents_[index];
    const Trip& trip = agent.trip;
    const Walker& walker = agents_.walker(index);
    Kind& kind = kind_of(index);
    const Point here = walker.tile();
    if (agent.state == State::buried && !kind.grid.can_stand_on(here)) return false;
    if (trip.type == Trip::Type::none) {
        agents_.rest(index);
        return false;
    }
    if (trip.type == Trip::Type::patrol) {
        if (const auto stop = kind.targets.stop_in_reach(trip, here))
            agents_.move_goal(index, trip.stops[*stop], *stop);
    }

    if (trip.place &&
        !(kind.grid.connected(here, *trip.place) && trip.goal.contains(kind.grid, *trip.place)))
        agents_.set_place(index, std::nullopt, trip.tries);

    const bool is_in_goal = is_at_goal(index);
    const auto usual = agent.travelling() ? std::optional<Point>(walker.target) : std::nullopt;
    const std::optional<Target> target =
        is_in_goal ? Target{here} : kind.targets.choose(trip.aim(), trip.nearest, here, usual);
    const bool is_there =
        is_in_goal || (target && walker.leg.finished() && walker.leg.to.is_centre_of(target->tile));
    if (!target || (is_there && target->falls_short && trip.type == Trip::Type::follow)) {
        agents_.strand(index);
        return false;
    }
    if (is_there && agent.state == State::arrived) {
        agents_.stay(index, target->tile, target->falls_short);
        return false;
    }
    agents_.aim(index, target->tile, target->falls_short);
    if (is_there) agents_.arrive(index);
    return !is_there;
}

void Planner::ask(AgentIndex index, PlanRequest request) {
    const Agent& agent = agents_[index];
    const Walker& walker = agents_.walker(index);
    if (agent.field) {
        if (agents_.grid_of(index).tiles().directed() && agent.field->goal != field_goal(index))
            beware_dead_end(index, walker.corridor.tiles_from(walker.leg.to).back());
    } else if (const Route* const route = walker.corridor.route()) {
        beware_dead_end(index, route->tile(route->last()));
    }
    if (agent.state == State::waiting)
        request.priority = std::max(request.priority, Priority::normal);
    if (agent.stall_guard.wary()) prepare_steady_map(index);

    request.field = nullptr;
    const Ticket ticket = agents_.ticket_of(index);
    const bool rises = !agent.request || request.priority > agent.request->priority;
    if (agent.request) {
        agents_.revise(index, request.reason, request.priority, request.replaces);
        if (agent.request->field || dispatcher_.under_way(ticket) != nullptr) return;
        request = *agent.request;
    }
    if (ask_for_field(index, request)) return;
    if (agent.field) {
        // The answer will be joined to a route.
        agent.state == State::moving ? leave_field(index) : agents_.close_corridor(index);
    }
    if (rises) submit(agent.request ? ticket : agents_.request(index, request));
}

void Planner::submit(Ticket ticket) {
    const Agent& agent = agents_[ticket.index];
    dispatcher_.submit(ticket, agent.request->priority);
    if (agent.state == State::waiting) kind_of(ticket.index).setting_off.push_back(ticket);
}

void Planner::prepare_steady_map(AgentIndex index) {
    Kind& kind = kind_of(index);
    const Walker& walker = agents_.walker(index);
    if (kind.steady) {
        if (agents_.now() < kind.steady_until ||
            kind.steady->grid.connected(walker.tile(), walker.target)) {
            return;
        }
        // Each lasts longer than the one before, so one lasts long enough for any trip.
        steady_map_life_ = std::min(2 * steady_map_life_, never / 4);
        drop(kind.steady);
    } else {
        steady_map_life_ = StallGuard::least_patience;
    }
    kind.steady = std::make_unique<MapCopy>(kind.grid);
    kind.steady_until = agents_.now() + steady_map_life_;
    kind.steady->guides.require(settings_.search);
}

}  // namespace wayfare::pathing::detail
