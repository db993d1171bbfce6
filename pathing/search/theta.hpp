#pragma once

#include <memory>

#include "pathing/search/recipe.hpp"

namespace wayfare::pathing::detail {

/// Theta*, whose path lists the corners of straight segments at any angle.
std::unique_ptr<SearchBase> make_theta(const SearchParts& parts);

}  // namespace wayfare::pathing::detail
