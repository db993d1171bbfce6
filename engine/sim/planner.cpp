// The planner's queue and budget. What it does with an answer is in delivery.cpp.

#include "engine/sim/planner.hpp"

#include <algorithm>
#include <utility>

#include "pathing/guide/choice.hpp"

namespace wayfare {

using pathing::Priority;
using pathing::Work;

Planner::Planner(const pathing::Grid& grid, Population& population, const Settings& settings,
                 int threads)
    : grid_(grid),
      population_(population),
      settings_(settings),
      threads_(threads),
      index_(grid, population),
      fields_(grid),
      detours_(grid) {
    restart_guides();
}

void Planner::set_goal(Agent& agent, Point goal) {
    agent.goal = goal;
    agent.journal->planned_for_goal = false;
    population_.set_state(agent, AgentState::waiting);
    fields_.add_traveller(goal);
}

void Planner::rest(Agent& agent) {
    if (agent.state == AgentState::arrived) return;
    drop_need(agent);
    agent.route.reset();
    agent.field = nullptr;
    agent.outdated = false;
    agent.journal->blocked_since.reset();
    population_.set_state(agent, AgentState::arrived);
    fields_.remove_traveller(agent.goal);
}

void Planner::want(Agent& agent, Priority priority, PlanReason reason, bool replaces) {
    if (agent.state == AgentState::arrived) return;
    std::optional<Need>& need = agent.journal->need;
    if (need) need->replaces = replaces = replaces || need->replaces;
    if (need && need->priority >= priority) return;
    enqueue(agent, {priority, reason, replaces});
}

void Planner::blocked(Agent& agent, int after) {
    Journal& journal = *agent.journal;
    if (!journal.blocked_since) journal.blocked_since = population_.now;
    if (journal.need && journal.need->dispatched() && journal.need->origin > after)
        drop_need(agent);
    want(agent, Priority::urgent, PlanReason::blocked, true);
}

void Planner::lost(Agent& agent, PlanReason reason) {
    if (agent.state == AgentState::arrived) return;
    if (agent.route && !agent.journal->blocked_since)
        agent.journal->blocked_since = population_.now;
    agent.route.reset();
    agent.field = nullptr;
    enqueue(agent, {Priority::urgent, reason, true});
}

void Planner::strand(Agent& agent) {
    drop_need(agent);
    agent.route.reset();
    agent.field = nullptr;
    agent.outdated = false;
    agent.journal->planned_for_goal = true;
    agent.journal->blocked_since.reset();
    population_.set_state(agent, AgentState::stranded);
}

void Planner::unblocked(Agent& agent) {
    const std::optional<std::int64_t> since = std::exchange(agent.journal->blocked_since, {});
    if (since) population_.statistics.blocked_wait_ticks.add(population_.now - *since);
}

void Planner::replan_all(KindId kind) {
    scheduler_->guides().require(settings_.search);
    for (Agent& agent : population_.agents) {
        if (agent.kind != kind || agent.state == AgentState::arrived ||
            agent.state == AgentState::stranded)
            continue;
        agent.outdated = agent.route || agent.field != nullptr;
        const Priority priority =
            agent.state == AgentState::moving ? Priority::spare : Priority::normal;
        Need need = agent.journal->need.value_or(Need{priority, PlanReason::settings, true});
        if (agent.journal->need && !need.dispatched()) {
            agent.journal->need->replaces = true;
        } else {
            enqueue(agent, {need.priority, need.reason, true});
        }
    }
}

void Planner::restart_guides() {
    const pathing::GuideOptions guides{.landmark_memory =
                                           static_cast<std::size_t>(settings_.guide_memory) << 20};
    scheduler_.reset();
    scheduler_ =
        std::make_unique<pathing::Scheduler>(grid_, pathing::SchedulerOptions{threads_, guides});
    scheduler_->guides().require(settings_.search);
}

void Planner::drop_needless_fields() {
    if (!allows_fields(settings_)) fields_.clear();
}

Work Planner::advance(Work budget, pathing::detail::Workers& workers) {
    // Half of the whole budget is all that one thread can do in the time that it stands for.
    const Work per_thread = (settings_.budget + 1) / 2;
    const Work for_fields = needs_ > 0 ? budget / 2 + population_.now % 2 : budget - budget / 4;
    Work spent = fields_.advance({for_fields, per_thread}, workers);

    // Taking the answers costs work too, so as much as that has lately needed is kept back.
    const Work kept_back = std::min(usual_delivery_work_, (budget - spent) * 7 / 8);
    Work delivery_work = 0;
    Work searched = 0;
    std::size_t answers = 0;
    while (spent + std::max(kept_back, delivery_work) + searched < budget) {
        spent += dispatch((budget - spent) * 7 / 8 + 1);
        const Work left = budget - spent - std::max(kept_back, delivery_work) - searched;
        searched += scheduler_->advance({std::max<Work>(left, 1), per_thread - searched / 2});
        for (const pathing::Ticket ticket : scheduler_->answered()) {
            delivery_work += deliver(*population_.find(agent_by_ticket_[ticket.index]),
                                     *scheduler_->take(ticket));
        }
        answers += scheduler_->answered().size();
        if (scheduler_->pending() > 0 || scheduler_->answered().empty()) break;
    }
    if (urgent_needs_ == 0) detours_.forget();
    window_ = std::max(2 * answers, window_ * 3 / 4);
    usual_delivery_work_ = (usual_delivery_work_ + delivery_work) / 2;
    return spent + searched + delivery_work;
}

void Planner::enqueue(Agent& agent, Need need) {
    drop_need(agent);
    if (agent.state == AgentState::stranded) population_.set_state(agent, AgentState::waiting);
    if (!grid_.connected(agent.leg.to.tile(), agent.goal)) return strand(agent);
    if (follow_field(agent, need.reason)) return;
    agent.journal->need = need;
    ++needs_;
    if (need.priority == Priority::urgent) ++urgent_needs_;
    if (need.reason == PlanReason::blocked && need.misses == 0) newly_blocked_.push_back(agent.id);
    queue_.push({agent.id, need.priority, population_.now});
}

void Planner::drop_need(Agent& agent) {
    const std::optional<Need> need = std::exchange(agent.journal->need, {});
    if (!need) return;
    scheduler_->cancel(need->ticket);
    --needs_;
    if (need->priority == Priority::urgent) --urgent_needs_;
}

bool Planner::follow_field(Agent& agent, PlanReason reason) {
    const pathing::FlowField* const field = fields_.field_for(agent.goal, settings_);
    if (field == nullptr) return false;
    // One that is under way is not stopped to wait for a field to grow.
    const std::optional<double> cost = field->cost_from(agent.leg.to.tile());
    if (agent.route && agent.state == AgentState::moving && !cost) return false;
    drop_need(agent);
    agent.route.reset();
    agent.field = field;
    agent.outdated = false;
    agent.journal->planned_on = grid_.version();
    record(agent, {population_.now, reason, pathing::Algorithm::flow_field, agent.leg.to.tile(),
                   cost.value_or(0), 0});
    return true;
}

Work Planner::dispatch(Work budget) {
    constexpr std::size_t least_window = 24;
    const std::size_t window = std::max(least_window, window_);
    const auto still_queued = [&](const auto& entry) {
        const Agent* const agent = population_.find(entry.item);
        if (agent == nullptr) return false;
        const std::optional<Need>& need = agent->journal->need;
        return need && !need->dispatched() && need->priority == entry.priority;
    };
    Work spent = ease_rush(budget - budget / 4);
    while (spent < budget) {
        // Each priority may fill the scheduler a little further than the one below it.
        const std::size_t fullness = scheduler_->pending() / window;
        if (fullness > static_cast<std::size_t>(Priority::urgent)) break;
        const auto entry =
            queue_.pop(population_.now, static_cast<Priority>(fullness), still_queued);
        if (!entry) break;
        spent += request(*population_.find(entry->item));
    }
    return spent;
}

Work Planner::ease_rush(Work budget) {
    constexpr int longest_wait = 32;
    const std::int64_t ticks_each = latency_[static_cast<std::size_t>(Priority::urgent)] + 1;
    Work spent = 0;
    while (spent < budget && !newly_blocked_.empty()) {
        Agent* const agent = population_.find(newly_blocked_.front());
        newly_blocked_.pop_front();
        if (agent == nullptr || urgent_needs_ * ticks_each <= longest_wait) continue;
        const std::optional<Need>& need = agent->journal->need;
        if (need && need->reason == PlanReason::blocked) spent += send_round(*agent);
    }
    return spent;
}

Work Planner::request(Agent& agent) {
    Work spent = 16;
    Need& need = *agent.journal->need;
    if (follow_field(agent, need.reason)) return spent;
    if (agent.field != nullptr) {
        agent.route = std::make_unique<Route>(trace_field(agent, grid_.width() + grid_.height()));
        agent.cursor = 1;
        agent.field = nullptr;
        spent += RouteIndex::price(agent.route->size());
    }

    Point from = agent.leg.to.tile();
    if (agent.route) {
        const std::int64_t ticks = latency_[static_cast<std::size_t>(need.priority)] + need.misses;
        need.origin = waypoint_after(
            grid_, agent,
            agent.pace * std::min<std::int64_t>(ticks << std::min(need.misses, 20), 1 << 24));
        from = (*agent.route)[need.origin].tile();
    }
    need.asked_at = population_.now;
    // The scheduler sees only a little of the backlog, so `auto` chooses here.
    const pathing::SearchOptions chosen = pathing::detail::choose(
        settings_.search, &guides(), {from, agent.goal, static_cast<std::size_t>(needs_ - 1)});
    need.ticket = scheduler_->request({.from = from, .to = agent.goal}, chosen, need.priority);
    agent_by_ticket_.resize(std::max<std::size_t>(agent_by_ticket_.size(), need.ticket.index + 1));
    agent_by_ticket_[need.ticket.index] = agent.id;
    return spent;
}

}  // namespace wayfare
