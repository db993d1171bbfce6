#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "pathing/search/search.hpp"

namespace wayfare::pathing {

/// The route of `query` that calls at each of `via` in turn, found leg by leg with `search`, which
/// is advanced by `slice` at a time. The cost, expansions and work are those of all the legs, and
/// Query::max_expansions caps them together. With Query::nearest, a stop out of reach is replaced
/// by the nearest tile in reach, and the status is `partial`. A leg that fails ends the route with
/// that leg's status and no path. Throws std::invalid_argument unless `slice` is positive.
Result route_via(Search& search, const Query& query, std::span<const Point> via,
                 Work slice = unlimited);

/// The most waypoints for which best_order() is exact.
inline constexpr std::size_t max_exact_waypoints = 12;

/// The most waypoints that best_order() takes.
inline constexpr std::size_t max_ordered_waypoints = 256;

/// An order in which to call at waypoints.
struct WaypointOrder {
    std::vector<Point> via;  ///< The waypoints, reordered.
    bool exact = true;       ///< Whether no other order is cheaper.
};

/// The order of `via` that makes the trip from `from` to `to` cheapest, for route_via(). Past
/// max_exact_waypoints it is a local optimum, which neither reversing a stretch nor moving a stop
/// improves, and is no dearer than the given order. Waypoints out of reach come last, and a goal
/// out of reach has no say. Nor have turn costs. Throws std::invalid_argument past
/// max_ordered_waypoints.
WaypointOrder best_order(const Grid& grid, Point from, std::span<const Point> via, Point to);

/// best_order() a slice at a time. It must not outlive its grid. If that is edited between slices,
/// it still gives some order.
class OrderSearch {
public:
    /// Throws as best_order() does.
    OrderSearch(const Grid& grid, Point from, std::span<const Point> via, Point to);
    /// A temporary grid would be gone before it was used.
    OrderSearch(const Grid&& grid, Point from, std::span<const Point> via, Point to) = delete;
    OrderSearch(const OrderSearch&) = delete;
    OrderSearch& operator=(const OrderSearch&) = delete;
    ~OrderSearch();

    /// Searches until it is done or `budget` is spent, and returns the work spent.
    Work advance(Work budget = unlimited);

    /// Whether result() is final.
    bool done() const;

    /// The order.
    const WaypointOrder& result() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace wayfare::pathing
