#include "pathing/graph/lattice.hpp"

#include <cmath>

namespace wayfare::pathing::detail {

double diagonal_across(std::size_t axes) {
    return std::sqrt(static_cast<double>(axes));
}

}  // namespace wayfare::pathing::detail
