#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "engine/study/opening_search.hpp"

namespace wayfare {

/// Why a trip has no route.
struct Blockers {
    enum class Verdict {
        has_route,
        blocked,  ///< Opening `tiles` would give it one.
        no_link,  ///< No link leads to the goal's level, so no tile would help.
        off_map,  ///< The goal, or part of the body at the start, is off the map.
    };

    Verdict verdict = Verdict::has_route;
    /// The tiles to open, in the order that they are met. To open one is to take away its wall, its
    /// part of a shut door, and its arrow.
    std::vector<Point> tiles{};
    bool is_fewest = true;  ///< False if it could not be ruled out that fewer would do.
    Point end{};            ///< Where the trip would then end.

    FloodMarks reach{};  ///< Where the agent can stand now. It is whole only if there is no route.
    std::int64_t tiles_in_reach = 0;
    std::bitset<pathing::max_levels> linked_levels{};  ///< Those that links lead to from the start.
};

/// Finds the fewest tiles that would have to open for a trip to have a route, a slice at a time.
///
/// It floods what is in reach, and runs an OpeningSearch from there. For a wide body it then looks
/// for a better answer by branch and bound. A search with leaps gives the bound. If its answer
/// leaps over a tile, the search is run again with that tile open, and with it kept shut. That can
/// take very long, so it gives up after some work, and clears `is_fewest`.
///
/// Tiles may be edited between slices, though the answer may then be out of date. The grid must
/// keep its levels and its body's width.
class BlockerSearch {
public:
    /// The tiles in `opened` count as open already, and are not listed.
    BlockerSearch(const pathing::Grid& grid, Point from, const pathing::Goal& goal,
                  std::set<Point> opened = {});
    BlockerSearch(const BlockerSearch&) = delete;
    BlockerSearch& operator=(const BlockerSearch&) = delete;

    /// Works until it is done or about `budget` is spent, and returns the work spent.
    pathing::Work advance(pathing::Work budget = pathing::unlimited);
    bool done() const { return done_; }

    /// Call it once, when it is done.
    Blockers take_result();

private:
    void flood_a_tile();
    void begin_searching();
    void take_answer();
    void next_branch();

    BlockedTrip trip_;
    std::set<Point> opened_;
    Flood flood_;
    std::optional<OpeningSearch> search_;
    std::vector<OpeningSearch::Terms> branches_;
    pathing::Work work_on_branches_ = 0;
    Blockers found_;
    bool done_ = false;
};

/// The same, all at once, for a trip that goes to each of `goals` in turn. The reach is that of the
/// first leg that is blocked.
Blockers find_blockers(const pathing::Grid& grid, Point from, std::span<const pathing::Goal> goals);

}  // namespace wayfare
