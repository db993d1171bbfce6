#pragma once

#include "pathing/grid/archive.hpp"
#include "pathing/search/options.hpp"

namespace wayfare::pathing::detail {

inline void archive(Archive& io, SearchOptions& options) {
    io.choice(options.algorithm, Algorithm::blocks);
    io.choice(options.heuristic, Heuristic::landmarks);
    io.choice(options.weighting, Weighting::dynamic);
    io(options.weight, options.strict_order);
}

}  // namespace wayfare::pathing::detail
