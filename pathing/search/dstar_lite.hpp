#pragma once

#include <memory>

#include "pathing/search/recipe.hpp"

namespace wayfare::pathing::detail {

/// D* Lite. Asked for the same goal again, the search repairs what it knows.
std::unique_ptr<SearchBase> make_dstar_lite(const SearchParts& parts);

}  // namespace wayfare::pathing::detail
