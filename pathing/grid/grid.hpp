#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pathing/grid/change_log.hpp"
#include "pathing/grid/cost.hpp"
#include "pathing/grid/movement.hpp"
#include "pathing/grid/passages.hpp"
#include "pathing/grid/point.hpp"
#include "pathing/grid/tile_costs.hpp"

namespace wayfare::pathing {

namespace detail {
class JumpRows;
class Regions;
struct StoredGrid;
struct StoredTiles;
struct Tiles;
}  // namespace detail

/// Returns why a map cannot have this size, naming the limit, or nothing if it can.
std::optional<std::string> refusal(Extent extent);

/// Whether a tile can be seen through.
enum class Sight : std::uint8_t {
    usual,    ///< Transparent, unless the tile is a wall.
    clear,    ///< Transparent even if the tile is a wall, such as water or a fence.
    blocked,  ///< Opaque even if the tile is open, such as a thicket.
};

/// A map of tiles with costs, on one or more levels (floors). It also holds one-way arrows, links,
/// doors and the movement rules. Everything outside the map counts as wall. Any number of threads
/// may read a grid at once, while none edits it.
///
/// A grid is the map as one kind of agent sees it. If that kind's body is wider than one tile, a
/// tile counts as a wall unless the whole body fits there, and no step or segment may take any part
/// of the body into a wall.
class Grid {
public:
    static constexpr int max_side = 8192;      ///< The greatest width or height.
    static constexpr int max_body_width = 16;  ///< The widest body.

    /// The most tiles, on all levels together.
    static constexpr std::int64_t max_tiles = std::int64_t{1} << 28;

    /// Throws std::invalid_argument, naming the limit, unless each side is from 1 to max_side.
    static void check_size(int width, int height);

    /// Throws std::invalid_argument, naming the limit, unless a map can have this size.
    static void check_extent(Extent extent);

    /// A map of one cost. Throws std::invalid_argument unless each side is from 1 to max_side.
    Grid(int width, int height, Cost cost = Cost{1});
    /// Copies a grid. Searches, guides and navigators keep using the original.
    Grid(const Grid& other);
    /// Takes over another grid, and leaves it as one tile of wall.
    Grid(Grid&& other) noexcept;
    /// Replaces this grid with another, of any size. Searches, guides and flow fields that use this
    /// grid keep working, but start again.
    Grid& operator=(Grid other) noexcept;
    ~Grid();

    /// The number of columns.
    int width() const { return extent().width; }
    /// The number of rows.
    int height() const { return extent().height; }
    /// All of level 0.
    Rect bounds() const { return extent().bounds(); }

    /// The size of the map, with its levels.
    Extent extent() const { return costs_.extent; }

    /// Sets the number of levels. New levels are all wall, and take almost no memory. Removing
    /// levels also removes their links and doors. Throws as check_extent() does.
    void set_levels(int levels);

    /// The cost that searches use for a tile: its ground(), plus its toll, the cost of breaking
    /// through and any Movement::wall_clearance. It is a wall if the body does not fit there, or
    /// would overlap a shut door.
    Cost cost(Point tile) const {
        return extent().contains(tile) ? Cost::from_hundredths(costs_.costs[costs_.index_of(tile)])
                                       : Cost::wall();
    }

    /// The cost that you gave a tile, ignoring tolls, doors, the body and the movement rules.
    Cost ground(Point tile) const {
        return map_.ground.empty() || !extent().contains(tile) ? cost(tile)
                                                               : map_.ground[costs_.index_of(tile)];
    }

    /// Whether a route may enter a tile, perhaps by breaking through.
    bool is_open(Point tile) const { return !cost(tile).is_wall(); }
    /// Whether an agent can be on a tile now: it is open, with nothing to break first.
    bool can_stand_on(Point tile) const;
    /// The cost of the cheapest tile now on the map; a wall if none is open.
    Cost cheapest() const { return Cost::from_hundredths(map_.cheapest); }
    /// How many tiles have exactly this cost.
    std::int64_t count(Cost cost) const { return map_.counts[cost.hundredths()]; }

    /// Changes one tile. A tile outside the map is ignored.
    void set(Point tile, Cost cost) { fill({tile.x, tile.y, 1, 1}, cost); }
    /// Gives one cost to the part of `area` that lies on the map.
    void fill(Rect area, Cost cost);
    /// Gives each tile of `area` its own cost, row by row. Throws std::invalid_argument unless
    /// `area` lies on one level and there is one cost for each of its tiles.
    void assign(Rect area, std::span<const Cost> costs);

    /// Sets the toll of the part of `area` that lies on the map. A toll is an extra cost, from 0 to
    /// 600 in hundredths, that steers routes away from a tile. It never slows an agent.
    void fill_tolls(Rect area, double toll);
    /// The same for one tile.
    void set_toll(Point tile, double toll) { fill_tolls({tile.x, tile.y, 1, 1}, toll); }
    /// Gives each tile of `area` its own toll, row by row. Throws as assign() does.
    void set_tolls(Rect area, std::span<const double> tolls);
    /// Takes off every toll.
    void clear_tolls() { fill_tolls(extent().all(), 0); }
    /// A tile's toll.
    double toll(Point tile) const;

