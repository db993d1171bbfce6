#include "engine/sim/review.hpp"

#include <algorithm>
#include <utility>

#include "engine/sim/places.hpp"
#include "pathing/search/heuristic.hpp"

namespace wayfare {
namespace {

Point nearest_in(Rect area, Point tile) {
    return {std::clamp(tile.x, area.x, area.right() - 1),
            std::clamp(tile.y, area.y, area.bottom() - 1)};
}

/// False only if no tile of `area` can be reached from `from`.
bool may_reach(const pathing::Grid& grid, Point from, Rect area) {
    constexpr int most_looked_at = 1024;
    if (area.area() > most_looked_at) return true;
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x) {
            if (grid.connected(from, {x, y})) return true;
        }
    }
    return false;
}

}  // namespace

bool could_gain(const pathing::Grid& grid, const Agent& agent,
                std::span<const pathing::Change> changes, bool dearer_too) {
    if (changes.empty() || !agent.route) return false;
    const Journal& journal = *agent.journal;
    const Distance remaining =
        journal.paid_on_arrival + journal.rise - agent.paid - agent.leg.left();
    const Point from = agent.leg.to.tile();
    const pathing::detail::DistanceMeasure measure(grid, pathing::Heuristic::octile);
    return std::ranges::any_of(changes, [&](const pathing::Change& change) {
        if (!change.cheaper && !dearer_too) return false;
        // A gap also lets diagonals pass beside it.
        const Rect area = change.area.grown(1);
        const Distance by_way_of = measure.between(from, nearest_in(area, from)) +
                                   measure.between(agent.goal, nearest_in(area, agent.goal));
        const Distance at_least = std::max(by_way_of, measure.between(from, agent.goal));
        return at_least < remaining - journal.tolerance && may_reach(grid, from, area);
    });
}

Review::Review(const pathing::Grid& grid, Population& population, Planner& planner)
    : grid_(grid), population_(population), planner_(planner), seen_(grid.version()) {}

void Review::notice_edits(KindId kind) {
    Rect touched;
    for (const pathing::Change& change : grid_.changes_since(seen_)) {
        touched = enclosing(touched, change.area.grown(2));
        if (change.dearer) planner_.index().suspect(change.area);
        if (change.cheaper) agents_left_ = population_.agents.size();
    }
    seen_ = grid_.version();
    if (touched.empty()) return;
    for (Agent& agent : population_.agents) {
        if (agent.kind == kind && touched.contains(agent.leg.to.tile())) check_footing(agent);
    }
}

pathing::Work Review::advance(KindId kind, pathing::Work budget) {
    pathing::Work spent = planner_.index().check(
        budget - (agents_left_ > 0 ? budget / 8 : 0),
        [&](Agent& agent, RouteIndex::Finding finding) {
            if (finding.blocked_after >= 0) return planner_.blocked(agent, finding.blocked_after);
            agent.journal->rise += finding.rise;
            if (agent.journal->rise > agent.journal->tolerance) {
                planner_.want(agent, pathing::Priority::spare, PlanReason::dearer);
            }
        });
    // Gains can wait, so this round never takes more than a small part of the budget.
    std::vector<Agent>& agents = population_.agents;
    budget = spent + budget / 8 + 1;
    for (; spent < budget && agents_left_ > 0; --agents_left_) {
        Agent& agent = agents[next_agent_++ % agents.size()];
        spent += agent.kind == kind ? look_for_gain(agent) : 0;
    }
    return spent;
}

void Review::restart() {
    if (agents_left_ > 0) agents_left_ = population_.agents.size();
}

void Review::check_footing(Agent& agent) {
    Leg& leg = agent.leg;
    const Point tile = leg.tile();
    if (!grid_.is_open(tile)) {
        const std::optional<Point> refuge = nearest_open(grid_, tile);
        leg = Leg::standing_at({refuge.value_or(tile)});
        agent.jostle = {};
        // One that had arrived makes its way back when it can.
        if (agent.state == AgentState::arrived) planner_.set_goal(agent, agent.goal);
        return planner_.lost(agent, PlanReason::displaced);
    }
    if (leg.finished()) return;
    if (std::optional<Leg> repriced = Leg::between(grid_, leg.from, leg.to)) {
        if (repriced->cost == leg.cost) return;
        const Distance left_before = leg.left();
        repriced->spent = repriced->cost * (1024 * leg.spent / leg.cost) / 1024;
        if (repriced->tile() != tile) return;
        leg = *repriced;
        agent.journal->paid_on_arrival += leg.left() - left_before;
        return;
    }
    const Point position =
        tile_at(leg.position()) == tile ? leg.position() : Waypoint{tile}.position();
    const Waypoint here = Waypoint::inside(tile, position);
    leg = *Leg::between(grid_, here, here.to_centre());
    planner_.lost(agent, PlanReason::blocked);
}

pathing::Work Review::look_for_gain(Agent& agent) {
    if (agent.state == AgentState::stranded) {
        if (!grid_.connected(agent.leg.to.tile(), agent.goal)) return 2;
        planner_.want(agent, pathing::Priority::normal, PlanReason::woken);
        return 8;
    }
    if (!agent.route) return 1;
    Journal& journal = *agent.journal;
    if (journal.need) return 2;
    const auto changes = grid_.changes_since(std::exchange(journal.reviewed_to, grid_.version()));
    if (could_gain(grid_, agent, changes, false)) {
        planner_.want(agent, pathing::Priority::spare, PlanReason::shortcut);
    }
    return 8 + std::ssize(changes) / 4;
}

}  // namespace wayfare
