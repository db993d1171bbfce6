#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <array>
#include <bit>

#include "pathing/grid/grid.hpp"

namespace wayfare::pathing::detail {

/// Positions are in fixed point, with this many units to a tile.
inline constexpr int units_per_tile = 1024;

Point to_position(Location location);
Location to_location(Point position);
/// The tile that holds a position.
Point tile_at(Point position);

inline std::int64_t squared_distance(Point a, Point b) {
    const Point apart = a - b;
    return std::int64_t{apart.x} * apart.x + std::int64_t{apart.y} * apart.y;
}

/// The same between two tiles, with a fair walk for each level between them.
inline std::int64_t squared_tiles_apart(Point a, Point b) {
    constexpr int tiles_per_level = 32;
    const int climb = (level_of(a) - level_of(b)) * tiles_per_level;
    return squared_distance(span_between(a, b), {}) + std::int64_t{climb} * climb;
}

/// A tile of any level in four bytes, which need no alignment.
class ShortTile {
public:
    constexpr ShortTile() = default;
    constexpr ShortTile(Point tile) : bytes_(std::bit_cast<Bytes>(pack(tile))) {}
    constexpr operator Point() const { return unpack(std::bit_cast<PackedPoint>(bytes_)); }

private:
    using Bytes = std::array<std::uint8_t, sizeof(PackedPoint)>;

    Bytes bytes_{};
};

/// An offset in fixed point.
struct ShortPoint {
    std::int16_t x = 0;
    std::int16_t y = 0;

    constexpr ShortPoint() = default;
    constexpr ShortPoint(Point point)
        : x(static_cast<std::int16_t>(point.x)), y(static_cast<std::int16_t>(point.y)) {}
    constexpr operator Point() const { return {x, y}; }
};

/// A place on a route, and how it is reached: by a step or a link between tile centres, or by a
/// straight line that lies `within` its tile. Any shape of route is a string of these.
struct Waypoint {
    ShortTile place;
    ShortPoint offset{};  ///< From the tile's centre.
    bool within = false;

    Point tile() const { return place; }
    bool centred() const { return offset.x == 0 && offset.y == 0; }
    bool is_centre_of(Point other) const { return tile() == other && centred(); }
    Point position() const {
        return {tile().x * units_per_tile + offset.x, tile().y * units_per_tile + offset.y};
    }
    /// The way from here to the centre of the same tile.
    Waypoint to_centre() const { return {place, {}, true}; }
    /// The waypoint at a `position` in `tile`.
    static Waypoint inside(Point tile, Point position) {
        return {tile, position - Point{tile.x * units_per_tile, tile.y * units_per_tile}, true};
    }

    void archive(Archive& io, Extent map);
};

/// The cost of going from one waypoint to the next, with no turn; or nothing if the way is blocked.
std::optional<Distance> leg_cost(const Grid& grid, const Waypoint& from, const Waypoint& to);

/// The direction number that a leg leaves an agent with, or -1. Turns are free on smoothed lines.
int heading_after(const Grid& grid, const Waypoint& from, const Waypoint& to, int heading);

/// Waypoints in order. A route of plain steps takes 4 bytes for each.
class Route {
public:
    Route() = default;
    /// The steps of a path.
    explicit Route(std::span<const Point> path) : tiles_(path.begin(), path.end()) {}
    /// The straight segments between `corners`, from `start`, which is at the first of them.
    Route(const Waypoint& start, std::span<const Location> corners);

    int size() const { return static_cast<int>(tiles_.size()); }
    int last() const { return size() - 1; }
    Point tile(int index) const { return tiles_[index]; }
    const ShortTile* address_of(int index) const { return &tiles_[index]; }
    Waypoint operator[](int index) const {
        if (index >= std::ssize(offsets_) || offsets_[index].x == by_a_step) return {tiles_[index]};
        return {tiles_[index], offsets_[index], true};
    }

    void push_back(const Waypoint& waypoint);
    /// Appends the steps of a path.
    void append(std::span<const Point> path) {
        tiles_.insert(tiles_.end(), path.begin(), path.end());
    }

    /// Appends a route whose start is a link away from this one's end.
    void append(const Route& later);

    /// The heading on reaching a waypoint.
    int heading_at(const Grid& grid, int index) const;
    void set_first_heading(int heading) { first_heading_ = heading; }

    /// The tiles from waypoint `first` to `last`, as a path.
    std::vector<Point> path_between(int first, int last) const;

    /// How far the route can be walked from waypoint `first` towards `last`, and at what cost.
    struct Stretch {
        int reaches;
        Distance cost;
    };
    Stretch walk(const Grid& grid, int first, int last) const;

    /// The work of walking so many waypoints.
    static constexpr std::int64_t price(int waypoints) { return 2 + waypoints / 8; }

    void archive(Archive& io, Extent map);

private:
    /// An offset that no waypoint has, which marks one that is reached by a step.
    static constexpr int by_a_step = INT16_MIN;

    int first_heading_ = -1;
    std::vector<ShortTile> tiles_;
    std::vector<ShortPoint> offsets_;  // Missing past the last waypoint that is `within`.
};

}  // namespace wayfare::pathing::detail
