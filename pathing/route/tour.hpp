#pragma once

#include <vector>

#include "pathing/grid/cost.hpp"

namespace wayfare::pathing::detail {

/// The cost from each place to each other. A tour leaves from the first place, calls
/// once at each of the others, and ends at the last.
using CostTable = std::vector<std::vector<Distance>>;

/// The places of a tour in order, with both ends.
using Tour = std::vector<int>;

/// The cheapest tour. Time and memory double with each place.
Tour cheapest_tour(const CostTable& costs);

/// A tour that moving a place does not improve, nor reversing a stretch if costs are the same both
/// ways, and that is no dearer than taking the places as they are numbered.
Tour good_tour(const CostTable& costs);

}  // namespace wayfare::pathing::detail
