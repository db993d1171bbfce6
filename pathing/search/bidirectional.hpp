#pragma once

#include <memory>

#include "pathing/search/recipe.hpp"

namespace wayfare::pathing::detail {

/// A* from both ends at once.
std::unique_ptr<SearchBase> make_bidirectional(const SearchParts& parts);

}  // namespace wayfare::pathing::detail
