#pragma once

#include "pathing/search/recipe.hpp"

namespace wayfare::pathing::detail {

/// A search that grows a field of its own from the goals, until it has settled the start.
std::unique_ptr<SearchBase> make_flow_search(const SearchParts& parts);

}  // namespace wayfare::pathing::detail
