#pragma once

#include <memory>

#include "pathing/search/recipe.hpp"

namespace wayfare::pathing::detail {

/// A route over portals that has been checked costs at most this many times the best.
inline constexpr double checked_route_bound = 1.15;

/// A head start loses at most twice what it costs. So it keeps that bound if it costs no more than
/// this share of the best route.
inline constexpr double head_start_share = (checked_route_bound - 1) / 2;

/// The options of a search over portals that checks its routes.
inline constexpr SearchOptions checked_sectors{Algorithm::sectors, Heuristic::landmarks};

/// Whether a search over portals with these options checks its routes.
inline bool checks_routes(const SearchOptions& options) {
    return options.heuristic == Heuristic::landmarks && options.weight <= 1;
}

/// A search over the portals of the guides' sectors. It hands over to A* for a short trip, on
/// which one portal out of the way would weigh too much, and where the sectors give no route
/// because they are not built or are behind the grid.
///
/// A portal can lie any distance out of the way, above all among arrows. So where it
/// checks_routes(), it then searches by blocks for a route that is cheaper than its own divided by
/// checked_route_bound. The landmarks mostly show at the first step that there is none, which
/// proves the bound. If there is one, that is the answer. Blocks know no turns and no waits, so
/// with those it is the answer only if it still keeps the bound, and otherwise A* runs.
std::unique_ptr<SearchBase> make_sector_search(const SearchParts& parts);

}  // namespace wayfare::pathing::detail
