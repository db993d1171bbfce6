#include "pathing/route/waypoints.hpp"

#include <algorithm>
#include <string>

#include "pathing/grid/failure.hpp"
#include "pathing/route/route_costs.hpp"
#include "pathing/route/tour.hpp"

namespace wayfare::pathing {

Result route_via(Search& search, const Query& query, std::span<const Point> via, Work slice) {
    if (slice <= 0) detail::refuse("a slice of work must be 1 or more");
    Result route;
    for (std::size_t stop = 0; stop <= via.size(); ++stop) {
        Query leg = stop == via.size() ? query : Query{.to = via[stop], .nearest = query.nearest};
        leg.from = route.path.empty() ? query.from : route.path.back();
        leg.max_expansions = query.max_expansions - route.expanded;
        search.start(leg);
        while (!search.done()) search.advance(slice);

        const Result& answer = search.result();
        if (stop == 0) {
            route = answer;
        } else {
            route.expanded += answer.expanded;
            route.work += answer.work;
            route.cost += answer.cost;
            if (!answer.path.empty()) route.path.pop_back();
            route.path.insert(route.path.end(), answer.path.begin(), answer.path.end());
            if (answer.status != Status::found) route.status = answer.status;
        }
        if (route.status != Status::found && route.status != Status::partial) {
            route.path.clear();
            route.cost = 0;
            break;
        }
    }
    return route;
}

struct OrderSearch::State {
    explicit State(const Grid& grid) : legs(grid) {}

    /// No leg leaves the goal or enters the start, so the table has no row or column for those.
    detail::CostTable costs_of_legs() const {
        // A tour of the most waypoints can add this up for every leg.
        constexpr Distance out_of_reach = Distance{1} << 51;
        const RouteCosts& table = legs.result();
        detail::CostTable costs(places.size(), std::vector<Distance>(places.size()));
        for (std::size_t from = 0; from < table.rows(); ++from) {
            for (std::size_t to = 1; to <= table.columns(); ++to) {
                costs[from][to] =
                    std::min(table.distance(from, to - 1).value_or(out_of_reach), out_of_reach);
            }
        }
        return costs;
    }

    void reorder() {
        const detail::CostTable costs = costs_of_legs();
        const detail::Tour tour =
            order.exact ? detail::cheapest_tour(costs) : detail::good_tour(costs);
        for (std::size_t stop = 1; stop + 1 < places.size(); ++stop)
            order.via[stop - 1] = places[tour[stop]];
    }

    RouteCostSearch legs;
    WaypointOrder order;
    std::vector<Point> places;  // The start, the stops in reach, and the goal.
};

OrderSearch::OrderSearch(const Grid& grid, Point from, std::span<const Point> via, Point to)
    : state_(std::make_unique<State>(grid)) {
    if (via.size() > max_ordered_waypoints) {
        detail::refuse(
            "at most " + std::to_string(max_ordered_waypoints) +
            " waypoints can be put in the best order: split the trip, or keep the given order");
    }
    State& state = *state_;
    std::vector<Point>& stops = state.order.via = {via.begin(), via.end()};
    const auto in_reach = [&](Point stop) { return grid.connected(from, stop); };
    const auto out_of_reach = std::stable_partition(stops.begin(), stops.end(), in_reach);
    if (out_of_reach - stops.begin() < 2) return;

    state.places.push_back(from);
    state.places.insert(state.places.end(), stops.begin(), out_of_reach);
    state.places.push_back(to);
    state.order.exact = state.places.size() - 2 <= max_exact_waypoints;
    // A goal that is out of reach gets no column, and so every last leg is free.
    const std::span<const Point> places = state.places;
    state.legs.start(places.first(places.size() - 1),
                     places.subspan(1, places.size() - (in_reach(to) ? 1 : 2)));
}

OrderSearch::~OrderSearch() = default;

Work OrderSearch::advance(Work budget) {
    if (done()) return 0;
    const Work spent = state_->legs.advance(budget);
    if (done()) state_->reorder();
    return spent;
}

bool OrderSearch::done() const {
    return state_->legs.done();
}

const WaypointOrder& OrderSearch::result() const {
    return state_->order;
}

WaypointOrder best_order(const Grid& grid, Point from, std::span<const Point> via, Point to) {
    OrderSearch search(grid, from, via, to);
    search.advance();
    return search.result();
}

}  // namespace wayfare::pathing
