#include "engine/study/stop_order.hpp"

#include <utility>

#include "pathing/route/waypoints.hpp"

namespace wayfare {

StopOrder::StopOrder(const pathing::Grid& grid, std::vector<Point> places)
    : places_(std::move(places)),
      flood_(grid, pathing::detail::Flood::Order::nearly),
      costs_(places_.size(), std::vector<pathing::Distance>(places_.size())) {
    flood_from_next_place();
}

void StopOrder::flood_from_next_place() {
    flood_.reset();
    flood_.seed(places_[from_], 0);
    to_ = from_ + 1;
}

void StopOrder::advance(pathing::Work budget) {
    for (; budget > 0 && !done(); budget -= flood_.price()) {
        if (flood_.settled(places_[to_])) {
            costs_[from_][to_] = costs_[to_][from_] = flood_.cost(places_[to_]);
        } else if (const std::optional<Point> tile = flood_.settle()) {
            flood_.spread(*tile);
            continue;
        }
        if (++to_ < places_.size()) continue;
        ++from_;
        done() ? reorder() : flood_from_next_place();
    }
}

void StopOrder::reorder() {
    const bool exact = places_.size() - 2 <= pathing::max_exact_waypoints;
    std::vector<Point> ordered;
    for (const int place :
         exact ? pathing::detail::cheapest_tour(costs_) : pathing::detail::good_tour(costs_)) {
        ordered.push_back(places_[place]);
    }
    places_ = std::move(ordered);
}

}  // namespace wayfare
