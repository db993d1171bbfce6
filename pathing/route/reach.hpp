#pragma once

#include <memory>
#include <vector>

#include "pathing/grid/grid.hpp"
#include "pathing/search/options.hpp"

namespace wayfare::pathing {

/// A tile that can be reached.
struct ReachedTile {
    Point tile;       ///< Where it is.
    Point parent;     ///< The tile before it on a cheapest route; at the start, the start.
    double cost = 0;  ///< The cost of that route.

    /// Compares every member.
    friend bool operator==(const ReachedTile&, const ReachedTile&) = default;
};

/// A search for all tiles within a given cost, such as a unit's range in one move, which can be
/// spread over frames. It ignores turn costs.
///
/// You can reuse it for many searches. It must not outlive its grid. If the grid is edited between
/// calls, the search still ends, with costs from before or after the edit. If the grid is assigned
/// to, or its movement rules or body width change, the search starts again.
class ReachSearch {
public:
    /// A search that is done(), with no tiles.
    explicit ReachSearch(const Grid& grid);
    /// Deleted, because a temporary grid would be destroyed while still in use.
    explicit ReachSearch(const Grid&& grid) = delete;
    ReachSearch(const ReachSearch&) = delete;
    ReachSearch& operator=(const ReachSearch&) = delete;
    ~ReachSearch();

    /// Cancels any search under way and starts again. From a wall nothing is in reach.
    /// Throws std::invalid_argument if `max_cost` is negative or not a number.
    void start(Point from, double max_cost);

    /// Searches until it is done or `budget` is spent, and returns the work spent.
    Work advance(Work budget = unlimited);

    /// Whether tiles() is complete.
    bool done() const;

    /// The tiles found so far, cheapest first.
    const std::vector<ReachedTile>& tiles() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Runs a ReachSearch to its end.
std::vector<ReachedTile> tiles_within(const Grid& grid, Point from, double max_cost);

}  // namespace wayfare::pathing
