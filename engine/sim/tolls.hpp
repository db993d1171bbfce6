#pragma once

#include <map>
#include <vector>
#include "engine/world/geometry.hpp"
#include "pathing/grid/grid.hpp"

namespace wayfare {

/// Congestion among solid agents. A route through a tile counts what the queue for it has lately
/// cost, so agents go another way when that is quicker.
class Tolls {
public:
    /// Ticks between updates. Each has agents review their routes.
    static constexpr int period = 30;

    /// Takes in what one agent lost, as a cost.
    void add(Point tile, double loss);
    /// Moves each toll towards the losses since the last update, and returns the tiles.
    std::vector<Point> update();
    /// Ends every toll, and returns the tiles.
    std::vector<Point> clear();

    double at(Point tile) const;
    void lay_on(pathing::Grid& grid) const;

private:
    struct Toll {
        double cost = 0;
        double losses = 0;
        int agents = 0;
    };

    std::map<Point, Toll> tolls_;
};

}  // namespace wayfare
