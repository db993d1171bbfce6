#pragma once

#include <span>
#include <vector>

#include "pathing/grid/zeroed_array.hpp"
#include "pathing/navigate/move/steer/steering_crowd.hpp"

namespace wayfare::pathing::detail {

/// Sorts crowds that meet into streams, long before they would have to avoid each other.
///
/// Each agent under way marks the tiles under and behind it with its direction. One that sees marks
/// against it ahead tries several swerves, and takes the one that meets the fewest. Others' marks
/// that go its own way attract it a little, so that it falls in behind them.
class Streams {
public:
    explicit Streams(SteeringCrowd& crowd) : crowd_(crowd) {}

    void choose_swerves(std::span<const AgentIndex> awake);

private:
    struct Flow {
        float x;
        float y;
    };
    class Lookout;

    void mark(const Tiles& tiles, Vec point, Vec direction);
    double best_swerve(AgentIndex index) const;

    SteeringCrowd& crowd_;
    ZeroedArray<Flow> flows_;  // By Index. They are all zero between two calls.
    std::vector<Index> marked_;
};

}  // namespace wayfare::pathing::detail
