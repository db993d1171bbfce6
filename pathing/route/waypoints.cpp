#include "pathing/route/waypoints.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "pathing/route/flood.hpp"
#include "pathing/route/tour.hpp"

namespace wayfare::pathing {
namespace {

/// The costs between places that are all connected.
detail::CostTable costs_between(const Grid& grid, std::span<const Point> places) {
    detail::CostTable costs(places.size(), std::vector<Distance>(places.size()));
    detail::Flood flood(grid, detail::Flood::Order::nearly);
    for (std::size_t from = 0; from + 1 < places.size(); ++from) {
        flood.reset();
        flood.seed(places[from], 0);
        for (std::size_t to = from + 1; to < places.size(); ++to) {
            while (!flood.settled(places[to])) flood.spread(flood.settle().value());
            costs[from][to] = costs[to][from] = flood.cost(places[to]);
        }
    }
    return costs;
}

}  // namespace

Result route_via(Search& search, const Query& query, std::span<const Point> via, Work slice) {
    if (slice <= 0) throw std::invalid_argument("a slice of work must be 1 or more");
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

WaypointOrder best_order(const Grid& grid, Point from, std::span<const Point> via, Point to) {
    if (via.size() > max_ordered_waypoints) {
        throw std::invalid_argument(
            "at most " + std::to_string(max_ordered_waypoints) +
            " waypoints can be put in the best order: split the trip, or keep the given order");
    }
    WaypointOrder order{.via = {via.begin(), via.end()}};
    const auto in_reach = [&](Point stop) { return grid.connected(from, stop); };
    const auto out_of_reach = std::stable_partition(order.via.begin(), order.via.end(), in_reach);
    std::vector<Point> places{from};
    places.insert(places.end(), order.via.begin(), out_of_reach);
    const std::size_t stops = places.size() - 1;
    if (stops < 2) return order;

    places.push_back(in_reach(to) ? to : from);
    detail::CostTable costs = costs_between(grid, places);
    if (!in_reach(to)) {
        for (std::vector<Distance>& row : costs) row.back() = 0;
        std::ranges::fill(costs.back(), 0);
    }
    order.exact = stops <= max_exact_waypoints;
    const detail::Tour tour = order.exact ? detail::cheapest_tour(costs) : detail::good_tour(costs);
    for (std::size_t stop = 0; stop < stops; ++stop) order.via[stop] = places[tour[stop + 1]];
    return order;
}

}  // namespace wayfare::pathing
