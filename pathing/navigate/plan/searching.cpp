// What the planner does when an agent's turn to search comes, and with the answer.

#include <algorithm>

#include "pathing/guide/choice.hpp"
#include "pathing/navigate/plan/gain.hpp"
#include "pathing/navigate/plan/plan_job.hpp"
#include "pathing/navigate/plan/planner.hpp"

namespace wayfare::pathing::detail {

using Task = PlanJob::Task;

std::optional<Priority> Planner::priority_of(Ticket ticket) const {
    if (!agents_.holds(ticket)) return std::nullopt;
    return agents_[ticket.index].request->need.priority;
}

std::unique_ptr<Job> Planner::job_for(Ticket ticket) {
    const AgentIndex index = ticket.index;
    // A crowd may have gathered since it asked.
    if (ask_for_field(index, agents_[index].request->need)) return nullptr;

    const Kind& kind = kind_of(index);
    const Point from = agents_.walker(index).leg.to.tile();
    const Point target = agents_.walker(index).target;
    const bool on_steady_map = agents_[index].stall_guard.wary() && kind.steady &&
                               kind.steady->grid.connected(from, target);
    const Guides& guides = on_steady_map ? kind.steady->guides : kind.guides;

    std::shared_ptr<const SharedField> field = field_to_mend(index);
    const Task task = field || should_mend(index) ? Task::mend
                      : should_start_ahead(index) ? Task::head_start
                                                  : Task::plan;
    // A mended route is only a stopgap, so its search is weighted to hurry.
    const bool has_portals = uses_sectors(settings_.search);
    const SearchOptions hurried{.algorithm = has_portals ? Algorithm::sectors : Algorithm::astar,
                                .weight = 10};
    const bool minds_doors = task == Task::plan && agents_[index].estimate.meets_doors &&
                             agents_[index].request->need.priority == Priority::spare;
    const SearchOptions options =
        task == Task::plan ? options_for(index, guides, minds_doors) : hurried;
    const bool any_angle = settings_.search.algorithm == Algorithm::theta;
    const Smoothing smoothing =
        any_angle && settings_.smoothing == Smoothing::none ? Smoothing::line : settings_.smoothing;
    return std::make_unique<PlanJob>(
        ticket, guides, options, agents_, kind,
        PlanJob::Brief{task, task == Task::plan ? lead_for(index) : 0, smoothing, std::move(field),
                       usual_search_work_, minds_doors, options.algorithm == Algorithm::theta});
}

/// Timetables can only delay, so a best route that meets no timed door is best with them too. Only
/// an agent whose route does meet one plans again, by the clock. That takes A* or its kin.
SearchOptions Planner::options_for(AgentIndex index, const Guides& guides, bool minds_doors) const {
    const Walker& walker = agents_.walker(index);
    const auto backlog = static_cast<std::size_t>(agents_.counts().queued - 1);
    const SearchOptions& asked = settings_.search;
    if (!minds_doors) return choose(asked, &guides, {walker.leg.to.tile(), walker.target, backlog});
    if (asked.algorithm == Algorithm::astar || asked.algorithm == Algorithm::dijkstra ||
        asked.algorithm == Algorithm::greedy)
        return asked;
    return {.heuristic = uses_blocks(asked) ? Heuristic::landmarks : Heuristic::octile,
            .weight = asked.weight};
}

/// One wall across a main road can block thousands at once. When whole searches would keep them
/// waiting, each first gets only a way round the wall, and plans properly later, with spare budget.
bool Planner::should_mend(AgentIndex index) const {
    const Agent& agent = agents_[index];
    const Need& need = agent.request->need;
    const Route* const route = agent.route ? agent.route.get() : agent.lost_route.get();
    // One that the game has moved is not blocked, and may be far from its route.
    return need.is_for_a_wall() && agent.blocked_since != never && need.misses == 0 &&
           route != nullptr && !agent.stall_guard.committed() &&
           route->tile(route->last()) == Point(agents_.walker(index).target) &&
           agents_.blocked() * usual_search_work_ > budget_ / 2;
}

/// The field that knew a way from where an agent with no route has been stopped by a wall, if any.
std::shared_ptr<const SharedField> Planner::field_to_mend(AgentIndex index) const {
    const Agent& agent = agents_[index];
    const Walker& walker = agents_.walker(index);
    const Need& need = agent.request->need;
    if (!need.is_for_a_wall() || need.misses > 0 || agent.stall_guard.committed() || agent.route ||
        !agent.order.can_be_shared()) {
        return nullptr;
    }
    const auto shared = kind_of(index).fields.find(walker.target);
    return shared && shared->knew_a_way_from(walker.leg.to.tile()) ? shared : nullptr;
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
           !walker.has_way() && !agent.planned && !agent.request->need.tried_head_start &&
           !agent.order.has_other_goals() &&
           squared_distance(walker.leg.to.tile(), walker.target) > short_trip * short_trip &&
           agents_.counts().queued * usual_trip_work / tolerable_frames > budget_;
}

Distance Planner::lead_for(AgentIndex index) const {
    constexpr double farthest = 0x1p58;
    const Agent& agent = agents_[index];
    const Need& need = agent.request->need;
    // A committed agent's route is only ever made longer.
    if (agent.stall_guard.committed() && need.reason == PlanReason::new_goal)
        return static_cast<Distance>(farthest);
    const Time wait = latency_[static_cast<std::size_t>(need.priority)] + need.misses * frame_;
    const auto doubling = static_cast<double>(std::int64_t{1} << need.misses);
    return static_cast<Distance>(
        std::min(static_cast<double>(wait) * agents_.walker(index).rate * doubling, farthest));
}

Work Planner::deliver(Job& finished) {
    auto& job = static_cast<PlanJob&>(finished);
    const AgentIndex index = job.ticket.index;
    Need need = agents_[index].request->need;
    agents_.withdraw(index);
    constexpr Work price = 8;
    if (job.brief.task == Task::head_start) {
        if (job.outcome == PlanJob::Outcome::new_route && job.route.size() > 1) {
            take_route(index, job);
            // Those that stand come first.
            need.priority = Priority::spare;
        }
        need.tried_head_start = true;
        plan(index, need);
        return price;
    }

    latency_[static_cast<std::size_t>(need.priority)] = agents_.now() - job.started;
    if (job.brief.task == Task::plan)
        usual_search_work_ += (job.search_work - usual_search_work_) / 8;
    if (job.outcome == PlanJob::Outcome::missed) {
        constexpr int most_misses = 30;
        need.misses = static_cast<std::uint8_t>(std::min(need.misses + 1, most_misses));
        plan(index, need);
        return price;
    }
    agents_.note_plan(index, job.plan);
    if (job.outcome == PlanJob::Outcome::new_route) {
        take_route(index, job);
    } else {
        agents_.set_estimate(index, job.estimate);
    }
    follow_up(index, job);
    return price + std::ssize(job.survey.spans);
}

void Planner::take_route(AgentIndex index, PlanJob& job) {
    agents_.take_route(index, job.leg, std::move(job.route), job.estimate);
    kind_of(index).index.add(index, job.survey);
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
    agents_.note_progress(index, job.estimate.paid_on_arrival - walker.paid);

    const Point end = route.tile(route.last());
    if (job.goal == agent.order.goal && job.target == Point(walker.target)) {
        agents_.aim(index, end, agent.falls_short);
    } else if (end != Point(walker.target)) {
        return plan(index, {Priority::normal, PlanReason::new_goal, true});
    }

    // The search may have seen the map both before and after an edit.
    const Grid& grid = kind_of(index).grid;
    if (job.estimate.settings != agents_.settings()) {
        reconsider(index, {Priority::spare, PlanReason::settings, true});
    } else if (job.estimate.meets_doors && !job.brief.minds_doors) {
        reconsider(index, {Priority::spare, PlanReason::timetable, true});
    } else if (job.brief.task == Task::mend ||
               could_gain(grid, agents_, index, grid.changes_since(job.estimate.planned_on),
                          true)) {
        reconsider(index, {Priority::spare, PlanReason::shortcut, false});
    }
}

}  // namespace wayfare::pathing::detail
