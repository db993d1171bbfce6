#pragma once

#include "pathing/search/recipe.hpp"

namespace wayfare::pathing::detail {

/// The recipe for these options among all algorithms, with guides or without. Null if they name
/// none.
const Recipe* recipe_for(const SearchOptions& options);

/// The options must name an algorithm. While the grid refuses them, their fallback_for() runs.
std::unique_ptr<SearchBase> make_search(const SearchParts& parts);

}  // namespace wayfare::pathing::detail
