#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "pathing/grid/pages.hpp"
#include "pathing/grid/tiling.hpp"
#include "pathing/navigate/agents/agents.hpp"

namespace wayfare::pathing::detail {

/// A route cut into the spans that lie in each cell of the map, as far as it can be walked.
struct Survey {
    struct Span {
        int cell;
        int first;
        int last;
        Distance cost;
        std::uint64_t patches;  ///< A bit for each patch of 4 x 4 tiles in which a leg starts.
    };
    Route route;
    std::vector<Span> spans{};
    Route::Stretch walkable{};
};

/// Finds the routes that pass an edit without looking at the others. The map is cut into cells,
/// and each cell lists the spans of routes that lie in it, with what they cost.
class RouteIndex {
public:
    /// What a check found: a wall after waypoint `blocked_after`, or if that is -1, a `rise` in
    /// cost.
    struct Finding {
        AgentIndex agent;
        int blocked_after;
        Distance rise;
    };

    RouteIndex(const Grid& grid, const Agents& agents);

    /// Makes room for the grid's levels.
    void follow_levels();

    /// This is the slow half of listing a route, and any thread may do it.
    Survey survey(Route route) const;
    /// Lists the route that an agent has just taken. The spans of its earlier routes have lapsed.
    void add(AgentIndex agent, const Survey& survey);

    /// Notes that tiles in `area` became dearer or walls.
    void suspect(Rect area);
    /// Checks suspected spans until `budget` is spent, lists each that suffered, and returns
    /// the work spent.
    Work check(Work budget, std::vector<Finding>& findings);

    /// `map` is the size that the grid had at the last follow_levels(). A rewind takes the memory
    /// of `former`, which may be null.
    void archive(Archive& io, Extent map, RouteIndex* former);

private:
    using Layout = Tiling<32>;

    struct Listing {
        AgentIndex agent;
        std::uint32_t way_serial;
        int first;
        int last;
        Distance cost;
        std::uint64_t patches;
    };
    struct Cell {
        std::vector<Listing> listings;
        /// Its capacity, but the same with every standard library.
        std::uint32_t room = 0;
        std::uint64_t suspected = 0;  ///< The patches that are to be checked.
        Pages pages;                  ///< Any change but adding a listing touches them all.

        void archive_in_memory(Archive& io);
    };

    int cell_of(Point tile) const { return layout_.at(tile); }
    bool is_ahead(const Listing& listing) const;

    const Grid& grid_;
    const Agents& agents_;
    Layout layout_;
    std::vector<Cell> cells_;
    std::deque<int> suspects_;
    int checking_ = -1;  // The cell under way, whose listings below `unchecked_` are still to do.
    std::size_t unchecked_ = 0;
    std::uint64_t checking_patches_ = 0;
};

}  // namespace wayfare::pathing::detail
