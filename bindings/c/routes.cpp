// Routes with no agent: alone, from a search that is kept, and from a scheduler.

#include "bindings/c/values.hpp"
#include "pathing/route/price.hpp"
#include "pathing/schedule/find_path.hpp"
#include "pathing/schedule/scheduler.hpp"

using namespace wayfare::pathing;
using namespace wayfare::pathing::detail::c;

namespace {

static_assert(WAYFARE_BLOCKS == number_of(Algorithm::blocks) &&
              WAYFARE_LANDMARKS == number_of(Heuristic::landmarks) &&
              WAYFARE_CANCELLED == number_of(Status::cancelled) &&
              WAYFARE_SMOOTH_BSPLINE == number_of(Smoothing::bspline) &&
              WAYFARE_PRIORITY_URGENT == number_of(Priority::urgent));

constexpr wayfare_route_options usual_route{.size = sizeof usual_route,
                                            .algorithm = WAYFARE_ASTAR,
                                            .heuristic = WAYFARE_OCTILE,
                                            .weight = 1,
                                            .max_expansions = WAYFARE_UNLIMITED};

/// C has one struct for both how to search and what to ask.
struct RouteOptions {
    explicit RouteOptions(const wayfare_route_options* options)
        : given(completed(options, usual_route)),
          search{enum_of<Algorithm>(given.algorithm, "algorithm"),
                 enum_of<Heuristic>(given.heuristic, "heuristic"), given.weight,
                 enum_of<Weighting>(given.weighting, "weighting"), given.strict_order != 0} {
        detail::work_of(given.max_expansions);
    }

    Query query(const wayfare_place* from, const wayfare_place* goals, size_t count) const {
        if (count == 0) throw std::invalid_argument("a route needs at least one goal");
        return {point_of(needed(from)), point_of(needed(goals)), points_of(goals + 1, count - 1),
                given.nearest != 0, given.max_expansions};
    }

    wayfare_route_options given;
    SearchOptions search;
};

struct HeldSearch : OnGrid<detail::GuidedSearch> {
    HeldSearch(std::shared_ptr<Grid> its_grid, const RouteOptions& its_options)
        : OnGrid(std::move(its_grid), its_options.search), options(its_options) {}

    RouteOptions options;
};

Handles<Result>& routes() {
    static Handles<Result> all("route");
    return all;
}

Handles<HeldSearch>& searches() {
    static Handles<HeldSearch> all("search");
    return all;
}

Handles<OnGrid<Scheduler>>& schedulers() {
    static Handles<OnGrid<Scheduler>> all("scheduler");
    return all;
}

wayfare_route c_route(Result result) {
    return routes().add(std::make_shared<Result>(std::move(result)));
}

}  // namespace

wayfare_status wayfare_route_defaults(wayfare_route_options* options, size_t size) {
    return give_defaults(options, size, usual_route);
}

wayfare_status wayfare_route_promise(wayfare_grid grid, const wayfare_route_options* options,
                                     double* bound) {
    return guarded(
        [&] { needed(bound) = detail::bound_of(RouteOptions(options).search, *grids()[grid]); });
}

wayfare_status wayfare_route_find(wayfare_grid grid, const wayfare_place* from,
                                  const wayfare_place* to, const wayfare_route_options* options,
                                  wayfare_route* route) {
    return guarded([&] {
        wayfare_route& handle = needed(route);
        const RouteOptions given(options);
        handle = c_route(find_path(*grids()[grid], given.query(from, to, 1), given.search));
    });
}

wayfare_status wayfare_route_destroy(wayfare_route route) {
    return guarded([&] { routes().remove(route); });
}

wayfare_status wayfare_route_outcome(wayfare_route route, int32_t* outcome, double* cost) {
    return guarded([&] {
        const auto found = routes()[route];
        std::tie(needed(outcome), needed(cost)) = std::tuple(number_of(found->status), found->cost);
    });
}

wayfare_status wayfare_route_effort(wayfare_route route, int32_t* algorithm, int64_t* expanded) {
    return guarded([&] {
        const auto found = routes()[route];
        std::tie(needed(algorithm), needed(expanded)) =
            std::tuple(number_of(found->algorithm), found->expanded);
    });
}

wayfare_status wayfare_route_tiles(wayfare_route route, wayfare_place* tiles, size_t capacity,
                                   size_t* count) {
    return guarded([&] { give_list(routes()[route]->path, c_place, tiles, capacity, count); });
}

wayfare_status wayfare_price_steps(wayfare_grid grid, const wayfare_place* path, size_t length,
                                   double* cost) {
    return guarded([&] {
        needed(cost) =
            price_steps(*grids()[grid], points_of(path, length)).value_or(detail::no_route);
    });
}

