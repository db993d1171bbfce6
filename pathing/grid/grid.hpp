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
///
/// It is the map as one kind of agent sees it. For a body wider than one tile, a tile counts as a
/// wall unless the whole body fits there, and no step or segment brings any of it into a wall.
class Grid {
public:
    static constexpr int max_side = 8192;      ///< The greatest width or height.
    static constexpr int max_body_width = 16;  ///< The widest body.

    /// Throws std::invalid_argument, naming the limit, unless each side is from 1 to max_side.
    static void check_size(int width, int height);

    /// A map of one cost. Throws std::invalid_argument unless each side is from 1 to max_side.
    Grid(int width, int height, Cost cost = Cost{1});
    /// A copy. What was made for the original does not follow it.
    Grid(const Grid& other) = default;
    /// Takes over another grid, and leaves it as one tile of wall.
    Grid(Grid&& other) noexcept;
    /// Becomes the other grid, of any size. Searches, guides and fields that were made for this one
    /// go on working, and start afresh.
    Grid& operator=(Grid other) noexcept;
    ~Grid() = default;

    /// The number of columns.
    int width() const { return map_.tiles.width; }
    /// The number of rows.
    int height() const { return map_.tiles.height; }
    /// All of the map.
    Rect bounds() const { return {0, 0, width(), height()}; }

    /// The cost of a tile: its ground(), or a wall if the body does not fit there.
    Cost cost(Point tile) const {
        return bounds().contains(tile)
                   ? Cost::from_hundredths(map_.tiles.costs[map_.tiles.index_of(tile)])
                   : Cost::wall();
    }
    /// The cost that a tile was given, whatever the body's width.
    Cost ground(Point tile) const {
        return map_.ground.empty() || !bounds().contains(tile) ? cost(tile)
                                                               : map_.ground[place_of(tile)];
    }
    /// Whether a tile can be entered.
    bool is_open(Point tile) const { return !cost(tile).is_wall(); }
    /// The cost of the cheapest tile now on the map; a wall if none is open.
    Cost cheapest() const { return Cost::from_hundredths(map_.cheapest); }
    /// How many tiles have exactly this cost.
    std::int64_t count(Cost cost) const { return map_.counts[cost.hundredths()]; }

    /// Changes one tile. A tile outside the map is ignored.
    void set(Point tile, Cost cost) { fill({tile.x, tile.y, 1, 1}, cost); }
    /// Gives one cost to the part of `area` that lies on the map.
    void fill(Rect area, Cost cost);
    /// Gives each tile of `area` its own cost, row by row. Throws std::invalid_argument unless
    /// `area` lies on the map and there is one cost for each of its tiles.
    void assign(Rect area, std::span<const Cost> costs);

    /// The rules in force.
    Movement movement() const { return map_.movement; }
    /// Changes the rules. Throws std::invalid_argument with the reason if they have a refusal().
    void set_movement(Movement movement);

    /// The side of the square of tiles that an agent covers. One of width 1 is a point.
    int body_width() const { return map_.body_width; }
    /// Changes the body. Throws std::invalid_argument unless `width` is from 1 to max_body_width.
    void set_body_width(int width);
    /// The tiles that a body covers when it stands on `tile`. With an even width, more of them lie
    /// to the right and below.
    Rect body_at(Point tile) const {
        const int behind = (body_width() - 1) / 2;
        return {tile.x - behind, tile.y - behind, body_width(), body_width()};
    }

    /// The cost of one step, or nothing if the rules or a wall forbid it.
    std::optional<Distance> step_cost(Point from, Point to) const {
        if (!bounds().contains(from) || !bounds().contains(to)) return std::nullopt;
        const int direction = detail::direction_of(to - from);
        const detail::Index index = map_.tiles.index_of(from);
        if (direction < 0 || (map_.tiles.all_moves(index) >> direction & 1) == 0)
            return std::nullopt;
        return map_.tiles.step_cost(index, direction);
    }

    /// Whether a route joins two tiles. It takes constant time, once the edits since the last
    /// call have been looked at.
    bool connected(Point a, Point b) const;

    /// The number of edits so far. One that changes nothing does not count.
    Version version() const { return log_.version(); }
    /// The edits after `version`, oldest first, valid until the next edit.
    /// Past some thousands of them, the answer is one Change of the whole map.
    std::span<const Change> changes_since(Version version) const { return log_.since(version); }
    /// Whether, after `version`, it was assigned another grid or given other rules or another body.
    bool reset_since(Version version) const { return reset_at_ > version; }

    /// @cond
    // For the library's own searches and guides.
    const detail::Tiles& tiles() const { return map_.tiles; }
    const detail::JumpRows& jump_rows() const { return map_.jump_rows; }
    const detail::Regions& regions() const { return map_.regions.current(map_.tiles); }
    const detail::Regions& regions_as_they_are() const { return map_.regions; }
    // The tiles on which a body covers any of `area`.
    Rect places_covering(Rect area) const;
    /// @endcond

private:
    /// All but the history.
    struct Map {
        Map(int width, int height);

        detail::Tiles tiles;
        detail::JumpRows jump_rows;
        detail::Regions regions;
        std::vector<std::int32_t> counts;
        std::vector<Cost> ground;  // Row by row, and only for a wide body.
        Movement movement;
        int body_width = 1;
        int cheapest = 0;
    };

    std::size_t place_of(Point tile) const {
        return static_cast<std::size_t>(tile.y) * width() + tile.x;
    }
    Cost cost_for_body(Point tile) const;
    template <typename CostAt>
    void edit(Rect area, CostAt cost_at);
    template <typename CostAt>
    Change store(Rect area, CostAt cost_at);
    void apply_rules();
    void note_reset();

    Map map_;
    ChangeLog log_;
    Version reset_at_ = 0;
};

namespace detail {

/// About the work of repairing a grid's regions for the edits after `version`. It depends on those
/// edits alone, and not on who asked for the regions meanwhile.
inline std::int64_t region_work_since(const Grid& grid, Version version) {
    return grid.regions_as_they_are().work_since(version);
}

}  // namespace detail
}  // namespace wayfare::pathing
