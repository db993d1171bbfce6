#pragma once

#include <map>
#include <vector>

#include "pathing/grid/grid.hpp"

namespace wayfare::pathing::detail {

/// Congestion among solid agents. A route counts, for each tile, how long those who entered it have
/// lately stood there. So one that would join a queue counts all of it, and goes another way if
/// that is quicker, while one at its head counts little and stays.
class QueueTolls {
public:
    /// Ticks between looks at who stands, and between updates. Each update has routes reviewed.
    static constexpr int look_period = 3;
    static constexpr int period = 30;

    /// Takes in that an agent stood on a tile, for a time in which it could have paid `loss`.
    void stand(Point tile, double loss) { tolls_[tile].losses += loss; }
    void enter(Point tile);
    /// Brings the tolls up to date, and returns the tiles whose toll changed.
    std::vector<Point> update();
    /// Ends every toll, and returns the tiles.
    std::vector<Point> clear();

    double at(Point tile) const;
    void lay_on(Grid& grid) const;

    /// Returns whether what it has loaded is sound.
    bool archive(Archive& io);

private:
    struct Toll {
        double cost = 0;
        // These fade with each update.
        double losses = 0;
        double entries = 0;

        void archive(auto& io) { io(cost, losses, entries); }
    };

    std::map<Point, Toll> tolls_;
};

}  // namespace wayfare::pathing::detail
