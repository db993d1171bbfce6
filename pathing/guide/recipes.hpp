#pragma once

#include "pathing/search/recipe.hpp"

namespace wayfare::pathing::detail {

/// The recipe for these options among all algorithms, with guides or without. Null if they name
/// none.
const Recipe* recipe_for(const SearchOptions& options);

}  // namespace wayfare::pathing::detail
