#pragma once

#include <array>
#include <cstddef>
#include <deque>
#include <memory>
#include <vector>

#include "engine/sim/detours.hpp"
#include "engine/sim/joining.hpp"
#include "engine/sim/population.hpp"
#include "engine/sim/route_index.hpp"
#include "engine/sim/shared_fields.hpp"
#include "pathing/schedule/ageing_queue.hpp"

namespace wayfare {

/// Gets the agents of one kind their ways: a shared field where there is one, or else a route.
///
/// Agents queue here, and only a tick or two's worth are with the scheduler at a time. So a
/// search starts from where its agent is then, however long the queue was.
///
/// One wall across a main road can block thousands at once. In such a rush each gets only a quick
/// way round the wall at first, and plans properly afterwards, with spare budget.
class Planner {
public:
    Planner(const pathing::Grid& grid, Population& population, const Settings& settings,
            int threads);

    /// Gives an agent that is at rest a goal. It plans only after want().
    void set_goal(Agent& agent, Point goal);
    /// Ends an agent's trip, leaving it `arrived` whether or not it is at its goal.
    void rest(Agent& agent);

    /// Queues a plan for a travelling agent, unless one as urgent is queued. With `replaces`, the
    /// new route is taken even if it is no cheaper than the old one.
    void want(Agent& agent, pathing::Priority priority, PlanReason reason, bool replaces = false);
    /// Plans for an agent whose route has a wall after this waypoint.
    void blocked(Agent& agent, int after);
    /// Takes an agent's route away and plans urgently: for one that is no longer on it.
    void lost(Agent& agent, PlanReason reason);
    /// Has an agent wait, at no cost, for its goal to become reachable.
    void strand(Agent& agent);
    /// Notes that an agent that was blocked has a way again.
    void unblocked(Agent& agent);

    /// Has every travelling agent plan again under the settings as they are now.
    void replan_all(KindId kind);
    /// Starts the guides afresh, for a new limit on their memory. Call replan_all() next.
    void restart_guides();
    /// Frees the fields if the settings have no use for them. No agent may be `outdated`.
    void drop_needless_fields();

    /// Plans within about `budget`, and returns the work spent.
    pathing::Work advance(pathing::Work budget, pathing::detail::Workers& workers);

    int queued() const { return needs_; }
    RouteIndex& index() { return index_; }
    const pathing::Guides& guides() const { return scheduler_->guides(); }
    const SharedFields& fields() const { return fields_; }

private:
    void enqueue(Agent& agent, Need need);
    void drop_need(Agent& agent);
    bool follow_field(Agent& agent, PlanReason reason);
    pathing::Work dispatch(pathing::Work budget);
    pathing::Work request(Agent& agent);
    pathing::Work deliver(Agent& agent, pathing::Result result);
    /// Sends newly blocked agents round their walls, if too many are waiting for a proper plan.
    pathing::Work ease_rush(pathing::Work budget);
    pathing::Work send_round(Agent& agent);
    /// Gives an agent a new way, and returns its walkable part.
    Route::Stretch adopt(Agent& agent, Joined joined);
    /// Notes that an agent has its way, or plans again if a wall cuts that short.
    void check_way(Agent& agent, int reaches);
    void record(Agent& agent, const PlanRecord& plan);

    const pathing::Grid& grid_;
    Population& population_;
    const Settings& settings_;
    int threads_;
    std::unique_ptr<pathing::Scheduler> scheduler_;
    RouteIndex index_;
    SharedFields fields_;
    Detours detours_;
    pathing::detail::AgeingQueue<AgentId> queue_;
    std::deque<AgentId> newly_blocked_;
    std::vector<AgentId> agent_by_ticket_;
    int needs_ = 0;
    int urgent_needs_ = 0;
    std::size_t window_ = 0;                 // How many requests the scheduler is given.
    std::array<std::int64_t, 3> latency_{};  // Ticks that the last answer took, by priority.
    pathing::Work usual_delivery_work_ = 0;
};

}  // namespace wayfare
