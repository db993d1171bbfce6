#include "pathing/navigate/plan/plan_job.hpp"

#include <cmath>

#include <algorithm>

#include "pathing/grid/door_times.hpp"
#include "pathing/navigate/plan/head_start.hpp"

namespace wayfare::pathing::detail {

PlanJob::PlanJob(Ticket its_ticket, const Guides& its_guides, const SearchOptions& its_options,
                 const Agents& agents, const Kind& kind, const Brief& its_brief)
    : Job(its_ticket, its_guides, its_options),
      brief(its_brief),
      started(agents.now()),
      goal(agents[its_ticket.index].order.goal),
      target(agents.walker(its_ticket.index).target),
      estimate{.settings = its_brief.task == Task::mend ? agents[its_ticket.index].estimate.settings
                                                        : agents.settings()},
      agents_(agents),
      kind_(kind) {}

Work PlanJob::start(Search& search) {
    const Walker walker = agents_.walker_now(ticket.index);
    const Order& order = agents_[ticket.index].order;
    const bool starts_ahead = walker.route != nullptr && !agents_.gives_way(ticket.index);
    origin = starts_ahead ? waypoint_after(guides->grid(), walker, brief.lead) : walker.cursor;
    // Its old route may pass a point of no return.
    while (origin > walker.cursor && guides->grid().tiles().directed() &&
           !guides->grid().connected(walker.route->tile(origin), target))
        --origin;
    const Point from = starts_ahead ? walker.route->tile(origin) : walker.leg.to.tile();
    const Work looking_ahead = std::abs(origin - walker.cursor) / 4;

    if (brief.task == Task::head_start) {
        const std::vector<Point> path = head_start(guides->grid(), from, target);
        search.mend({from, path.back()}, path);
        return 2 * std::ssize(path);
    }
    if (brief.task == Task::mend) {
        const Agent& agent = agents_[ticket.index];
        const std::vector<Point> path = brief.field   ? last_known_way(brief.field->field, from)
                                        : agent.route ? agent.route->path_from(origin)
                                                      : agent.lost_route->path_from(agent.lost_at);
        search.mend({.from = from, .to = target, .max_expansions = 1500 + brief.usual_work / 16},
                    path);
        return looking_ahead + Route::price(static_cast<int>(path.size()) / (brief.field ? 1 : 4));
    }
    // Which of the tiles round a goal is cheapest to reach matters only from nearby, and the
    // fastest searches take one goal.
    constexpr std::int64_t nearby = 32;
    const bool to_any =
        order.has_other_goals() || squared_tiles_apart(from, target) <= nearby * nearby;
    search.set_departure(departure_for(walker));
    search.start(to_any && guides == &kind_.guides ? order.query_from(from) : Query{from, target});
    return looking_ahead;
}

Departure PlanJob::departure_for(const Walker& walker) const {
    const Grid& grid = guides->grid();
    Departure departure{walker.route != nullptr ? walker.route->heading_at(grid, origin)
                                                : walker.leg.heading};
    departure.speed = brief.minds_doors ? agents_[ticket.index].speed : 0;
    if (departure.speed == 0) return departure;
    const Distance ahead =
        origin < walker.cursor
            ? 0
            : walker.leg.left() + (walker.route != nullptr
                                       ? walker.route->walk(grid, walker.cursor, origin).cost
                                       : 0);
    departure.seconds =
        static_cast<double>(agents_.now()) / time_per_second + to_cost(ahead) / departure.speed;
    return departure;
}

Work PlanJob::finish(const Result& result) {
    const Agent& agent = agents_[ticket.index];
    const Walker walker = agents_.walker_now(ticket.index);
    const Grid& grid = guides->grid();
    search_work = result.work;
    plan = {agent.request->need.reason, result.algorithm, {}, result.cost, result.expanded};
    if (result.path.empty()) return 0;

    plan.from = result.path.front();
    estimate.head_start = brief.task == Task::head_start;
    estimate.meets_doors = grid.has_timed_doors() && agent.speed > 0 &&
                           (brief.minds_doors || std::ranges::any_of(result.path, [&](Point tile) {
                                return is_in_timed_door(grid, tile);
                            }));
    complete = result.status != Status::limit_reached;
    estimate.planned_on = guides == &kind_.guides ? result.version : kind_.grid.version();
    estimate.reviewed_to = kind_.grid.version();

    if (agents_.gives_way(ticket.index)) return take_as_found(walker, result.path);
    Work work = 0;
    if (const std::optional<Joined> joined = join(grid, walker, origin, result.path)) {
        leg = joined->leg;
        route = shape(grid, leg.to, joined->path, brief.smoothing, work);
        route.set_first_heading(leg.heading);
        survey = kind_.index.survey(route);
        work += Route::price(route.size());
        outcome = Outcome::new_route;
        expect_to_pay(walker.paid + leg.left(), survey.walkable.cost);
    }
    if (agent.request->need.replaces || walker.route == nullptr) return work;

    const Point end = result.path.back();
    const std::optional<Distance> old = old_cost(walker, walker.cursor, end, work);
    if (!old || (outcome == Outcome::new_route &&
                 leg.left() + survey.walkable.cost < walker.leg.left() + *old)) {
        return work;
    }
    // Turning back does not pay, but where the search found better there may be better ahead too.
    const std::optional<Distance> old_from_origin =
        origin < walker.cursor ? old_cost(walker, origin, end, work) : std::nullopt;
    const bool found_better =
        old_from_origin && std::llround(result.cost * distance_per_cost) < *old_from_origin;
    outcome = found_better ? Outcome::missed : Outcome::old_route;
    expect_to_pay(walker.paid + walker.leg.left(), *old);
    return work;
}

/// A solid agent finds its own way on to a route, so that need only start where it passes nearest.
Work PlanJob::take_as_found(const Walker& walker, std::span<const Point> path) {
    const std::vector<Point> in_steps =
        brief.is_any_angle ? steps_along(guides->grid(), path) : std::vector<Point>{};
    if (brief.is_any_angle) path = in_steps;
    const Point here = walker.leg.to.tile();
    const auto nearest = std::ranges::min_element(
        path, {}, [&](Point tile) { return squared_tiles_apart(here, tile); });
    leg = walker.leg;
    route = Route(std::span(nearest, path.end()));
    survey = kind_.index.survey(route);
    outcome = Outcome::new_route;
    expect_to_pay(walker.paid + leg.left(), survey.walkable.cost);
    return 2 * Route::price(route.size());
}

std::optional<Distance> PlanJob::old_cost(const Walker& walker, int first, Point end,
                                          Work& work) const {
    const Route& old = *walker.route;
    if (!old[old.last()].is_centre_of(end)) return std::nullopt;
    const Route::Stretch stretch = old.walk(kind_.grid, first, old.last());
    work += Route::price(stretch.reaches - first);
    return stretch.reaches == old.last() ? std::optional(stretch.cost) : std::nullopt;
}

void PlanJob::expect_to_pay(Distance paid, Distance cost) {
    estimate.paid_on_arrival = paid + cost;
    estimate.tolerance = tolerance_for(cost);
}

}  // namespace wayfare::pathing::detail
