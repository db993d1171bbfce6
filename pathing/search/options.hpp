#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "pathing/grid/point.hpp"

namespace wayfare::pathing {

/// An amount of computing. One unit takes about as long as one expansion of plain A*.
using Work = std::int64_t;

/// No limit on work or expansions.
inline constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

/// The ways to find a route.
enum class Algorithm {
    astar,          ///< A*.
    dijkstra,       ///< Dijkstra's search, which uses no heuristic.
    greedy,         ///< Greedy best-first, which uses only the heuristic.
    bidirectional,  ///< A* from both ends.
    jps,            ///< Jump point search, for weighted maps.
    dstar_lite,     ///< D* Lite, which repairs its last search when asked for the same goal.
    theta,          ///< Theta*, whose routes run at any angle.
    flow_field,     ///< A reverse search from the goal.
    sectors,        ///< A hierarchy of sectors and portals: very fast, and nearly the best.
    automatic,      ///< Chooses for each trip.
    blocks,         ///< Crosses whole blocks of tiles at once: exact, and fast on any terrain.
};

/// The estimates of the cost to the goal. The distances are scaled by the cheapest tile.
enum class Heuristic {
    octile,     ///< The length of the shortest run of straight and diagonal steps.
    manhattan,  ///< Columns plus rows. It overestimates where diagonals are allowed.
    euclidean,  ///< The straight line. It overestimates with a diagonal of 1.4.
    chebyshev,  ///< The larger of columns and rows.
    zero,       ///< No estimate.
    landmarks,  ///< Bounds from true costs to a few tiles, which Guides keep.
};

/// How the weight is applied along a trip.
enum class Weighting {
    constant,  ///< The same everywhere.
    dynamic,   ///< In full at the start, falling to 1 at the goal.
};

/// How to search.
struct SearchOptions {
    Algorithm algorithm = Algorithm::astar;     ///< The algorithm.
    Heuristic heuristic = Heuristic::octile;    ///< Its estimate.
    double weight = 1;                          ///< Multiplies the estimate; from 0 to 1000.
    Weighting weighting = Weighting::constant;  ///< How the weight is applied.
    /// Expand strictly by lowest f, then lowest h, as a textbook does. Otherwise tiles of nearly
    /// equal f may go in any order, which is faster and has the same guarantee.
    bool strict_order = false;

    /// Compares every option.
    friend bool operator==(const SearchOptions&, const SearchOptions&) = default;
};

/// What to search for.
struct Query {
    Point from;                        ///< The start.
    Point to;                          ///< The goal.
    std::vector<Point> other_goals{};  ///< More goals: the route leads to the cheapest of all.
    /// With no goal in reach, go to the reachable tile nearest `to` and answer `partial`.
    bool nearest = false;
    /// Give up with `limit_reached` after this many expansions.
    std::int64_t max_expansions = unlimited;
};

}  // namespace wayfare::pathing
