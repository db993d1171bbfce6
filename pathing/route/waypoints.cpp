#include "pathing/route/waypoints.hpp"

#include <algorithm>
#include <string>

#include "pathing/grid/failure.hpp"
#include "pathing/route/flood.hpp"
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

/// Floods from each place in turn, until it knows the costs to all the later ones; on a directed
/// map, to all.
struct OrderSearch::State {
    explicit State(const Grid& map) : grid(map), flood(map, detail::Flood::Order::nearly) {}

    bool done() const { return from + 1 >= places.size(); }

    void flood_from(std::size_t place) {
        from = place;
        to = directed ? 1 : place + 1;
        if (done()) return reorder();
        version = grid.version();
        flood.reset();
        flood.seed(places[from], 0);
    }

    void step() {
        if (grid.reset_since(version)) {
            from = places.size();
            return;
        }
        const bool counts = goal_counts || to + 1 < places.size();
        if (counts && !flood.settled(places[to])) {
            if (const std::optional<Point> tile = flood.settle()) return flood.spread(*tile);
        }
        // A tour of the most waypoints can add this up for every leg.
        constexpr Distance out_of_reach = Distance{1} << 51;
        costs[from][to] = counts ? std::min(flood.cost(places[to]), out_of_reach) : 0;
        if (!directed) costs[to][from] = costs[from][to];
        if (++to == places.size()) flood_from(from + 1);
    }

    void reorder() {
        const detail::Tour tour =
            order.exact ? detail::cheapest_tour(costs) : detail::good_tour(costs);
        for (std::size_t stop = 1; stop + 1 < places.size(); ++stop)
            order.via[stop - 1] = places[tour[stop]];
    }

    const Grid& grid;
    Version version = 0;
    detail::Flood flood;
    WaypointOrder order;
    std::vector<Point> places;  // The start, the stops in reach, and the goal.
    bool directed = grid.tiles().directed();
    bool goal_counts = true;
    detail::CostTable costs;
    std::size_t from = 0;  // The pair of places being priced.
    std::size_t to = 0;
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

    state.goal_counts = in_reach(to);
    state.places.push_back(from);
    state.places.insert(state.places.end(), stops.begin(), out_of_reach);
    state.places.push_back(state.goal_counts ? to : from);
    state.order.exact = state.places.size() - 2 <= max_exact_waypoints;
    state.costs.assign(state.places.size(), std::vector<Distance>(state.places.size()));
    state.flood_from(0);
}

OrderSearch::~OrderSearch() = default;

Work OrderSearch::advance(Work budget) {
    Work spent = 0;
    for (; spent < budget && !done(); spent += state_->flood.price()) state_->step();
    return spent;
}

bool OrderSearch::done() const {
    return state_->done();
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