    /// Lets agents break through the walls that now stand in `area`, at a cost from 0.01 to 600 for
    /// each tile; 0 makes them unbreakable again. Routes cross such a wall where that is cheaper
    /// than the way round. An agent then stands before it until you remove it.
    void set_break_cost(Rect area, double cost);
    /// Gives each tile of `area` its own cost of breaking, row by row. Throws as assign() does.
    void set_break_costs(Rect area, std::span<const double> costs);
    /// What it costs to break the wall and open the doors on a tile; 0 if there are none, or if
    /// that cannot be done. See also Door::opening_cost.
    double break_cost(Point tile) const;
    /// The ground that a broken wall leaves, which costs 1 by default.
    Cost rubble() const { return map_.rubble; }
    /// Changes it. If it is a wall, no wall is worth breaking.
    void set_rubble(Cost rubble);

    /// Says whether the tiles of `area` can be seen through. Only Goal::in_sight() depends on it.
    void set_sight(Rect area, Sight sight);
    /// The same for each tile of `area`, row by row. Throws as assign() does.
    void set_sight(Rect area, std::span<const Sight> sights);
    /// What set_sight() said of a tile.
    Sight sight(Point tile) const;
    /// Whether a tile ends a line of sight. A shut door always does.
    bool blocks_sight(Point tile) const;

    /// A tile's one-way arrow. A wide body obeys the arrows of all tiles that it passes over.
    OneWay one_way(Point tile) const;

    /// Gives one arrow, or none, to the part of `area` that lies on the map.
    void set_one_way(Rect area, OneWay arrow);

    /// The links, as they were given.
    const std::vector<Link>& links() const { return map_.links; }

    /// Replaces the links. Only the links that differ count as edits. Throws std::invalid_argument
    /// if there are more than max_links, or if refusal() rejects one.
    void set_links(std::vector<Link> links);
    /// Adds a link, or replaces the one that has its name. Throws as set_links() does.
    void set_link(Link link);
    /// Removes the link that has this name, and returns whether there was one.
    bool remove_link(std::string_view name);

    /// The doors, as they were given.
    const std::vector<Door>& doors() const { return map_.doors; }

    /// Replaces the doors. Only the doors that differ count as edits. Throws std::invalid_argument
    /// if there are more than max_doors, or if refusal() rejects one.
    void set_doors(std::vector<Door> doors);
    /// Adds a door, or replaces the one that has its name. Throws as set_doors() does.
    void set_door(Door door);
    /// Removes the door that has this name, and returns whether there was one.
    bool remove_door(std::string_view name);
    /// Opens or shuts the door that has this name, and returns whether there is one.
    bool set_door_open(std::string_view name, bool open);

    /// Whether it has one level, no arrow and no link. Some algorithms search only such maps.
    bool is_flat() const;

    /// The rules in force.
    Movement movement() const { return map_.movement; }
    /// Changes the movement rules. Throws std::invalid_argument if refusal() rejects them.
    void set_movement(Movement movement);

    /// The width of the square of tiles that an agent covers. A body of width 1 is treated as a
    /// point.
    int body_width() const { return map_.body_width; }
    /// Changes the body. Throws std::invalid_argument unless `width` is from 1 to max_body_width.
    void set_body_width(int width);
    /// The tiles that a body covers when it stands on `tile`. With an even width, more of them lie
    /// to the right and below.
    Rect body_at(Point tile) const {
        const int behind = (body_width() - 1) / 2;
        return {tile.x - behind, tile.y - behind, body_width(), body_width()};
    }

    /// The cost of one step or link, whichever is cheaper, with no turn before it. Nothing if the
    /// rules, an arrow or a wall forbid both.
    std::optional<Distance> step_cost(Point from, Point to) const;

    /// Whether a path from one tile straight to another goes by a link.
    bool takes_link(Point from, Point to) const;

    /// Whether a route leads from `a` to `b`. The first call after an edit updates the grid's
    /// regions, and other calls usually take constant time.
    bool connected(Point a, Point b) const;

    /// The number of edits so far. An edit that changes nothing does not count, and
    /// Navigator::restore() or rewind() counts as many edits.
    Version version() const { return log_.version(); }
    /// The edits after `version`, oldest first. The span is valid until the next edit. If there
    /// have been more than a few thousand, it holds one Change that covers the whole map.
    std::span<const Change> changes_since(Version version) const { return log_.since(version); }
    /// Whether, since `version`, the grid was assigned to, or its allowed steps, levels or body
    /// width changed.
    bool reset_since(Version version) const { return reset_at_ > version; }

