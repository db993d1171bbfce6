#pragma once

#include <memory>

#include "pathing/grid/grid.hpp"

namespace wayfare::bench {

/// The yardstick: Boost.Graph's A* on a prebuilt compressed graph with `double` costs and
/// preallocated property maps, led by the octile distance times the cheapest tile.
class Baseline {
public:
    explicit Baseline(const pathing::Grid& grid);
    ~Baseline();

    /// The cost of the best route, or infinity. The search stops at the goal.
    double cost(pathing::Point from, pathing::Point to);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace wayfare::bench
