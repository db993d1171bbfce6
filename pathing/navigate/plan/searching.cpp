// What the planner does when an agent's turn to search comes, and with the answer.

#include <algorithm>

#include "pathing/guide/choice.hpp"
#include "pathing/guide/sectors/sector_search.hpp"
#include "pathing/navigate/plan/plan_job.hpp"
#include "pathing/navigate/plan/planner.hpp"
#include "pathing/schedule/find_path.hpp"

namespace wayfare::pathing::detail {

std::optional<Priority> Planner::priority_of(Ticket ticket) const {
    if (!agents_.holds(ticket) || !agents_[ticket.index].searching()) return std::nullopt;
    return agents_[ticket.index].request->priority;
}

std::unique_ptr<Job> Planner::job_for(Ticket ticket) {
    const AgentIndex index = ticket.index;
    const Agent& agent = agents_[index];
    // A crowd may have gathered since it asked.
    if (ask_for_field(index, *agent.request)) return nullptr;

    Kind& kind = kind_of(index);
    const Point from = agents_.walker(index).tile();
    const Point target = agents_.walker(index).target;
    const bool on_steady_map =
        agent.stall_guard.wary() && kind.steady && kind.steady->grid.connected(from, target);
    std::vector<Point> ends_round;
    if (agent.estimate.goes_round) ends_round = ends_round_obstacles(index);
    const bool goes_round = !ends_round.empty();
    Guides& guides = goes_round      ? kind.obstacle_map->guides
                     : on_steady_map ? kind.steady->guides
                                     : kind.guides;

    const PlanRequest& request = *agent.request;
    PlanJob::Brief brief{goes_round ? PlanTask::plan : task_for(index)};
    if (brief.task == PlanTask::plan) {
        brief.is_last_resort =
            request.reason == PlanReason::timetable && agent.state == State::waiting;
        brief.lead = lead_for(index);
        // Timetables can only delay, so a best route that meets no timed door is best with them
        // too. Only an agent whose route does meet one plans again, by the clock.
        brief.by_clock = brief.is_last_resort ||
                         (agent.estimate.meets_doors && request.priority == Priority::spare);
        if (goes_round || !on_steady_map)
            brief.ends = goes_round ? std::move(ends_round) : ends_for(index);
    }
    Demand demand{.from = from,
                  .to = target,
                  .backlog = static_cast<std::size_t>(agents_.counts().queued - 1),
                  .several_goals = brief.ends.size() > 1,
                  .by_clock = brief.by_clock,
                  .hurried = brief.task == PlanTask::mend,
                  .rough = brief.task == PlanTask::rough};
    const Readiness needed = request.priority == Priority::spare    ? Readiness::ready
                             : request.priority == Priority::normal ? Readiness::bounds
                                                                    : Readiness::nothing;
    if (kind.readiness < needed &&
        is_worth_waiting_for_guides(settings_.search, kind.grid, demand)) {
        kind.awaiting_guides.push_back(ticket);
        if (agent.state == State::waiting) kind.setting_off.push_back(ticket);
        return nullptr;
    }
    // A large crowd soon brings more requests, however few are waiting now.
    constexpr int agents_for_a_request = 64;
    demand.backlog =
        std::max<std::size_t>(demand.backlog, agents_.counts().moving / agents_for_a_request);
    const SearchOptions options =
        choose(brief.is_last_resort ? SearchOptions{} : settings_.search, &guides, demand);
    // The first check has the landmarks that it needs built before all else.
    if (options == checked_sectors && !goes_round) guides.require(options);
    brief.smoothing = smoothing_for(index);
    if (brief.smoothing == Smoothing::none && agents_.walker(index).keeps_to_route() &&
        settings_.search.algorithm == Algorithm::theta && !refusal(settings_.search, kind.grid))
        brief.smoothing = Smoothing::line;
    brief.usual_work = usual_search_work_;
    return std::make_unique<PlanJob>(ticket, guides, options, agents_, kind, std::move(brief));
}

/// The tiles that an agent's search may end on; none if that is just its target.
std::vector<Point> Planner::ends_for(AgentIndex index) {
    const Agent& agent = agents_[index];
    const Walker& walker = agents_.walker(index);
    const Goal aim = agent.trip.aim();
    if (aim.is_tile() && Point(walker.target) == aim.anchor()) return {};
    // Which of the tiles round one goal is cheapest to reach matters only from nearby, and the
    // fastest searches take one tile.
    constexpr std::int64_t nearby = 32;
    if ((aim.is_tile() || agent.falls_short) &&
        squared_tiles_apart(walker.tile(), walker.target) > nearby * nearby)
        return {};
    return kind_of(index).targets.ends(aim, agent.trip.nearest, walker.tile()).tiles;
}

/// An edit during a search can change where a trip may end.
bool Planner::may_end_on(AgentIndex index, Point tile) {
    const Walker& walker = agents_.walker(index);
    const Trip& trip = agents_[index].trip;
    Kind& kind = kind_of(index);
    if (tile == Point(walker.target) || trip.aim().contains(kind.grid, tile)) return true;
    const std::vector<Point>& ends =
        kind.targets.ends(trip.aim(), trip.nearest, walker.tile()).tiles;
    return std::ranges::find(ends, tile) != ends.end();
}

bool Planner::has_many_blocked() const {
    return agents_.blocked() * usual_search_work_ > budget_ / 2;
}

/// One wall across a main road can block thousands at once, and whole searches would keep them
/// waiting. Each then first gets only a way round the wall, or failing that a rough route. So does
/// a crowd that would otherwise stand for seconds.
PlanTask Planner::task_for(AgentIndex index) const {
    const Agent& agent = agents_[index];
    const Walker& walker = agents_.walker(index);
    const Kind& kind = kind_of(index);
    if (agent.stall_guard.committed() || agent.request->reason == PlanReason::timetable)
        return PlanTask::plan;
    // One that the game has moved is not blocked, and may be far from its route.
    if (agent.request->is_for_a_wall() && agent.blocked_since != never && has_many_blocked()) {
        const Route* const route = walker.corridor.last_route();
        const bool can_mend = agent.request->misses == 0 && route != nullptr &&
                              route->tile(route->last()) == Point(walker.target);
        return can_mend ? PlanTask::mend : PlanTask::rough;
    }
    if ((agent.state == State::moving && !agent.estimate.head_start) || agent.trip.has_wide_aim() ||
        settings_.search.algorithm != Algorithm::automatic ||
        !may_check_routes(settings_.search, kind.grid.movement()))
        return PlanTask::plan;
    return is_overloaded(kind) ? PlanTask::rough : PlanTask::plan;
}

Distance Planner::lead_for(AgentIndex index) const {
    constexpr double farthest = 0x1p58;
    const Agent& agent = agents_[index];
    const PlanRequest& request = *agent.request;
    // A committed agent's route is only ever made longer.
    if (agent.stall_guard.committed() && request.reason == PlanReason::new_goal)
        return static_cast<Distance>(farthest);
    const Time wait =
        latency_[static_cast<std::size_t>(request.priority)] + request.misses * frame_;
    const auto doubling = static_cast<double>(std::int64_t{1} << request.misses);
    return static_cast<Distance>(
        std::min(static_cast<double>(wait) * agents_.walker(index).rate * doubling, farthest));
}

Work Planner::deliver(Job& finished) {
    auto& job = static_cast<PlanJob&>(finished);
    const AgentIndex index = job.ticket.index;
    PlanRequest request = *agents_[index].request;
    agents_.withdraw(index);
    constexpr Work price = 8;
    latency_[static_cast<std::size_t>(request.priority)] = agents_.now() - job.started;
    if (job.brief.task == PlanTask::plan)
        usual_search_work_ += (job.search_work - usual_search_work_) / 8;
    rough_lead_ += job.brief.task == PlanTask::rough ? job.search_work : -job.search_work;
    rough_lead_ = std::clamp<Work>(rough_lead_, 0, std::clamp<Work>(budget_, 0, Work{1} << 40));
    if (job.outcome == PlanJob::Outcome::missed) {
        request.misses =
            static_cast<std::uint8_t>(std::min(request.misses + 1, PlanRequest::most_misses));
        plan(index, request);
        return price;
    }
    agents_.note_plan(index, job.plan);
    if (job.outcome == PlanJob::Outcome::new_route) {
        take_route(index, job.leg, job.survey, job.estimate);
    } else {
        agents_.set_estimate(index, job.estimate);
    }
    follow_up(index, job);
    return price + std::ssize(job.survey.spans);
}

void Planner::take_route(AgentIndex index, const Leg& leg, Survey& survey,
                         const RouteEstimate& estimate) {
    agents_.set_off(index, leg, std::make_shared<const Route>(std::move(survey.route)), nullptr,
                    estimate);
    kind_of(index).index.add(index, survey);
}

/// Asks again for whatever the answer has left undone.
void Planner::follow_up(AgentIndex index, const PlanJob& job) {
    const Agent& agent = agents_[index];
    const Walker& walker = agents_.walker(index);
    const Route& route = *agent.route;
    if (job.outcome == PlanJob::Outcome::new_route &&
        (!job.complete || job.survey.walkable.reaches < route.last())) {
        return blocked(index, job.survey.walkable.reaches);
    }
    agents_.note_unblocked(index);
    note_progress(index);

    const Point end = route.tile(route.last());
    if (job.goal == agent.trip.goal && job.target == Point(walker.target) &&
        (job.estimate.goes_round || may_end_on(index, end))) {
        agents_.aim(index, end, agent.falls_short);
    } else if (end != Point(walker.target)) {
        return plan(index, PlanReason::new_goal);
    }

    // The search may have seen the map both before and after an edit.
    const Grid& grid = kind_of(index).grid;
    if (job.estimate.settings != agents_.settings()) {
        reconsider(index, PlanReason::settings);
    } else if (job.estimate.meets_doors && !job.brief.by_clock &&
               job.brief.task == PlanTask::plan) {
        reconsider(index, PlanReason::timetable);
    } else if (job.brief.task != PlanTask::plan) {
        reconsider(index, PlanReason::shortcut);
    } else {
        seek_gain(index, grid.changes_since(job.estimate.planned_on), true);
    }
}

}  // namespace wayfare::pathing::detail
