// What the planner does when an agent's turn to search comes, and with the answer.

#include <algorithm>

#include "pathing/guide/choice.hpp"
#include "pathing/navigate/plan/gain.hpp"
#include "pathing/navigate/plan/plan_job.hpp"
#include "pathing/navigate/plan/planner.hpp"
#include "pathing/schedule/find_path.hpp"

namespace wayfare::pathing::detail {

using Task = PlanJob::Task;

std::optional<Priority> Planner::priority_of(Ticket ticket) const {
    if (!agents_.holds(ticket) || !agents_[ticket.index].searching()) return std::nullopt;
    return agents_[ticket.index].request->priority;
}

std::unique_ptr<Job> Planner::job_for(Ticket ticket) {
    const AgentIndex index = ticket.index;
    const Agent& agent = agents_[index];
    // A crowd may have gathered since it asked.
    if (ask_for_field(index, *agent.request)) return nullptr;

    const Kind& kind = kind_of(index);
    const Point from = agents_.walker(index).tile();
    const Point target = agents_.walker(index).target;
    const bool on_steady_map =
        agent.stall_guard.wary() && kind.steady && kind.steady->grid.connected(from, target);
    std::vector<Point> ends_round;
    if (agent.estimate.goes_round) ends_round = ends_round_obstacles(index);
    const bool goes_round = !ends_round.empty();
    const Guides& guides = goes_round      ? kind.obstacle_map->guides
                           : on_steady_map ? kind.steady->guides
                                           : kind.guides;

    PlanJob::Brief brief{goes_round                  ? Task::plan
                         : should_mend(index)        ? Task::mend
                         : should_start_ahead(index) ? Task::head_start
                                                     : Task::plan};
    if (brief.task == Task::plan) {
        brief.is_last_resort =
            agent.request->reason == PlanReason::timetable && agent.state == State::waiting;
        brief.lead = lead_for(index);
        // Timetables can only delay, so a best route that meets no timed door is best with them
        // too. Only an agent whose route does meet one plans again, by the clock.
        brief.by_clock = brief.is_last_resort ||
                         (agent.estimate.meets_doors && agent.request->priority == Priority::spare);
        if (goes_round || !on_steady_map)
            brief.ends = goes_round ? std::move(ends_round) : ends_for(index);
    }
    const SearchOptions options =
        choose(brief.is_last_resort ? SearchOptions{} : settings_.search, &guides,
               {.from = from,
                .to = target,
                .backlog = static_cast<std::size_t>(agents_.counts().queued - 1),
                .several_goals = brief.ends.size() > 1,
                .by_clock = brief.by_clock,
                .hurried = brief.task != Task::plan});
    brief.smoothing = smoothing_for(index);
    if (brief.smoothing == Smoothing::none && settings_.search.algorithm == Algorithm::theta &&
        !refusal(settings_.search, kind.grid))
        brief.smoothing = Smoothing::line;
    brief.usual_work = usual_search_work_;
    return std::make_unique<PlanJob>(ticket, guides, options, agents_, kind, std::move(brief));
}

/// The tiles that an agent's search may end on; none if that is just its target.
std::vector<Point> Planner::ends_for(AgentIndex index) {
    const Agent& agent = agents_[index];
    const Walker& walker = agents_.walker(index);
    const Goal aim = agent.order.aim();
    if (aim.is_tile() && Point(walker.target) == aim.anchor()) return {};
    // Which of the tiles round one goal is cheapest to reach matters only from nearby, and the
    // fastest searches take one tile.
    constexpr std::int64_t nearby = 32;
    if ((aim.is_tile() || agent.falls_short) &&
        squared_tiles_apart(walker.tile(), walker.target) > nearby * nearby)
        return {};
    return kind_of(index).targets.ends(aim, agent.order.nearest, walker.tile()).tiles;
}

/// One wall across a main road can block thousands at once. When whole searches would keep them
/// waiting, each first gets only a way round the wall, and plans properly later, with spare budget.
bool Planner::should_mend(AgentIndex index) const {
    const Agent& agent = agents_[index];
    const Walker& walker = agents_.walker(index);
    const Route* const route = walker.corridor.last_route();
    // One that the game has moved is not blocked, and may be far from its route.
    return agent.request->is_for_a_wall() && agent.blocked_since != never &&
           agent.request->misses == 0 && route != nullptr && !agent.stall_guard.committed() &&
           route->tile(route->last()) == Point(walker.target) &&
           agents_.blocked() * usual_search_work_ > budget_ / 2;
}

/// When a crowd sets out on a huge map, even the sectors take many seconds to serve it. Under
/// `auto` each agent then first gets the start of a way, and asks again from the back of the queue.
bool Planner::should_start_ahead(AgentIndex index) const {
    constexpr Work tolerable_frames = 300;
    constexpr std::int64_t short_trip = 64;
    const Agent& agent = agents_[index];
    const Walker& walker = agents_.walker(index);
    const Grid& grid = kind_of(index).grid;
    const Work usual_trip_work = grid.width() + grid.height();
    return settings_.search.algorithm == Algorithm::automatic && grid.is_flat() &&
           !walker.corridor.is_open() && !agent.planned && !agent.request->tried_head_start &&
           !agent.order.has_wide_aim() &&
           squared_distance(walker.tile(), walker.target) > short_trip * short_trip &&
           agents_.counts().queued * usual_trip_work / tolerable_frames > budget_;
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
    if (job.brief.task == Task::head_start) {
        if (job.outcome == PlanJob::Outcome::new_route && job.route.size() > 1) {
            take_route(index, job.leg, std::move(job.route), job.estimate, job.survey);
            // Those that stand come first.
            request.priority = Priority::spare;
        }
        request.tried_head_start = true;
        plan(index, request);
        return price;
    }

    latency_[static_cast<std::size_t>(request.priority)] = agents_.now() - job.started;
    if (job.brief.task == Task::plan)
        usual_search_work_ += (job.search_work - usual_search_work_) / 8;
    if (job.outcome == PlanJob::Outcome::missed) {
        constexpr int most_misses = 30;
        request.misses = static_cast<std::uint8_t>(std::min(request.misses + 1, most_misses));
        plan(index, request);
        return price;
    }
    agents_.note_plan(index, job.plan);
    if (job.outcome == PlanJob::Outcome::new_route) {
        take_route(index, job.leg, std::move(job.route), job.estimate, job.survey);
    } else {
        agents_.set_estimate(index, job.estimate);
    }
    follow_up(index, job);
    return price + std::ssize(job.survey.spans);
}

void Planner::take_route(AgentIndex index, const Leg& leg, Route route,
                         const RouteEstimate& estimate, const Survey& survey) {
    agents_.set_off(index, leg, std::make_shared<const Route>(std::move(route)), nullptr, estimate);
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
    if (job.goal == agent.order.goal && job.target == Point(walker.target)) {
        agents_.aim(index, end, agent.falls_short);
    } else if (end != Point(walker.target)) {
        return plan(index, PlanReason::new_goal);
    }

    // The search may have seen the map both before and after an edit.
    const Grid& grid = kind_of(index).grid;
    if (job.estimate.settings != agents_.settings()) {
        reconsider(index, PlanReason::settings);
    } else if (job.estimate.meets_doors && !job.brief.by_clock && job.brief.task != Task::mend) {
        reconsider(index, PlanReason::timetable);
    } else if (job.brief.task == Task::mend ||
               could_gain(grid, agents_, index, grid.changes_since(job.estimate.planned_on),
                          true)) {
        reconsider(index, PlanReason::shortcut);
    }
}

}  // namespace wayfare::pathing::detail
