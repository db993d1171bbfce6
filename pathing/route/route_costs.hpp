#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "pathing/grid/grid.hpp"
#include "pathing/search/options.hpp"

namespace wayfare::pathing {

/// A table of what the cheapest route costs from each of some places to each of some others, such
/// as from every worker to every job. It has a row for each start and a column for each goal, in
/// the order in which you gave them.
class RouteCosts {
public:
    /// The number of starts.
    std::size_t rows() const { return rows_; }
    /// The number of goals.
    std::size_t columns() const { return columns_; }

    /// The cost from start number `row` to goal number `column`. Nothing if there is no route, or
    /// if either place is a wall or off the map. Throws std::out_of_range if the table has no such
    /// row or column.
    std::optional<double> cost(std::size_t row, std::size_t column) const;

    /// Compares every cost.
    friend bool operator==(const RouteCosts&, const RouteCosts&) = default;

    /// @cond
    std::optional<Distance> distance(std::size_t row, std::size_t column) const;
    /// @endcond

private:
    friend class RouteCostSearch;

    std::size_t rows_ = 0;
    std::size_t columns_ = 0;
    std::vector<Distance> distances_;  // Row by row.
};

/// The cost of the cheapest route from each place in `from` to each place in `to`. The costs are
/// exact. They include tolls, but not turn costs or waiting at timed doors. For many places this is
/// several times faster than a search from each.
RouteCosts route_costs(const Grid& grid, std::span<const Point> from, std::span<const Point> to);

/// A route_costs() that can be spread over frames.
///
/// You can reuse it for many tables. It must not outlive its grid. If the grid is edited between
/// calls, the search still ends, but a cost may count each edited tile as it was before or after.
/// If the grid is assigned to, or its movement rules, levels or body width change, the search
/// starts again.
class RouteCostSearch {
public:
    /// A search that is done(), with an empty table.
    explicit RouteCostSearch(const Grid& grid);
    /// Deleted, because a temporary grid would be destroyed while still in use.
    explicit RouteCostSearch(const Grid&& grid) = delete;
    RouteCostSearch(const RouteCostSearch&) = delete;
    RouteCostSearch& operator=(const RouteCostSearch&) = delete;
    ~RouteCostSearch();

    /// Cancels any search under way and starts again. It copies both lists.
    void start(std::span<const Point> from, std::span<const Point> to);

    /// Searches until it is done or `budget` is spent, and returns the work spent.
    Work advance(Work budget = unlimited);

    /// Whether result() is complete.
    bool done() const;

    /// The table. Until the search is done(), a missing cost may only be not yet known.
    const RouteCosts& result() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace wayfare::pathing
