#pragma once

/// @file
/// Which search runs for a request, and which takes over when that one cannot.

#include <cstddef>
#include <cstdint>

#include "pathing/guide/guides.hpp"

namespace wayfare::pathing::detail {

/// One request for a route.
struct Demand {
    Point from;
    Point to;                    ///< With several goals, any one of them, or their middle.
    std::size_t backlog = 0;     ///< How many other requests are waiting.
    bool several_goals = false;  ///< Whether the route may end on more than one tile.
    bool by_clock = false;       ///< Whether it must count the waits at timed doors.
    bool hurried = false;        ///< Whether any route will do, as it will soon be replaced.
    bool rough = false;          ///< Whether a fair route will do, as it will later be replaced.
};

/// The options to run a request with. They can always run on the guides' grid as it is now.
///
/// The first case that applies decides:
/// - Hurried: sectors if they are kept, or A*, with a high weight.
/// - Rough: the same, with a weight that does little harm.
/// - By the clock: A*, unless it asks for Dijkstra's or the greedy search, or would run checked
///   sectors, whose check counts the waits.
/// - A named algorithm: that one, or its fallback_for() if the grid refuses it or it would try the
///   goals one by one.
/// - `automatic` with several goals: the quickest exact search.
/// - `automatic` with no best route asked for: sectors for a long trip, or A*, with its weight.
/// - `automatic` for a long trip under a backlog: sectors, checked against the landmarks.
/// - `automatic` otherwise: the quickest exact search.
///
/// `guides` may be null. The grid is then unknown, and `automatic` is A*.
SearchOptions choose(const SearchOptions& asked, const Guides* guides, Demand demand);

/// How far guides have come with their first build.
enum class Readiness : std::uint8_t {
    nothing,
    bounds,  ///< The blocks and their first landmarks are there, if they are wanted.
    ready,   ///< The sectors are too, or edits have kept them from being finished.
};
Readiness readiness_of(const Guides& guides);

/// Roughly, for their first build.
Work work_to_build_guides(const Grid& grid);
/// Whether building the guides takes less work than a backlog of such trips would without them.
bool is_worth_waiting_for_guides(const SearchOptions& asked, const Grid& grid, Demand demand);

/// The exact A* that takes over from an algorithm which cannot search the grid. No grid refuses it,
/// and it needs no guide that `asked` does not.
SearchOptions fallback_for(const SearchOptions& asked);

/// What `automatic` stands for in a Search that is used by itself, where no request waits. It is
/// A*, which leaves the trip to the blocks where it can.
SearchOptions choose_for_any_trip(const SearchOptions& automatic);

/// Whether searches with these options may use sectors, or blocks and their landmarks.
bool uses_sectors(const SearchOptions& options);
bool uses_blocks(const SearchOptions& options);
/// Whether they may check routes over portals.
bool may_check_routes(const SearchOptions& options, Movement movement);

}  // namespace wayfare::pathing::detail
