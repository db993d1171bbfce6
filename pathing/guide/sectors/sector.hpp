#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "pathing/grid/change_log.hpp"
#include "pathing/grid/tiles.hpp"
#include "pathing/guide/sectors/portals.hpp"
#include "pathing/search/options.hpp"

namespace wayfare::pathing::detail {

/// A place where routes enter and leave a sector: on the side between two, or a port.
struct Portal {
    std::uint32_t node;  ///< Its number on the whole map, the same in both sectors.
    PackedPoint place;

    Point tile() const { return unpack(place); }

    friend bool operator==(Portal, Portal) = default;
};

/// A portal, and the cost between it and some tile.
struct Approach {
    Portal portal;
    Distance cost;

    void archive(auto& io, std::uint32_t nodes, Extent map) {
        io.index(portal.node, nodes);
        io(portal.place);
        io.require(map.contains(portal.tile()));
        io.amounts(cost);
    }
};

/// One square of the map, with the best way inside it from every tile to each of its portals.
class Sector {
public:
    /// What cost() counts in: a quarter of a straight step between tiles whose hundredths add up
    /// to 1.
    static constexpr Distance unit = StepPrices::straight(1, 1) / 8;
    /// The cost() between portals that are not joined inside the sector.
    static constexpr std::uint32_t no_way = 1U << 30;

    /// Routes by any more ports than this are left to other searches.
    static constexpr int most_ports = 30;
    static constexpr int most_portals = 4 * most_portals_on_a_side + most_ports;

    /// Finds the ways among `portals`, which lie in `area`, and returns the work.
    Work build(const Tiles& tiles, Rect area, std::vector<Portal> portals);

    Rect area() const { return area_; }
    std::span<const Portal> portals() const { return portals_; }

    /// The cost from one portal to each, by their places in portals().
    const std::uint32_t* costs_from(int portal) const {
        return costs_.get() + portal * portals_.size();
    }

    /// The same, but with the cost back where that is lower.
    const std::uint32_t* lower_costs_from(int portal) const {
        return costs_from(portal) + (directed_ ? portals_.size() * portals_.size() : 0);
    }

    /// The direction of the first step from a tile of area() to a portal, or 8 or more where there
    /// is none. Steps never lead in a circle or out of the area. Backward, it leads back along the
    /// best way from the portal.
    int arrow(int portal, Point tile, Way way) const {
        return arrow_at(first_arrow(portal, way) + place_of(tile));
    }

    /// Has the arrows between a tile of area() and a portal brought into the cache.
    void expect_way(Point from, int portal, Way way) const;
    /// Appends the tiles that the arrows lead over from a tile of area() to a portal, as far as
    /// they can be walked on `tiles` as they are now. Returns their cost if that is all the way.
    std::optional<Distance> follow(const Tiles& tiles, Point from, int portal, Way way,
                                   std::vector<Point>& path) const;

    /// Whether such an arrow, at `index`, can be walked on `tiles` as they are now.
    static bool can_follow(const Tiles& tiles, Index index, int arrow, Way way) {
        if (way == Way::forward || tiles.arrows == 0)
            return (unsigned{tiles.moves[index]} >> arrow & 1U) != 0;
        return arrow < 8 && (tiles.moves[index + tiles.offsets[arrow]] >> (arrow ^ 1) & 1U) != 0;
    }

    /// The portals that the arrows lead to from a tile of area(), on `tiles` as they are now.
    std::vector<Approach> approaches(const Tiles& tiles, Point from, Way way) const;
    static constexpr Work work_per_approach = 5;

    std::size_t memory() const;

    bool operator==(const Sector& other) const;

    /// `area` is that of its square.
    void archive(Archive& io, Rect area);

private:
    static constexpr int side = sector_span + 1;
    static constexpr int words = (side * side + 7) / 8;

    class Sweeps;

    std::span<std::uint32_t> all_costs() const {
        return {costs_.get(), portals_.size() * portals_.size() * (directed_ ? 2 : 1)};
    }
    std::span<std::uint32_t> all_arrows() const {
        return {arrows_.get(), portals_.size() * words * (directed_ ? 2 : 1)};
    }
    void take_memory();
    bool arrows_end(int first) const;
    Work find_ways(const Tiles& tiles, Way way);

    int first_arrow(int portal, Way way) const {
        return (portal +
                (directed_ && way == Way::backward ? static_cast<int>(portals_.size()) : 0)) *
               words * 8;
    }

    int place_of(Point tile) const { return (tile.y - area_.y) * side + tile.x - area_.x; }
    int arrow_at(unsigned number) const {
        return static_cast<int>(arrows_.get()[number / 8] >> number % 8 * 4 & 15U);
    }

    Rect area_;
    bool directed_ = false;  // Whether it has one-way tiles, and so two sets of costs and arrows.
    std::vector<Portal> portals_;
    // These never change once they are built, so copies share them.
    std::shared_ptr<std::uint32_t[]> costs_;
    std::shared_ptr<std::uint32_t[]> arrows_;  // Four bits for each portal and tile.
};

}  // namespace wayfare::pathing::detail
