#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "pathing/grid/change_log.hpp"
#include "pathing/grid/cost.hpp"
#include "pathing/grid/jump_rows.hpp"
#include "pathing/grid/movement.hpp"
#include "pathing/grid/point.hpp"
#include "pathing/grid/regions.hpp"
#include "pathing/grid/tiles.hpp"

namespace wayfare::pathing {

/// A map of weighted tiles, with the rules for moving over it. Everything outside it is wall.
/// Any number of threads may read it at once, while none edits it.
class Grid {
public:
    static constexpr int max_side = 8192;  ///< The greatest width or height.

    /// A map of one cost. Throws std::invalid_argument unless each side is from 1 to max_side.
    Grid(int width, int height, Cost cost = Cost{1});

    /// The number of columns.
    int width() const { return tiles_.width; }
    /// The number of rows.
    int height() const { return tiles_.height; }
    /// All of the map.
    Rect bounds() const { return {0, 0, width(), height()}; }

    /// The cost of a tile.
    Cost cost(Point tile) const {
        return bounds().contains(tile) ? Cost::from_hundredths(tiles_.costs[tiles_.index_of(tile)])
                                       : Cost::wall();
    }
    /// Whether a tile can be entered.
    bool is_open(Point tile) const { return !cost(tile).is_wall(); }
    /// The cost of the cheapest tile now on the map; a wall if none is open.
    Cost cheapest() const { return Cost::from_hundredths(cheapest_); }
    /// How many tiles have exactly this cost.
    std::int64_t count(Cost cost) const { return counts_[cost.hundredths()]; }

    /// Changes one tile. A tile outside the map is ignored.
    void set(Point tile, Cost cost) { fill({tile.x, tile.y, 1, 1}, cost); }
    /// Gives one cost to the part of `area` that lies on the map.
    void fill(Rect area, Cost cost);
    /// Gives each tile of `area` its own cost, row by row. Throws std::invalid_argument unless
    /// `area` lies on the map and there is one cost for each of its tiles.
    void assign(Rect area, std::span<const Cost> costs);

    /// The rules in force.
    Movement movement() const { return tiles_.movement; }
    /// Changes the rules. Throws std::invalid_argument with the reason if they have a refusal().
    void set_movement(Movement movement);

    /// The cost of one step, or nothing if the rules or a wall forbid it.
    std::optional<Distance> step_cost(Point from, Point to) const {
        if (!bounds().contains(from) || !bounds().contains(to)) return std::nullopt;
        const int direction = detail::direction_of(to - from);
        const detail::Index index = tiles_.index_of(from);
        if (direction < 0 || (tiles_.all_moves(index) >> direction & 1) == 0) return std::nullopt;
        return tiles_.step_cost(index, direction);
    }

    /// Whether a route joins two tiles. It takes constant time, once the edits since the last
    /// call have been looked at.
    bool connected(Point a, Point b) const;

    /// The number of edits so far. One that changes nothing does not count.
    Version version() const { return log_.version(); }
    /// The edits after `version`, oldest first, valid until the next edit.
    /// Past some thousands of them, the answer is one Change of the whole map.
    std::span<const Change> changes_since(Version version) const { return log_.since(version); }

    /// @cond
    // For the library's own searches and guides.
    const detail::Tiles& tiles() const { return tiles_; }
    const detail::JumpRows& jump_rows() const { return jump_rows_; }
    const detail::Regions& regions() const { return regions_.current(tiles_); }
    /// @endcond

private:
    template <typename CostAt>
    void edit(Rect area, CostAt cost_at);

    detail::Tiles tiles_;
    detail::JumpRows jump_rows_;
    detail::Regions regions_;
    detail::ChangeLog log_;
    std::vector<std::int32_t> counts_;
    int cheapest_ = 0;
};

}  // namespace wayfare::pathing
