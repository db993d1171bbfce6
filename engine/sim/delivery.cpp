// What the planner does with an answer.

#include <algorithm>
#include <utility>

#include "engine/sim/planner.hpp"
#include "engine/sim/review.hpp"
#include "pathing/route/smoothing.hpp"

namespace wayfare {
namespace {

/// A result's path as a route in the shape that is asked for. Adds the work that this takes.
Route shaped_route(const pathing::Grid& grid, const pathing::Result& result,
                   pathing::Smoothing smoothing, pathing::Work& work) {
    if (smoothing == pathing::Smoothing::none && result.algorithm != pathing::Algorithm::theta) {
        return Route(result.path);
    }
    const pathing::Curve curve = pathing::smooth(grid, result.path, smoothing);
    Route route{std::span(curve.points)};
    work += 2 * curve.work + 2 * RouteIndex::price(route.size());
    return route;
}

bool can_finish(const pathing::Grid& grid, const Leg& leg) {
    return leg.finished() || leg_cost(grid, leg.from, leg.to);
}

/// The cost of a route from waypoint `first` on, if it is walkable and ends at the goal.
std::optional<Distance> cost_to_goal(const pathing::Grid& grid, const Route& route, int first,
                                     Point goal) {
    const int last = route.size() - 1;
    const Route::Stretch stretch = route.walk(grid, first, last);
    if (stretch.reaches < last || route[last].tile() != goal || !route[last].centred())
        return std::nullopt;
    return stretch.cost;
}

/// For an agent whose route is only to be replaced by a cheaper one: the way to go on by, or
/// nothing if it should ask again from farther ahead.
std::optional<Joined> cheaper_way(const pathing::Grid& grid, const Agent& agent, int origin,
                                  const Route& fresh, std::optional<Joined> joined) {
    const auto old_from = [&](int first) {
        return cost_to_goal(grid, *agent.route, first, agent.goal);
    };
    const auto old_cost = old_from(agent.cursor);
    const auto joined_cost =
        joined ? cost_to_goal(grid, joined->route, 0, agent.goal) : std::nullopt;
    if (!old_cost) return joined;
    if (joined_cost && joined->leg.left() + *joined_cost < agent.leg.left() + *old_cost)
        return joined;

    // Turning back does not pay, but where the search found better there may be better ahead too.
    const auto fresh_cost =
        origin < agent.cursor ? cost_to_goal(grid, fresh, 0, agent.goal) : std::nullopt;
    if (fresh_cost && *fresh_cost < old_from(origin).value_or(*fresh_cost + 1)) return std::nullopt;
    Joined old{agent.leg, {}};
    old.route.append(*agent.route, agent.cursor, agent.route->size());
    return old;
}

}  // namespace

pathing::Work Planner::deliver(Agent& agent, pathing::Result result) {
    Journal& journal = *agent.journal;
    const Need need = *journal.need;
    drop_need(agent);
    latency_[static_cast<std::size_t>(need.priority)] = population_.now - need.asked_at;
    population_.statistics.last_tick.expanded += result.expanded;

    pathing::Work work = RouteIndex::price(0);
    std::optional<Joined> joined;
    if (!result.path.empty()) {
        const Route fresh = shaped_route(grid_, result, settings_.smoothing, work);
        joined = join(agent, need.origin, fresh);
        if (joined && !can_finish(grid_, joined->leg)) joined.reset();
        if (agent.route && !need.replaces) {
            work += 2 * RouteIndex::price(fresh.size());
            joined = cheaper_way(grid_, agent, need.origin, fresh, std::move(joined));
        }
    }
    if (!joined) {
        enqueue(agent, {.priority = need.priority,
                        .reason = need.reason,
                        .replaces = need.replaces,
                        .misses = need.misses + 1});
        return work;
    }

    record(agent, {population_.now, need.reason, result.algorithm, result.path.front(), result.cost,
                   result.expanded});
    work += 2 * RouteIndex::price(joined->route.size() - 1);
    agent.outdated = false;
    check_way(agent, adopt(agent, std::move(*joined)).reaches);
    journal.planned_on = result.version;
    journal.reviewed_to = grid_.version();
    // The search may have seen the map both before and after an edit.
    if (could_gain(grid_, agent, grid_.changes_since(result.version), true)) {
        want(agent, pathing::Priority::spare, PlanReason::shortcut);
    }
    return work;
}

pathing::Work Planner::send_round(Agent& agent) {
    if (!agent.route || settings_.smoothing != pathing::Smoothing::none ||
        settings_.search.algorithm == pathing::Algorithm::theta) {
        return 0;
    }
    const int origin = waypoint_after(grid_, agent, 0);
    const pathing::Result mended = detours_.mend(*agent.route, origin, settings_.budget / 2);
    population_.statistics.last_tick.expanded += mended.expanded;
    if (mended.path.empty()) return mended.work;
    std::optional<Joined> joined = join(agent, origin, Route(mended.path));
    if (!joined || !can_finish(grid_, joined->leg)) return mended.work;

    drop_need(agent);
    const pathing::Work work = mended.work + RouteIndex::price(joined->route.size());
    const Route::Stretch walkable = adopt(agent, std::move(*joined));
    record(agent, {population_.now, PlanReason::blocked, mended.algorithm, mended.path.front(),
                   pathing::to_cost(walkable.cost), mended.expanded});
    check_way(agent, walkable.reaches);
    want(agent, pathing::Priority::spare, PlanReason::shortcut, agent.outdated);
    return work;
}

Route::Stretch Planner::adopt(Agent& agent, Joined joined) {
    agent.leg = joined.leg;
    agent.route = std::make_unique<Route>(std::move(joined.route));
    agent.cursor = 0;
    const Route::Stretch walkable = index_.add(agent);

    Journal& journal = *agent.journal;
    journal.paid_on_arrival = agent.paid + agent.leg.left() + walkable.cost;
    journal.tolerance = walkable.cost / 250;
    journal.rise = 0;
    return walkable;
}

void Planner::check_way(Agent& agent, int reaches) {
    const int last = agent.route->size() - 1;
    if (reaches == last && (*agent.route)[last].tile() == agent.goal) {
        unblocked(agent);
    } else {
        blocked(agent, reaches);
    }
}

void Planner::record(Agent& agent, const PlanRecord& plan) {
    Journal& journal = *agent.journal;
    Statistics& statistics = population_.statistics;
    if (std::exchange(journal.planned_for_goal, true)) {
        ++journal.replans;
        ++statistics.replans;
    }
    ++statistics.last_tick.planned;
    ++statistics.plans_by_algorithm[static_cast<std::size_t>(plan.algorithm)];
    journal.planned_with = settings_.search;
    journal.planned_with.algorithm = plan.algorithm;
    if (journal.plans.size() == Journal::plans_kept) journal.plans.erase(journal.plans.begin());
    journal.plans.push_back(plan);
}

}  // namespace wayfare
