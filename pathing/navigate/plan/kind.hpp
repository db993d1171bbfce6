#pragma once

#include <deque>
#include <memory>
#include <utility>
#include <vector>

#include "pathing/guide/choice.hpp"
#include "pathing/navigate/plan/route_index.hpp"
#include "pathing/navigate/plan/targets.hpp"

namespace wayfare::pathing::detail {

/// A copy of a kind's grid with more walls, which some of its agents search instead.
struct MapCopy {
    explicit MapCopy(Grid live) : grid(std::move(live)), guides(grid, {.landmark_memory = 0}) {}

    Grid grid;
    Guides guides;
};

/// One kind's grid, and all that is worked out on it.
struct Kind {
    Kind(KindHandle its_handle, const Grid& its_grid, const Agents& agents, GuideOptions options)
        : handle(its_handle),
          grid(its_grid),
          seen(its_grid.version()),
          terms(its_grid.terms()),
          levels(its_grid.extent().levels),
          guides(its_grid, options),
          targets(its_grid),
          fields(its_grid),
          index(its_grid, agents),
          new_walls(its_grid) {
        // Left to the first frame that asks, finding the regions of a huge map would stall it.
        grid.regions();
    }

    KindHandle handle;
    const Grid& grid;
    // The grid as it was when last looked at.
    Version seen;
    std::uint32_t terms;
    int levels;
    Time edited_at = never;
    Time restless_until = 0;  ///< Until then it counts as a map that keeps changing.

    Guides guides;
    /// Whether it has yet to look for a kind whose guides it can borrow.
    bool seeks_lender = true;
    Targets targets;
    SharedFields fields;
    RouteIndex index;
    NewWalls new_walls;
    /// The requests of agents that may need a head start.
    std::deque<Ticket> setting_off;
    /// Requests that are kept out of the queue until the guides' `readiness` changes.
    std::vector<Ticket> awaiting_guides;
    Readiness readiness = Readiness::nothing;
    /// For wary agents: a map in which no wall, door, arrow or link ever opens a way. It can change
    /// only so many times, so an agent that plans on it is turned back only so many times, and a
    /// route that stays open is always on it.
    std::unique_ptr<MapCopy> steady;
    /// It also keeps walls that are gone for good. After this time, it is made anew for an agent
    /// that finds no way on it.
    Time steady_until = 0;
    /// For agents whose way Obstacles bar: a map in which those are walls.
    std::unique_ptr<MapCopy> obstacle_map;

    /// The size of the grid when it was last looked at, which is where its agents and routes lie.
    Extent known_map() const { return {grid.width(), grid.height(), levels}; }

    /// `former` is null, or as Guide::archive() says. A rewind takes its memory.
    void archive(Archive& io, Kind* former, Workers& workers);
};

inline constexpr std::uint32_t most_kinds = 1 << 16;

/// By slot; null in a free one.
using Kinds = std::vector<std::unique_ptr<Kind>>;

template <typename Visit>
void for_each_kind(const Kinds& kinds, Visit visit) {
    for (const std::unique_ptr<Kind>& kind : kinds) {
        if (kind) visit(*kind);
    }
}

}  // namespace wayfare::pathing::detail
