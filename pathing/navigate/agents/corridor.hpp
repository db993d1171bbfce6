#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "pathing/guide/flow_field.hpp"
#include "pathing/navigate/agents/route.hpp"

namespace wayfare::pathing::detail {

/// What an agent follows, and how far along it is. Planning writes it, and a Mover reads it.
///
/// It leads along a route to its end, and from there along a flow field. Either may be missing, and
/// it owns neither. The agent need not stand on it. A field has no cursor, so the calls that look
/// ahead take `here`: the waypoint that the agent is at, or is walking to.
class Corridor {
public:
    /// The cost to go from the tiles on and beside the next few waypoints, less some constant.
    class Nearby {
    public:
        /// One that knows only one tile.
        Nearby(const Grid& grid, Point tile) : grid_(&grid), marks_{{{tile, 0}}}, count_(1) {}
        explicit Nearby(const Grid& grid) : grid_(&grid) {}

        /// Where to join the route from a tile, and what is then left to go from that tile.
        struct Entry {
            int waypoint;
            Point tile;
            Distance to_go;
        };
        std::optional<Entry> entry_from(Point tile) const;
        bool empty() const { return count_ == 0; }

    private:
        friend class Corridor;

        struct Mark {
            Point tile;
            Distance to_go;
        };

        const Grid* grid_;
        std::array<Mark, 6> marks_;
        int count_ = 0;
        int first_ = 0;  // The waypoint of the first mark.
    };

    /// Where a tile lies on a corridor.
    struct Place {
        int ahead;   ///< How many waypoints after `here`.
        bool is_on;  ///< If not, the tile is only a step from that waypoint.
    };

    Corridor() = default;
    Corridor(const Route* route, const FlowField* field)
        : route_(route), field_(field), last_(route != nullptr ? route->last() : closed) {}

    /// Whether there is anything to follow.
    bool is_open() const { return last_ != closed || field_ != nullptr; }
    const Route* route() const { return last_ != closed ? route_ : nullptr; }
    const FlowField* field() const { return field_; }
    /// The waypoint of the route that the agent is at, or is walking to.
    int cursor() const { return cursor_; }
    /// Whether it is open, and its route leads as far as this waypoint.
    bool has_waypoint(int waypoint) const { return waypoint <= last_; }
    bool route_goes_on() const { return cursor_ < last_; }
    /// Whether after() leads on from `tile`: it is the cursor's tile, or there is only a field.
    bool is_on(Point tile) const {
        return last_ != closed ? route_->tile(cursor_) == tile : field_ != nullptr;
    }
    bool is_at_end_of_route() const { return cursor_ == last_; }

    /// Leaves nothing to follow. A route is remembered, so that it can be mended.
    void close() { *this = {field_ == nullptr ? route_ : nullptr, cursor_}; }
    /// Notes that its field now lies at another address.
    void move_field(const FlowField& field) { field_ = &field; }
    /// The route that it has, or had when it was closed.
    const Route* last_route() const { return route_; }

    /// The waypoint after `here`. An edit may have closed the way there.
    std::optional<Waypoint> after(const Waypoint& here) const;
    /// The direction of the step to it, if that is a plain step; or -1. `index` is that of `here`.
    int direction_after(const Waypoint& here, Index index) const;
    /// Whether `tile` is the end: its route's last tile, or in its field's goal.
    bool ends_at(Point tile) const;
    /// The tiles from `here` on, for at most so many steps. On a field they stop at a new wall.
    std::vector<Point> tiles_from(Waypoint here, std::int64_t most_steps = unlimited) const;
    Nearby nearby(const Grid& grid) const;

    /// The first of the next waypoints that is in `tile`, or else the last that is beside it. It
    /// looks no farther than `most`, nor past a wall.
    std::optional<Place> find(const Grid& grid, Waypoint here, Point tile, int most) const;

    /// Notes that the agent has set off for the waypoint after its own.
    void advance() { cursor_ += route_goes_on() ? 1 : 0; }
    /// Notes that the agent has come to this waypoint of the route by a way of its own.
    void skip_to(int waypoint) { cursor_ = waypoint; }
    /// Notes that the agent has stepped to a tile on or beside the route near the cursor. Anywhere
    /// else leaves the cursor where it is.
    void move_to(const Grid& grid, Point tile, int most_skipped = 4);

private:
    static constexpr int closed = -1;

    Corridor(const Route* last_route, int cursor) : route_(last_route), cursor_(cursor) {}

    const Route* route_ = nullptr;
    const FlowField* field_ = nullptr;
    int cursor_ = 0;
    int last_ = closed;
};

}  // namespace wayfare::pathing::detail
