#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <vector>

#include "engine/sim/population.hpp"

namespace wayfare {

/// Finds the routes that pass an edit without looking at the others. The map is cut into cells,
/// and each cell lists the spans of routes that lie in it, with what they cost.
class RouteIndex {
public:
    /// What a check found: a wall after waypoint `blocked_after`, or if that is -1, a `rise` in
    /// cost.
    struct Finding {
        int blocked_after;
        Distance rise;
    };

    RouteIndex(const pathing::Grid& grid, Population& population);

    /// Lists an agent's route from its cursor on, and returns how far that can be walked.
    /// The spans of its earlier routes lapse.
    Route::Stretch add(Agent& agent);

    /// Notes that tiles in `area` became dearer or walls.
    void suspect(Rect area);

    /// Checks suspected spans until `budget` is spent, reports each that suffered, and returns
    /// the work spent.
    pathing::Work check(pathing::Work budget, const std::function<void(Agent&, Finding)>& report);

    /// The work of adding or checking so many waypoints.
    static pathing::Work price(int waypoints) { return 4 + waypoints / 4; }

private:
    struct Span {
        AgentId agent;
        std::uint32_t route_serial;
        int first;
        int last;
        Distance cost;
    };
    struct Cell {
        std::vector<Span> spans;
        bool suspected = false;
    };

    static constexpr int side = 16;

    int cell_of(Point tile) const { return tile.y / side * columns_ + tile.x / side; }
    Agent* owner_of(const Span& span);
    void insert(int cell, const Span& span);

    const pathing::Grid& grid_;
    Population& population_;
    int columns_;
    std::vector<Cell> cells_;
    std::deque<int> suspects_;
    int checking_ = -1;  // The cell under way, whose spans below `unchecked_` are still to do.
    std::size_t unchecked_ = 0;
};

}  // namespace wayfare
