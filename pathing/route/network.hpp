#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "pathing/grid/grid.hpp"
#include "pathing/search/result.hpp"

namespace wayfare::pathing {

/// One step of a network.
struct Edge {
    Point from;  ///< One end.
    Point to;    ///< The other, a legal step or a link away.

    /// Orders by the first tile, then by the second.
    friend constexpr auto operator<=>(Edge, Edge) = default;
};

/// A tree of steps that joins some points: a Steiner tree.
struct Network {
    /// `found`; `start_blocked` or `goal_blocked` if the first or another point is a wall or off
    /// the map; `unreachable` if no route joins two of them; `cancelled` before there is an answer.
    Status status = Status::cancelled;
    std::vector<Edge> edges;  ///< Each step once.
    double cost = 0;          ///< The cost of all the steps.
    double bound = 1;         ///< It costs at most this many times the cheapest; 1 is exact.
    Work work = 0;            ///< The work spent.
};

/// The most points for which a network is sure to be the cheapest.
inline constexpr std::size_t max_exact_network_points = 6;

/// The largest map, in tiles, on which a network is sure to be the cheapest.
inline constexpr std::int64_t max_exact_network_tiles = std::int64_t{512} * 512;

/// A search for the cheapest network that joins some points, which can be spread over frames. It
/// ignores turn costs. Beyond the two limits above, or on several levels, the network costs less
/// than twice the cheapest, and Network::bound gives the exact factor. With arrows or one-way
/// links, the tree leads out from the first point, and the bound is the number of points minus 1.
///
/// You can reuse it for many searches. It must not outlive its grid. If the grid is edited between
/// calls, the search still ends, but the network may cross new walls. If the grid is assigned to,
/// or its movement rules or body width change, the search starts again.
class NetworkSearch {
public:
    /// A search that is done(), as `cancelled`.
    explicit NetworkSearch(const Grid& grid);
    /// Deleted, because a temporary grid would be destroyed while still in use.
    explicit NetworkSearch(const Grid&& grid) = delete;
    NetworkSearch(const NetworkSearch&) = delete;
    NetworkSearch& operator=(const NetworkSearch&) = delete;
    ~NetworkSearch();

    /// Cancels any search under way and starts again. A point given twice counts once, and fewer
    /// than two points are joined by no edges.
    void start(std::span<const Point> points);

    /// Searches until done() or until `budget` is spent, and returns the work spent. That can
    /// exceed the budget by one step that cannot be split, such as writing out the edges.
    Work advance(Work budget = unlimited);

    /// Whether the result is final.
    bool done() const;

    /// The best network so far. An approximate one is `found` well before an exact search is
    /// done(), so that it can be shown meanwhile.
    const Network& result() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

/// Runs a NetworkSearch to its end.
Network connect(const Grid& grid, std::span<const Point> points);

}  // namespace wayfare::pathing
