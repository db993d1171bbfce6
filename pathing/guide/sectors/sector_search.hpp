#pragma once

#include "pathing/search/recipe.hpp"

namespace wayfare::pathing::detail {

/// A search over the portals of the guides' sectors. It hands over to A* for a short trip, on
/// which one portal out of the way would weigh too much, and where the sectors give no route
/// because they are not built or are behind the grid.
std::unique_ptr<Search> make_sector_search(const SearchParts& parts);

}  // namespace wayfare::pathing::detail
