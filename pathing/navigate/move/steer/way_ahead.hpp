#pragma once

#include <optional>
#include <span>
#include <vector>

#include "pathing/navigate/move/steer/sight_lines.hpp"
#include "pathing/navigate/move/steer/steering_crowd.hpp"

namespace wayfare::pathing::detail {

/// The tile that a disc must go to first, to take a legal step. That is the step's end, unless it
/// cuts a corner. Nothing if no disc can walk it: it is a link, or slips between two walls.
std::optional<Point> way_to_walk(const Grid& grid, Point from, Point to);

/// The next tiles of one agent's detour and corridor, as far as it may walk them now, and the line
/// through their centres. Places on that line are counted in tiles from the first.
class WayAhead {
public:
    /// Why the tiles stop.
    enum class End : std::uint8_t { goes_on, corridor, wall, crossing, door };

    /// Lists about as many tiles as Course::look says.
    void look_along(const SteeringCrowd& crowd, AgentIndex index);

    std::span<const Point> tiles() const { return way_; }
    End end() const { return end_; }
    /// The tile after the last, at a crossing or a door.
    Point beyond() const { return beyond_; }
    double last() const { return static_cast<double>(way_.size() - 1); }
    Vec point_at(double tiles) const;

    /// The farthest place that a straight line reaches at no more cost than the tiles do.
    std::optional<double> farthest_in_sight(const SightLines& sight) const;

private:
    std::vector<Point> way_;
    std::vector<double> costs_;  // From the first tile.
    End end_ = End::goes_on;
    Point beyond_;
};

}  // namespace wayfare::pathing::detail
