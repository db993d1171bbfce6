#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/world/geometry.hpp"
#include "pathing/grid/grid.hpp"

namespace wayfare {

using pathing::Distance;

/// Positions are in fixed point, with this many units to a tile.
inline constexpr int units_per_tile = 1024;

/// A small point: a tile, or an offset in fixed point.
struct ShortPoint {
    std::int16_t x = 0;
    std::int16_t y = 0;

    constexpr ShortPoint() = default;
    constexpr ShortPoint(Point point)
        : x(static_cast<std::int16_t>(point.x)), y(static_cast<std::int16_t>(point.y)) {}
    constexpr operator Point() const { return {x, y}; }
};

/// A place on a route, and how it is reached: by a step between tile centres, or by a straight
/// line that lies `within` its tile. Any shape of route is a string of these.
struct Waypoint {
    ShortPoint place;
    ShortPoint offset{};  ///< From the tile's centre.
    bool within = false;

    Point tile() const { return place; }
    bool centred() const { return offset.x == 0 && offset.y == 0; }
    /// In fixed point.
    Point position() const {
        return {place.x * units_per_tile + offset.x, place.y * units_per_tile + offset.y};
    }
    /// The way from here to the centre of the same tile.
    Waypoint to_centre() const { return {place, {}, true}; }

    /// The waypoint at a fixed-point `position` in `tile`.
    static Waypoint inside(Point tile, Point position) {
        return {tile, position - Point{tile.x * units_per_tile, tile.y * units_per_tile}, true};
    }
};

Point to_position(Location location);
Location to_location(Point position);
/// The tile that holds a fixed-point position.
Point tile_at(Point position);

/// The cost of going from one waypoint to the next, or nothing if the way is blocked.
std::optional<Distance> leg_cost(const pathing::Grid& grid, const Waypoint& from,
                                 const Waypoint& to);

/// Waypoints in order. A route of plain steps takes 4 bytes for each.
class Route {
public:
    Route() = default;
    /// The steps of a path.
    explicit Route(std::span<const Point> path) : tiles_(path.begin(), path.end()) {}
    /// The straight segments between `corners`, the first of which is a tile's centre.
    explicit Route(std::span<const Location> corners);

    bool empty() const { return tiles_.empty(); }
    int size() const { return static_cast<int>(tiles_.size()); }
    Waypoint operator[](int index) const {
        if (index >= std::ssize(offsets_) || offsets_[index].x == by_a_step) return {tiles_[index]};
        return {tiles_[index], offsets_[index], true};
    }

    void push_back(const Waypoint& waypoint);
    /// Appends the waypoints of `other` from `first` up to `end`.
    void append(const Route& other, int first, int end);

    /// How far the route can be walked from waypoint `first` towards `last`, and at what cost.
    struct Stretch {
        int reaches;
        Distance cost;
    };
    Stretch walk(const pathing::Grid& grid, int first, int last) const;

private:
    /// An offset that no waypoint has, which marks one that is reached by a step.
    static constexpr int by_a_step = INT16_MIN;

    std::vector<ShortPoint> tiles_;
    std::vector<ShortPoint> offsets_;  // Missing past the last waypoint that is `within`.
};

}  // namespace wayfare