    /// @cond
    // For the library's own searches and guides.
    const detail::Tiles& tiles() const { return *tiles_; }
    const detail::JumpRows& jump_rows() const;
    const detail::Regions& regions() const;
    // About the work of repairing the regions for the edits after `version`. It depends on those
    // edits alone, and not on who asked for the regions meanwhile.
    std::int64_t region_work_since(Version version) const;
    // The tiles on which a body covers any of `area`.
    Rect places_covering(Rect area) const;
    // Whether an edit after `version` has touched `area`.
    bool has_changed(Rect area, Version version) const;
    // Whether a tile is a wall or a shut door, whatever the body.
    bool is_blocked(Point tile) const;
    // Changes with the turn cost and the timetables, which bear on routes but on no tile's cost.
    std::uint32_t terms() const { return terms_; }
    // A second toll, which is a Stage's own, and adds to the game's.
    void set_congestion(Rect area, std::span<const double> tolls);
    double congestion(Point tile) const;
    // The cost that sets an agent's speed on a tile, which leaves out tolls and breaking.
    Cost walking_cost(Point tile) const;
    bool has_timetables() const { return map_.timetables; }
    // Whether agents may have to wait before some tile: see door_times.hpp.
    bool has_timed_doors() const;
    // Copies the tolls and the breakable walls that `live` has in `area`, which is on one level.
    void take_layers(const Grid& live, Rect area);
    // Closes all that `live` has closed in `area`, and opens nothing.
    void take_closures(const Grid& live, Rect area);
    detail::StoredGrid stored() const;
    // All of that but the tiles.
    detail::StoredGrid outline() const;
    // A hash of the rest. It takes time by the rows that were edited since the last call.
    std::uint64_t digest_of_tiles() const;
    // All that is stored(), for a checkpoint. Loading edits just what differs.
    void archive_in_memory(detail::Archive& io);
    // Edits just what differs. `stored` must have no refusal.
    void become(const detail::StoredGrid& stored);
    // A history that is loaded starts at a new origin(), above every version so far. So no version
    // ever stands for two maps, and whatever else was made for this grid sees a reset.
    void archive_history(detail::Archive& io);
    Version origin() const { return origin_; }
    /// @endcond

private:
    struct Extras;
    /// How far from a wall Movement::wall_clearance raises costs.
    static constexpr int clearance_reach = 2;
    /// An amount for each tile, in hundredths.
    enum Layer : std::uint8_t { toll_layer, congestion_layer, breaking_layer, layer_count };

    /// All but the tiles, the extras and the history.
    struct Map {
        Map(int width, int height);

        std::vector<std::int32_t> counts;
        detail::ZeroedArray<Cost> ground;  // Only where the costs can differ from it.
        detail::ZeroedArray<Sight> sight;  // Empty while all is as usual.
        std::array<detail::ZeroedArray<std::uint16_t>, layer_count> layers;  // Empty while all 0.
        Cost rubble{1};
        std::vector<Link> links;
        std::vector<Door> doors;
        bool timetables = false;
        bool openable_doors = false;
        Movement movement;
        int body_width = 1;
        int cheapest = 0;
    };

    void check_area(Rect area, std::size_t values) const;
    template <typename SightAt>
    void store_sight(Rect area, SightAt sight_at);
    int amount_at(Layer layer, Point tile) const;
    template <typename AmountAt>
    void store_layer(Layer layer, Rect area, AmountAt wanted_at);
    void fill_layer(Layer layer, Rect area, double amount);
    void assign_layer(Layer layer, Rect area, std::span<const double> amounts);
    void assign_hundredths(Layer layer, Rect area, std::span<const std::uint16_t> amounts);
    int breaking_at(Point tile) const;
    Cost derive_cost(Point tile, Rect& remarked);
    void keep_ground();
    void derive_costs(Rect area);
    template <typename BarsAt>
    void bar(Rect area, BarsAt bars_at);
    void gather_body_bars(Rect area);
    void set_bars(Rect row, std::span<const std::uint8_t> bars);
    std::uint32_t given_at(detail::Index index) const;
    detail::StoredTiles stored_tiles(Rect rows) const;
    void become_outline(const detail::StoredGrid& stored);
    void become_tiles(Rect rows, const detail::StoredTiles& stored);
    void copy_edited_rows() const;
    void mark_doors(Rect area);
    void follow_links(Rect area);
    void log(const Change& change);
    template <typename CostAt>
    void edit(Rect area, CostAt cost_at);
    template <typename CostAt>
    Change store(Rect area, CostAt cost_at);
    void apply_rules();
    void note_reset();

    // The tiles stay at one address for as long as the grid lives.
    const std::unique_ptr<detail::Tiles> tiles_;
    const detail::TileCosts& costs_;  // Their base.
    Map map_;
    std::unique_ptr<Extras> extras_;
    ChangeLog log_;
    Version reset_at_ = 0;
    Version origin_ = 0;
    std::uint32_t terms_ = 0;
};

}  // namespace wayfare::pathing
