#pragma once

#include <cstddef>

#include "pathing/guide/guides.hpp"

namespace wayfare::pathing::detail {

/// One request, and how many others are waiting with it.
struct Demand {
    Point from;
    Point to;
    std::size_t backlog = 0;
};

/// The options to run a request with. Those of any algorithm but `automatic` are left as they are.
/// Options that ask for a best route get the quickest exact search, unless a long trip meets a
/// backlog. Others keep their weight and heuristic, and their long trips go by the sectors.
/// `guides` may be null.
SearchOptions choose(const SearchOptions& asked, const Guides* guides, Demand demand);

/// Whether searches with these options may use sectors, or blocks and their landmarks.
bool uses_sectors(const SearchOptions& options);
bool uses_blocks(const SearchOptions& options);

}  // namespace wayfare::pathing::detail
