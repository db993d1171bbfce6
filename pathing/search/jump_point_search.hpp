#pragma once

#include <memory>

#include "pathing/search/recipe.hpp"

namespace wayfare::pathing::detail {

/// Jump point search, exact on weighted maps, for 4 or 8 neighbours.
std::unique_ptr<SearchBase> make_jump_point_search(const SearchParts& parts);

}  // namespace wayfare::pathing::detail
