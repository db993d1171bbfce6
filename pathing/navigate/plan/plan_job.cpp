#include "pathing/navigate/plan/plan_job.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "pathing/grid/door_times.hpp"

namespace wayfare::pathing::detail {

PlanJob::PlanJob(Ticket its_ticket, const Guides& its_guides, const SearchOptions& its_options,
                 const Agents& agents, const Kind& kind, Brief its_brief)
    : Job(its_ticket, its_guides, its_options),
      brief(std::move(its_brief)),
      started(agents.now()),
      goal(agents[its_ticket.index].trip.goal),
      target(agents.walker(its_ticket.index).target),
      estimate{.settings = brief.task == PlanTask::mend ? agents[its_ticket.index].estimate.settings
                                                        : agents.settings()},
      agents_(agents),
      kind_(kind) {}

Work PlanJob::start(SearchBase& search) {
    const Walker walker = agents_.walker_now(ticket.index);
    const Corridor& corridor = walker.corridor;
    const Grid& grid = guides->grid();
    const bool starts_ahead = corridor.route() != nullptr && walker.keeps_to_route();
    origin = starts_ahead ? waypoint_after(grid, walker, brief.lead) : corridor.cursor();
    // Its old route may pass a point of no return.
    while (origin > corridor.cursor() && grid.tiles().directed() &&
           !grid.connected(corridor.route()->tile(origin), target))
        --origin;
    const Point from = starts_ahead ? corridor.route()->tile(origin) : walker.tile();
    const Work looking_ahead = std::abs(origin - corridor.cursor()) / 4;

    if (brief.task == PlanTask::mend) return looking_ahead + start_mending(search, walker, from);
    search.set_departure(departure_for(walker));
    const Work listing = std::ssize(brief.ends) / 4;
    if (brief.ends.empty()) {
        search.start({from, target});
    } else if (!goal.is_tile() && goal.contains(grid, from)) {
        search.start({from, from});
    } else {
        const Point last = brief.ends.back();
        brief.ends.pop_back();
        search.start({from, last, std::move(brief.ends)});
    }
    return looking_ahead + listing;
}

/// Only the part near the wall is searched, unless the whole is to be smoothed again.
Work PlanJob::start_mending(SearchBase& search, const Walker& walker, Point from) {
    constexpr int margin = 40;
    const Grid& grid = guides->grid();
    const Route& old = *walker.corridor.last_route();
    const int wall = walker.corridor.is_open() ? agents_[ticket.index].estimate.wall_after : 0;
    const bool is_whole = brief.smoothing != Smoothing::none;
    mends_from_ = is_whole ? origin : std::clamp(wall - margin, origin, old.last());
    if (!grid.connected(old.tile(mends_from_), target)) mends_from_ = origin;
    if (mends_from_ > origin) from = old.tile(mends_from_);
    mends_to_ = is_whole ? old.last() : std::min(std::max(wall, origin) + margin, old.last());
    while (mends_to_ < old.last() && !(grid.connected(from, old.tile(mends_to_)) &&
                                       grid.connected(old.tile(mends_to_), target)))
        ++mends_to_;
    search.mend(
        {.from = from, .to = old.tile(mends_to_), .max_expansions = 1500 + brief.usual_work / 16},
        old.path_between(mends_from_, mends_to_));
    return Route::price((mends_to_ - mends_from_) / 4);
}

std::vector<Point> PlanJob::with_rest_of_route(const Walker& walker,
                                               std::span<const Point> mended) const {
    std::vector<Point> path;
    const Route* const old = walker.corridor.last_route();
    const int last = old != nullptr ? old->last() : -1;
    path.reserve(mended.size() + last + 1);
    for (int waypoint = origin; waypoint < std::min(mends_from_, last); ++waypoint)
        path.push_back(old->tile(waypoint));
    path.insert(path.end(), mended.begin(), mended.end());
    for (int waypoint = mends_to_ + 1; complete && waypoint <= last; ++waypoint)
        path.push_back(old->tile(waypoint));
    return path;
}

Departure PlanJob::departure_for(const Walker& walker) const {
    const Grid& grid = guides->grid();
    const Route* const old = walker.corridor.route();
    const int cursor = walker.corridor.cursor();
    Departure departure{old != nullptr ? old->heading_at(grid, origin) : walker.leg.heading};
    const auto& head_start = agents_[ticket.index].estimate.head_start;
    const bool has_set_off = head_start && old != nullptr;
    departure.speed = brief.by_clock ? agents_[ticket.index].speed : 0;
    if (departure.speed == 0 && !has_set_off) return departure;
    const Distance ahead =
        origin < cursor
            ? 0
            : walker.leg.left() + (old != nullptr ? old->walk(grid, cursor, origin).cost : 0);
    if (has_set_off) {
        departure.origin = head_start->origin;
        departure.walked = std::max<Distance>(0, walker.paid + ahead - head_start->paid);
    }
    if (departure.speed > 0)
        departure.seconds = seconds_of(agents_.now()) + to_cost(ahead) / departure.speed;
    return departure;
}

Work PlanJob::finish(const Result& result) {
    const Agent& agent = agents_[ticket.index];
    const Walker walker = agents_.walker_now(ticket.index);
    const Grid& grid = guides->grid();
    search_work = result.work;
    plan = {agent.request->reason, result.algorithm, {}, result.cost, result.expanded};
    if (result.path.empty()) return 0;

    complete = result.status != Status::limit_reached;
    const bool mends = brief.task == PlanTask::mend;
    const std::vector<Point> mended =
        mends ? with_rest_of_route(walker, result.path) : std::vector<Point>();
    const std::vector<Point>& path = mends ? mended : result.path;
    plan.from = path.front();
    estimate.is_last_resort = brief.is_last_resort;
    estimate.goes_round = kind_.obstacle_map && guides == &kind_.obstacle_map->guides;
    estimate.meets_doors = grid.has_timetables() && agent.speed > 0 &&
                           (brief.by_clock || std::ranges::any_of(path, [&](Point tile) {
                                return is_in_timed_door(grid, tile);
                            }));
    estimate.planned_on = guides == &kind_.guides ? result.version : kind_.grid.version();
    estimate.reviewed_to = kind_.grid.version();

    // Only a forged snapshot can have it start past the end of the route.
    if (const Route* const old = walker.corridor.route()) origin = std::min(origin, old->last());
    Work work = 0;
    if (const std::optional<Joined> joined = join(grid, walker, origin, path)) {
        leg = joined->leg;
        const Waypoint start = walker.keeps_to_route() ? leg.to : Waypoint{joined->path.front()};
        survey = kind_.index.survey(
            shape(grid, start, leg.heading, joined->path, brief.smoothing, work));
        work += (walker.keeps_to_route() ? 1 : 2) * Route::price(survey.route.size());
        outcome = Outcome::new_route;
        if (mends) plan.cost = to_cost(survey.walkable.cost);
        estimate.expect(walker, leg, survey.walkable.cost);
    }
    if (agent.request->replaces || walker.corridor.route() == nullptr || !walker.keeps_to_route())
        return work;

    const Point end = path.back();
    const std::optional<Distance> old = old_cost(walker, walker.corridor.cursor(), end, work);
    if (!old || (outcome == Outcome::new_route &&
                 leg.left() + survey.walkable.cost < walker.leg.left() + *old)) {
        return work;
    }
    // Turning back does not pay, but where the search found better there may be better ahead too.
    const std::optional<Distance> old_from_origin =
        origin < walker.corridor.cursor() ? old_cost(walker, origin, end, work) : std::nullopt;
    const bool found_better =
        old_from_origin && std::llround(result.cost * distance_per_cost) < *old_from_origin;
    outcome = found_better ? Outcome::missed : Outcome::old_route;
    estimate.expect(walker, walker.leg, *old);
    return work;
}

std::optional<Distance> PlanJob::old_cost(const Walker& walker, int first, Point end,
                                          Work& work) const {
    const Route& old = *walker.corridor.route();
    if (!old[old.last()].is_centre_of(end)) return std::nullopt;
    const Route::Stretch stretch = old.walk(kind_.grid, first, old.last());
    work += Route::price(stretch.reaches - first);
    return stretch.reaches == old.last() ? std::optional(stretch.cost) : std::nullopt;
}

}  // namespace wayfare::pathing::detail