wayfare_status wayfare_smooth(wayfare_grid grid, const wayfare_place* path, size_t length,
                              int32_t smoothing, double* cost, wayfare_position* points,
                              size_t capacity, size_t* count) {
    return guarded([&] {
        const Curve curve = smooth(*grids()[grid], points_of(path, length),
                                   enum_of<Smoothing>(smoothing, "smoothing"));
        needed(cost) = curve.cost;
        give_list(curve.points, c_position, points, capacity, count);
    });
}

wayfare_status wayfare_search_create(wayfare_grid grid, const wayfare_route_options* options,
                                     wayfare_search* search) {
    return guarded([&] {
        wayfare_search& handle = needed(search);
        handle = searches().add(std::make_shared<HeldSearch>(grids()[grid], RouteOptions(options)));
    });
}

wayfare_status wayfare_search_destroy(wayfare_search search) {
    return guarded([&] { searches().remove(search); });
}

wayfare_status wayfare_search_prepare(wayfare_search search, int64_t work, int32_t* ready) {
    return guarded([&] {
        int32_t& answer = needed(ready);
        answer = number_of(searches()[search]->made.prepare(work));
    });
}

wayfare_status wayfare_search_start(wayfare_search search, const wayfare_place* from,
                                    const wayfare_place* goals, size_t count) {
    return guarded([&] {
        const auto held = searches()[search];
        held->made.search->start(held->options.query(from, goals, count));
    });
}

wayfare_status wayfare_search_mend(wayfare_search search, const wayfare_place* from,
                                   const wayfare_place* to, const wayfare_place* path,
                                   size_t length) {
    return guarded([&] {
        const auto held = searches()[search];
        held->made.search->mend(held->options.query(from, to, 1), points_of(path, length));
    });
}

wayfare_status wayfare_search_advance(wayfare_search search, int64_t work, int32_t* done) {
    return guarded([&] {
        int32_t& answer = needed(done);
        answer = number_of(searches()[search]->made.advance(work));
    });
}

wayfare_status wayfare_search_result(wayfare_search search, wayfare_route* route) {
    return guarded([&] {
        wayfare_route& handle = needed(route);
        handle = c_route(searches()[search]->made.search->result());
    });
}

wayfare_status wayfare_search_route_via(wayfare_search search, const wayfare_place* stops,
                                        size_t count, wayfare_route* route) {
    return guarded([&] {
        wayfare_route& handle = needed(route);
        const auto held = searches()[search];
        const wayfare_route_options& given = held->options.given;
        handle = c_route(held->made.via(
            points_of(stops, count),
            {.nearest = given.nearest != 0, .max_expansions = given.max_expansions}));
    });
}

wayfare_status wayfare_scheduler_create(wayfare_grid grid, int32_t threads,
                                        wayfare_scheduler* scheduler) {
    return guarded([&] {
        wayfare_scheduler& handle = needed(scheduler);
        handle = schedulers().add(
            std::make_shared<OnGrid<Scheduler>>(grids()[grid], SchedulerOptions{threads}));
    });
}

wayfare_status wayfare_scheduler_destroy(wayfare_scheduler scheduler) {
    return guarded([&] { schedulers().remove(scheduler); });
}

wayfare_status wayfare_scheduler_request(wayfare_scheduler scheduler, const wayfare_place* from,
                                         const wayfare_place* goals, size_t count,
                                         const wayfare_route_options* options, int32_t priority,
                                         wayfare_ticket* ticket) {
    return guarded([&] {
        wayfare_ticket& handle = needed(ticket);
        const RouteOptions given(options);
        handle = detail::packed(
            schedulers()[scheduler]->made.request(given.query(from, goals, count), given.search,
                                                  enum_of(priority, Priority::urgent, "priority")));
    });
}

wayfare_status wayfare_scheduler_advance(wayfare_scheduler scheduler, int64_t work,
                                         size_t* pending) {
    return guarded([&] {
        size_t& answer = needed(pending);
        const auto held = schedulers()[scheduler];
        held->made.advance({detail::work_of(work)});
        answer = held->made.pending();
    });
}

wayfare_status wayfare_scheduler_answered(wayfare_scheduler scheduler, wayfare_ticket* tickets,
                                          size_t capacity, size_t* count) {
    return guarded([&] {
        give_list(schedulers()[scheduler]->made.answered(), detail::packed<Ticket>, tickets,
                  capacity, count);
    });
}

wayfare_status wayfare_scheduler_take(wayfare_scheduler scheduler, wayfare_ticket ticket,
                                      wayfare_route* route) {
    return guarded([&] {
        wayfare_route& handle = needed(route);
        auto answer = schedulers()[scheduler]->made.take(detail::unpacked<Ticket>(ticket));
        handle = answer ? c_route(std::move(*answer)) : 0;
    });
}

wayfare_status wayfare_scheduler_cancel(wayfare_scheduler scheduler, wayfare_ticket ticket) {
    return guarded([&] { schedulers()[scheduler]->made.cancel(detail::unpacked<Ticket>(ticket)); });
}
