#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pathing/grid/levels.hpp"

namespace wayfare::pathing {

class Grid;

/// The tiles on which a trip may end: one tile, any of several, or an area; or else all the tiles
/// that are near those, or in sight of them. Goals are cheap to copy, and agents with equal goals
/// can share one flow field.
///
///     Goal::any_of({north_exit, south_exit})
///     Goal::area(barn).within(1.5)           // next to it
///     Goal(tower).in_sight(8)
///
/// Distances are straight lines between the centres of two tiles on the same level. A wide agent
/// that cannot stand on the goal itself measures from the nearest tile of its body.
class Goal {
public:
    /// The longest range of in_sight(), in tiles.
    static constexpr double longest_sight = 100;

    /// One tile.
    Goal(Point tile = {}) : first_{tile.x, tile.y, 1, 1} {}
    /// Whichever of these tiles is cheapest to reach. Throws std::invalid_argument if there is
    /// none.
    static Goal any_of(const std::vector<Point>& tiles);
    /// Any tile of a rectangle.
    static Goal area(Rect area);

    /// All tiles up to `range` away from this goal's parts, even behind a wall.
    Goal within(double range) const { return with(range, Line::any); }
    /// All tiles up to `range` away that have a clear line to one of this goal's parts: for an
    /// area, to its nearest tile. Grid::blocks_sight() says what is in the way.
    Goal in_sight(double range = longest_sight) const { return with(range, Line::sight); }

    /// The tiles or the area that it was made from, in the order given.
    std::span<const Rect> parts() const {
        return {all_ ? all_->data() : &first_, all_ ? all_->size() : 1};
    }
    /// The middle tile of one of the parts().
    Point anchor(std::size_t part = 0) const {
        const Rect area = parts()[part];
        return {area.x + (area.width - 1) / 2, area.y + (area.height - 1) / 2};
    }
    /// How far from its parts a trip may end.
    double range() const { return range_; }
    /// Whether it was made by in_sight().
    bool needs_sight() const { return line_ == Line::sight; }
    /// Whether it is one tile and no more.
    bool is_tile() const { return !all_ && first_.area() == 1 && range_ == 0; }

    /// Whether a trip may end on `tile`. The tile must be open.
    bool contains(const Grid& grid, Point tile) const;
    /// The index of the first of the parts() that `tile` is on, or near enough to.
    std::optional<std::size_t> part_at(const Grid& grid, Point tile) const;

    /// Whether both goals have the same parts, range and rule for sight.
    friend bool operator==(const Goal& a, const Goal& b) { return std::is_eq(a <=> b); }
    /// An order for sorting, which is the same on every machine.
    friend std::partial_ordering operator<=>(const Goal& a, const Goal& b);

    /// @cond
    // What must not lie between a tile and a part: nothing, what blocks sight, or what stops feet.
    enum class Line : std::uint8_t { any, sight, walk };

    static Goal of_parts(std::vector<Rect> parts);
    Goal with(double range, Line line) const;
    Line line() const { return line_; }
    // Whether this is one of several exits to walk up to, and is a wall or a shut door.
    bool is_shut(const Grid& grid, Point exit) const;
    // Whether an edit can change which tiles part_at() accepts.
    bool depends_on(const Grid& grid) const;
    // A block that holds every tile that part_at() accepts for this part. The distance to it is a
    // lower bound on any trip.
    Rect bounds_of(const Grid& grid, std::size_t part) const;
    /// @endcond

private:
    Rect first_;
    std::shared_ptr<const std::vector<Rect>> all_;  // Null if there is only one.
    double range_ = 0;
    Line line_ = Line::any;
};

/// Why a goal cannot be used on a map of this size, or nothing if it can.
std::optional<std::string> refusal(const Goal& goal, Extent map);

}  // namespace wayfare::pathing
