#pragma once

#include <array>

#include "pathing/navigate/move/steer/steering_crowd.hpp"

namespace wayfare::pathing::detail {

/// What a body must not enter, among the 3 x 3 tiles round it. That is a wall, a timed door that it
/// has no leave for, a tile that an arrow bars, or one that it could be pushed to but not back
/// from.
class Walls {
public:
    struct Edge {
        Vec away;        ///< A unit vector.
        double gap = 0;  ///< From the body's rim. It is negative after a wall is built close by.
        bool is_corner = false;
    };

    Walls(const SteeringCrowd& crowd, AgentIndex index) {
        const Grid& grid = crowd.grid_of(index);
        const Tiles& tiles = grid.tiles();
        if (tiles.moves[tiles.index_of(crowd.bodies[index].tile)] != 255 || tiles.arrows > 0 ||
            grid.has_timed_doors())
            find(crowd, index);
    }

    const Edge* begin() const { return edges_.data(); }
    const Edge* end() const { return edges_.data() + count_; }
    bool empty() const { return count_ == 0; }

private:
    void find(const SteeringCrowd& crowd, AgentIndex index);

    std::array<Edge, 8> edges_;
    int count_ = 0;
};

}  // namespace wayfare::pathing::detail
