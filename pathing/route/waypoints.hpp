#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "pathing/grid/grid.hpp"
#include "pathing/search/search.hpp"

namespace wayfare::pathing {

/// Finds the route of `query` that visits each of `via` in turn. It runs `search` for each leg,
/// advancing it by `slice` units of work at a time. The cost, expansions and work are totals for
/// all legs, and Query::max_expansions limits the total.
///
/// With Query::nearest, an unreachable stop is replaced by the nearest reachable tile, and the
/// status is `partial`. If a leg fails, the result has that leg's status and no path. Throws
/// std::invalid_argument unless `slice` is positive.
Result route_via(Search& search, const Query& query, std::span<const Point> via,
                 Work slice = unlimited);

/// The most waypoints for which best_order() is exact.
inline constexpr std::size_t max_exact_waypoints = 12;

/// The most waypoints that best_order() takes.
inline constexpr std::size_t max_ordered_waypoints = 256;

/// An order in which to visit waypoints.
struct WaypointOrder {
    std::vector<Point> via;  ///< The waypoints, reordered.
    bool exact = true;       ///< Whether no other order is cheaper.
};

/// The order of `via` that makes the trip from `from` to `to` cheapest, for route_via(). With more
/// than max_exact_waypoints, it is a local optimum: reversing a stretch or moving a stop cannot
/// improve it, and it costs no more than the given order. Unreachable waypoints come last. An
/// unreachable goal is ignored, and so are turn costs. Throws std::invalid_argument if there are
/// more than max_ordered_waypoints.
WaypointOrder best_order(const Grid& grid, Point from, std::span<const Point> via, Point to);

/// A best_order() that can be spread over frames. It must not outlive its grid. If the grid is
/// edited between calls, it still returns an order, though perhaps not the best.
class OrderSearch {
public:
    /// Throws as best_order() does.
    OrderSearch(const Grid& grid, Point from, std::span<const Point> via, Point to);
    /// Deleted, because a temporary grid would be destroyed while still in use.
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
